// What the instructor's page and the projector both show. It has no names.

import { count, h, show } from "./dom.js";

const POLL_MS = 300;
const TIMEOUT_MS = 5000;

export const element = (id) => document.getElementById(id);

export async function call(key, path, body) {
  const answer = await fetch(`/api/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${encodeURIComponent(key)}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!answer.ok) throw Object.assign(new Error(await answer.text()), { status: answer.status });
  return answer;
}

/** Asks until the key is refused. To go on then would use up this address's wrong guesses. */
export async function follow(key, path, draw) {
  for (;;) {
    try {
      await draw(await (await call(key, path)).json());
      show(element("problem"));
    } catch (failure) {
      const silent = "The room does not answer, so this picture is old. It continues when ./workshop room runs again.";
      show(element("problem"), failure.status ? failure.message : silent);
      if (failure.status === 403) return;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

export function showJoin(urls) {
  show(element("join"), urls.map((url) => h("code", {}, `./workshop join ${url} --name NAME`)));
}

export function showSummary({ present, calling, lessons, mistake }, mostLessons = Infinity) {
  show(element("count"), `${present} here`, calling > 0 && h("strong", { class: "calling" }, `${calling} waiting for help`));
  show(element("mistake"), mistake ? explained(mistake) : h("h2", { class: "faint" }, "No check is failing now."));
  const most = Math.max(1, present, ...lessons.map((it) => it.done));
  show(
    element("lessons"),
    h(
      "table",
      {},
      h("tr", {}, h("th", {}), ["On it", "Failing", "Done"].map((it) => h("th", {}, it))),
      busiest(lessons, mostLessons).map((it) =>
        h(
          "tr",
          {},
          h("td", {}, it.title),
          h("td", {}, String(it.on || "")),
          h("td", { class: "failing" }, String(it.failing || "")),
          h("td", { class: "done" }, h("meter", { max: most, value: it.done }), ` ${it.done}`),
        ),
      ),
    ),
  );
}

/** The stretch of the course that most people are on. */
function busiest(lessons, length) {
  const stretches = lessons.map((_, at) => lessons.slice(at, at + length)).filter((it, at) => at === 0 || it.length === length);
  const people = (stretch) => stretch.reduce((sum, it) => sum + it.on, 0);
  return stretches.reduce((best, it) => (people(it) > people(best) ? it : best));
}

function explained({ title, people, explanation }) {
  return [
    h("p", { class: "faint" }, `${title} · ${count(people, "attendee")} failing at`),
    h("h2", { class: "failing" }, explanation.behaviour),
    h("ul", {}, explanation.reasons.map((it) => h("li", {}, h("strong", {}, it.expected), " ", it.why))),
    h("p", { class: "takeaway" }, explanation.takeaway.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part))),
  ];
}
