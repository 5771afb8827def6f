// Cuts a page into slides by measuring it, so that any page fits, whoever wrote it.

import { h } from "./dom.js";

const SMALLEST_ZOOM = 0.5;
/** Small print is better than a program that is cut in two, down to this size. */
const ZOOM_BEFORE_A_CUT = 0.8;
/** It is also better than a remark that is parted from the picture that it is about. */
const ZOOM_FOR_A_REMARK = 0.85;

const isHeading = (block) => /^H[1-3]$/.test(block.tagName);
const isProse = (block) => block.tagName === "P" && !block.querySelector("img");
const isQuestion = (block) => isProse(block) && /\?\s*$/.test(block.textContent);

/** The stage is an element of the document that has a slide's size. */
export function slidesOf(article, stage) {
  const slides = [];
  let title;
  for (const group of groupsOf(blocksOf(article))) {
    if (isHeading(group.blocks[0])) title = group.blocks.shift();
    const slide = slides.at(-1);
    if (slide && !group.startsASlide) {
      const style = slide.style.cssText;
      slide.append(...group.blocks);
      if (shrinkToFit(slide, group.blocks.every(isProse) ? ZOOM_FOR_A_REMARK : 1)) continue;
      slide.style.cssText = style;
      group.blocks.forEach((block) => block.remove());
    }
    for (let rest = group.blocks; rest; ) {
      const next = h("section", { class: "slide" }, title?.cloneNode(true));
      stage.replaceChildren(next);
      slides.push(next);
      rest = fill(next, rest);
    }
  }
  return slides;
}

/** Copies of the page's blocks, with each answer marked. */
function blocksOf(article) {
  let asked = false;
  return [...article.cloneNode(true).children].flatMap((block) => {
    if (block.tagName === "DETAILS") {
      const [summary, ...answer] = block.children;
      answer.forEach((it) => it.classList.add("answer"));
      asked = false;
      return [h("div", { class: "summary" }, summary.textContent), ...answer];
    }
    if (isProse(block) || isHeading(block)) {
      // Prose after a question, or after the commands that settle it, gives the answer.
      block.toggleAttribute("data-after-question", asked);
      asked = isQuestion(block);
    } else if (asked) {
      block.querySelectorAll(".output, .text > div").forEach((it) => it.classList.add("answer"));
    }
    return [block];
  });
}

/**
 * What should stay on one slide: a paragraph with the picture or the code that it leads to, and a
 * question with all the commands that settle it.
 */
function groupsOf(blocks) {
  const groups = [];
  for (const block of blocks) {
    const group = groups.at(-1)?.blocks ?? [];
    const last = group.at(-1);
    const startsASlide =
      !last || isHeading(block) || block.hasAttribute("data-after-question") || block.matches(".tall") || (block.matches(".summary") && last.matches(".answer"));
    const follows = last && (last.matches(".summary, .caption") || (!isProse(block) && (isProse(last) || group.some(isQuestion))));
    const isFirstUnderAHeading = last && isHeading(last) && !isHeading(block);
    if (isFirstUnderAHeading || (follows && !startsASlide)) group.push(block);
    else groups.push({ blocks: [block], startsASlide });
  }
  return groups;
}

/** Puts as much as fits on an empty slide. Returns the rest, if any. */
function fill(slide, blocks) {
  slide.append(...blocks);
  if (shrinkToFit(slide, ZOOM_BEFORE_A_CUT)) return undefined;
  slide.style.removeProperty("--zoom");
  const shown = [...blocks];
  const rest = [];
  while (!fits(slide)) {
    const tail = cutToFit(shown.at(-1), slide);
    if (tail) rest.unshift(tail);
    else if (shown.length > 1) rest.unshift(slide.removeChild(shown.pop()));
    else if (!shrinkToFit(slide, SMALLEST_ZOOM)) break;
  }
  return rest.length > 0 ? rest : undefined;
}

/** Moves the last rows, items or lines into a block of their own, if that makes the slide fit. */
function cutToFit(block, slide) {
  const holder = block.matches("table") ? block.tBodies[0] : block.matches("ul, ol, pre") && block;
  if (!holder) return undefined;
  const parts = [...holder.children];
  const moved = [];
  while (!fits(slide) && holder.children.length > 1) moved.unshift(holder.removeChild(holder.lastElementChild));
  if (!fits(slide)) {
    holder.replaceChildren(...parts);
    return undefined;
  }
  const tail = block.cloneNode(block.matches("table"));
  (tail.tBodies?.[0] ?? tail).replaceChildren(...moved);
  if (block.matches("ol")) tail.start = block.start + holder.children.length;
  return tail;
}

function shrinkToFit(slide, smallest) {
  for (let percent = 95; !fits(slide) && percent / 100 >= smallest; percent -= 5) {
    slide.style.setProperty("--zoom", percent / 100);
  }
  return fits(slide);
}

function fits(slide) {
  return slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth;
}
