// Turns the page's code blocks into diagrams, or into lines that are highlighted and can be copied.

import { h } from "./dom.js";

/** A diagram of more pixels than this could not be read beside text, so it gets a slide to itself. */
const TALL = 500;
const LANGUAGES = { sh: "bash", env: "properties", avsc: "json", yml: "yaml" };

/** False if the script has not been fetched. The page is then readable without it. */
function load(name) {
  return new Promise((resolve) => {
    const script = h("script", { src: `/-/${name}.min.js` });
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
    document.head.append(script);
  });
}

export async function decorate(article) {
  if (await load("highlight")) await load("properties");
  const diagrams = [];
  for (const code of article.querySelectorAll("pre > code")) {
    const language = code.className.replace("language-", "");
    const text = code.textContent.trimEnd();
    const block = h("pre", { class: `code ${language}` }, linesOf(language, text));
    code.parentNode.replaceWith(block);
    if (language === "mermaid") diagrams.push({ block, text });
  }
  if (diagrams.length > 0 && (await load("mermaid"))) await draw(diagrams);
}

async function draw(diagrams) {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "neutral",
    flowchart: { nodeSpacing: 30, padding: 10 },
    sequence: { mirrorActors: false },
  });
  for (const [at, { block, text }] of diagrams.entries()) {
    try {
      const figure = h("figure", {});
      figure.innerHTML = (await mermaid.render(`diagram-${at}`, text)).svg;
      figure.classList.toggle("tall", figure.firstChild.viewBox.baseVal.height > TALL);
      block.replaceWith(figure);
    } catch (failure) {
      block.append(h("div", { class: "error" }, `This diagram cannot be drawn: ${failure.message}`));
    }
  }
}

/** Each is an element of its own, so that a slide can end after any of them. */
function linesOf(language, text) {
  // A command goes on for as long as its lines end with a backslash.
  const entries = text.split(/(?<!\\)\n/);
  if (language === "console") {
    return entries.map((it) =>
      it.startsWith("$ ") ? command(it, it.slice(2)) : h("div", { class: /^(>|\^C$)/.test(it) ? "typed" : "output" }, it),
    );
  }
  if (["sh", "bash", "shell", "powershell"].includes(language)) {
    return entries.map((it) => (/^\s*(#|$)/.test(it) ? h("div", {}, it) : command(it, it.replace(/\s+# .*$/, ""))));
  }
  const lines = highlighted(language, text).map((parts) => h("div", {}, parts));
  if (!["text", "mermaid"].includes(language)) lines[0].prepend(copyButton(text));
  return lines;
}

function command(shown, copied) {
  const lines = highlighted("bash", shown).flatMap((parts, at) => (at === 0 ? parts : ["\n", ...parts]));
  return h("div", { class: "command" }, copyButton(copied), lines);
}

function copyButton(text) {
  return h("button", { type: "button", "data-copy": text }, "Copy");
}

/** The parts of each line. A comment that spans lines is cut into one part for each. */
function highlighted(language, text) {
  const code = h("code", {}, text);
  const known = LANGUAGES[language] ?? language;
  if (window.hljs?.getLanguage(known)) code.innerHTML = hljs.highlight(text, { language: known }).value;
  const lines = [[]];
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentNode } = walker.currentNode;
    data.split("\n").forEach((part, at) => {
      if (at > 0) lines.push([]);
      lines.at(-1).push(h("span", { class: parentNode.className }, part));
    });
  }
  return lines;
}
