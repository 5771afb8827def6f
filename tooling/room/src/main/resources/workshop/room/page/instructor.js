import { classOf, h, show } from "./dom.js";
import { call, element, follow, showJoin, showSummary } from "./summary.js";

// The key leaves the address bar, which may be on the projector.
if (location.hash) sessionStorage.setItem("key", location.hash.slice(1));
history.replaceState(null, "", "/");
addEventListener("hashchange", () => location.reload());
const key = sessionStorage.getItem("key") ?? "";

function duration(seconds) {
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** First who has waited longest for help, then who has been failing longest. */
function byNeed(a, b) {
  const failingFor = (it) => (it.state === "failing" && it.link === "connected" ? it.stateFor : -1);
  return b.helpFor - a.helpFor || failingFor(b) - failingFor(a);
}

function row(it, lessons) {
  const button = (action, label) => h("button", { type: "button", "data-action": action }, label);
  const time = it.stateFor < 0 ? "" : it.state === "done" ? ` ${duration(it.stateFor)} ago` : ` for ${duration(it.stateFor)}`;
  return h(
    "tr",
    { "data-key": it.id, class: classOf([it.helpFor >= 0 && "calling", it.link !== "connected" && "away"]) },
    h("th", {}, h("bdi", {}, it.name), it.link !== "connected" && h("span", { class: "faint" }, ` ${it.link}`)),
    h("td", {}, it.lesson),
    h("td", { class: it.state }, it.state + time),
    h("td", { class: "behaviour" }, it.behaviour),
    h("td", {}, `${it.done} of ${lessons}`),
    h("td", {}, it.helpFor >= 0 && [`${duration(it.helpFor)} `, button("helped", "Helped")]),
    h("td", {}, button("remove", "Remove")),
  );
}

function report(failure) {
  alert(failure.status ? failure.message : "The room does not answer. Start it again: ./workshop room");
}

element("attendees").onclick = ({ target }) => {
  const { action } = target.dataset;
  const seat = target.closest("tr");
  if (!action || (action === "remove" && !confirm(`Remove ${seat.querySelector("bdi").textContent}, and their results?`))) return;
  call(key, action, seat.dataset.key).catch(report);
};

element("export").onclick = () =>
  call(key, "results.csv")
    .then((answer) => answer.blob())
    .then((csv) => h("a", { href: URL.createObjectURL(csv), download: "results.csv" }).click())
    .catch(report);

let joinUrls;
follow(key, "room", async ({ summary, attendees }) => {
  joinUrls ??= await (await call(key, "join-urls")).json();
  showJoin(joinUrls);
  element("projector").href = joinUrls[0];
  showSummary(summary);
  show(element("attendees"), attendees.toSorted(byNeed).map((it) => row(it, summary.lessons.length)));
});
