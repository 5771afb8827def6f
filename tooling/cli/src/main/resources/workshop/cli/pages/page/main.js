// A page has three views: for reading, as slides, and the presenter's, with the teaching notes.

import { decorate } from "./code.js";
import { h } from "./dom.js";
import { slidesOf } from "./slides.js";

const WIDTH = 1280;
const HEIGHT = 720;
const KEYS = "← → move · a answer · n notes · f full screen · s back to the page";

// The contents are also served at /, where their relative links would lead nowhere.
const { address } = document.documentElement.dataset;
if (address) history.replaceState(null, "", address + location.search + location.hash);

const article = document.querySelector("article");
const main = document.querySelector("main");
const stage = h("div", { id: "stage" });
const footer = h("footer", {});
const screen = h("div", { id: "screen" }, stage, footer);
const isPresenter = location.search === "?notes";
const otherWindows = new BroadcastChannel("slides");
let slides;
/** The slide that is shown, from 1. It is 0 while the page is shown for reading. */
let number = 0;
let revealed = false;

function go(to, reveal = false) {
  document.body.className = isPresenter ? "presenter" : to > 0 ? "slides" : "";
  if (to > 0) {
    if (!screen.isConnected) main.replaceChildren(screen, ...(isPresenter ? [notes()] : []));
    slides ??= slidesOf(article, stage);
    number = Math.min(to, slides.length);
    stage.replaceChildren(slides[number - 1]);
    const hidden = !reveal && stage.querySelector(".answer") !== null;
    footer.replaceChildren(
      h("span", {}, hidden ? h("button", { type: "button", "data-key": "a" }, "Show the answer (a)") : KEYS),
      h("span", { id: "number" }, `${number} / ${slides.length}`),
    );
    fitTheWindow();
  } else {
    number = 0;
    main.replaceChildren(article);
  }
  revealed = reveal;
  stage.classList.toggle("revealed", reveal);
  history.replaceState(null, "", location.pathname + location.search + (number > 0 ? `#slide-${number}` : ""));
}

function notes() {
  const content = document.getElementById("notes").content.cloneNode(true);
  return h("aside", {}, content.children.length > 0 ? content : "This page has no teaching notes.");
}

function fitTheWindow() {
  const share = isPresenter ? 0.45 : 1;
  document.body.style.setProperty("--scale", Math.min((innerWidth * share) / WIDTH, innerHeight / HEIGHT));
}

function tellTheOthers(page = location.pathname, slide = number) {
  otherWindows.postMessage({ page, slide, revealed, fromPresenter: isPresenter });
}

function move(to, reveal) {
  go(to, reveal);
  tellTheOthers();
}

function open(page, slide) {
  location.href = `${page}${location.search}#slide-${slide}`;
}

/** After the last slide comes the page that this one names as next. */
function forward() {
  const next = [...article.querySelectorAll("p")].findLast((it) => /Next: /.test(it.textContent))?.querySelector("a:last-of-type");
  if (number < slides.length) return move(number + 1);
  if (!next) return;
  tellTheOthers(next.pathname, 1);
  open(next.pathname, 1);
}

function press(key) {
  if (key === "n" && !isPresenter) {
    move(number || 1, revealed);
    window.open(`${location.pathname}?notes#slide-${number}`, "notes", "popup,width=1200,height=750");
  } else if (!isPresenter && (key === "s" || (key === "escape" && number > 0))) move(number > 0 ? 0 : 1);
  else if (number === 0) return false;
  else if (["arrowright", "arrowdown", "pagedown", " "].includes(key)) forward();
  else if (["arrowleft", "arrowup", "pageup"].includes(key)) move(Math.max(1, number - 1));
  else if (key === "home") move(1);
  else if (key === "end") move(slides.length);
  else if (key === "a") move(number, !revealed);
  else if (key === "f") document.documentElement.requestFullscreen();
  else return false;
  return true;
}

async function copy(button) {
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function showWhatTheAddressSays() {
  const slide = location.hash.match(/^#slide-(\d+)$/)?.[1];
  if (slide || isPresenter) go(Math.max(1, Number(slide ?? 1)));
  else document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
}

document.title = `${article.querySelector("h1")?.textContent ?? "Guide"} · ${isPresenter ? "Notes" : "Kafka Workshop"}`;
await decorate(article);
await Promise.allSettled([...article.querySelectorAll("img")].map((picture) => picture.decode()));
showWhatTheAddressSays();
if (number > 0 && !isPresenter) tellTheOthers();

addEventListener("hashchange", showWhatTheAddressSays);
addEventListener("resize", fitTheWindow);
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key.toLowerCase())) event.preventDefault();
});
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.copy) copy(button);
  else if (button?.dataset.key) press(button.dataset.key);
});
otherWindows.onmessage = ({ data }) => {
  // Slides and their notes follow each other. A page that is open for reading is left alone.
  if (data.fromPresenter === isPresenter || number === 0 || data.slide === 0) return;
  if (data.page === location.pathname) go(data.slide, data.revealed);
  else open(data.page, data.slide);
};
document.documentElement.dataset.ready = "";
