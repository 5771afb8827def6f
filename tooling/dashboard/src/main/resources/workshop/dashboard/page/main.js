// Fetches the picture, draws it, and turns what the reader does into a new view.

import { brokers } from "./brokers.js";
import { FORMATS } from "./bytes.js";
import { h, options, show } from "./dom.js";
import { groups } from "./groups.js";
import { log, partitionsShown } from "./log.js";
import { showRecord } from "./record.js";
import { currentView, ISOLATION_LEVELS, parametersOf, PARTITIONS_PER_PAGE, startOf } from "./view.js";

// Short requests rather than a stream: a browser allows only six open ones to a host, for all tabs.
const PICTURE_MS = 200;
const PROGRESS_MS = 2000;

const element = (id) => document.getElementById(id);
const partitionOf = (target) => Number(target.closest("[data-partition]").dataset.partition);

let picture = null;
let drawnTopic = null;
let refusal = null;

/** The page's own corrections of the view leave no step for Back. */
function go(changes, asCorrection = false) {
  const address = `?${parametersOf({ ...currentView(), ...changes })}`;
  if (address !== location.search) history[asCorrection ? "replaceState" : "pushState"](null, "", address);
}

function change(changes) {
  refusal = null;
  go(changes);
  draw();
}

/** Stays with the topic that came first, and never points past a topic that was made again. */
function settleOnTopic() {
  const { topics } = picture.topology;
  if (!currentView().topic && topics.length > 0) go({ topic: topics[0].name }, true);
  const view = currentView();
  const topic = topics.find((it) => it.name === view.topic);
  if (!topic) return undefined;
  const madeAgain = drawnTopic?.name === topic.name && drawnTopic.id !== topic.id;
  if (madeAgain || view.partition >= topic.partitions.length) go(startOf(topic.name), true);
  return (drawnTopic = topic);
}

function draw() {
  if (!picture) return;
  const topic = settleOnTopic();
  const view = currentView();
  const loading = picture.logIsFor !== logQuery(view);
  const names = picture.topology.topics.map((it) => it.name);
  choose("topics", topic ? names : [view.topic, ...names], view.topic);
  choose("key-format", FORMATS, view.keys);
  choose("isolation", ISOLATION_LEVELS, view.isolation);
  show(element("brokers"), brokers(picture.topology, partitionsShown(topic, view)));
  show(element("log"), picture.topology.brokers.length > 0 && log({ ...picture, loading }, topic, view, refusal));
  show(element("groups"), groups(picture.groups, topic));
  show(element("timeline"), picture.timeline.map(event));
  showRecord(topic, picture.log, view);
}

function choose(id, choices, chosen) {
  show(element(id), options(choices));
  if (element(id).value !== chosen) element(id).value = chosen;
}

/** With its key, an old line is left alone, and a screen reader reads only the new ones. */
function event({ id, time, text }) {
  const when = h("time", {}, new Date(time).toLocaleTimeString("en-GB"));
  return h("li", { "data-key": `${time}/${id}` }, when, h("span", {}, text));
}

function report(problem) {
  const stale = picture?.topology.brokers.length > 0 ? "\nBelow is the cluster as it was last seen." : "";
  show(element("problem"), problem && problem + stale);
  document.body.classList.toggle("stale", Boolean(problem));
}

function logQuery({ topic, partition, from }, held = {}) {
  return String(parametersOf({ topic, partition, from: { ...held, ...from } }));
}

/** A strip does not scroll away from the record that is open, or that has the keyboard's focus. */
function pictureQuery() {
  const view = currentView();
  const focused = document.querySelector(".strip :focus-visible");
  const place = view.open?.split(":") ?? (focused && [partitionOf(focused), focused.dataset.offset]);
  return logQuery(view, Object.fromEntries(place ? [place] : []));
}

async function refreshPicture() {
  const query = pictureQuery();
  const latest = await get(`api/picture?${query}`);
  if (!latest || query !== pictureQuery()) return;
  // A view that was just asked for comes with the next look. Until then the old one stays.
  picture = latest.log
    ? { ...latest, logIsFor: logQuery(currentView()) }
    : { ...latest, log: picture?.log, logIsFor: picture?.logIsFor };
  draw();
  report(picture.problem);
}

async function refreshProgress() {
  const exercises = await get("api/progress");
  if (!exercises) return;
  const done = exercises.filter((exercise) => exercise.done).length;
  show(
    element("progress"),
    exercises.map(({ name, done }) => h("span", { class: done ? "pip done" : "pip", title: name }, done ? "✓" : "")),
    ` ${done} of ${exercises.length} done`,
  );
}

async function get(address) {
  try {
    return await (await fetch(address)).json();
  } catch {
    report(`The dashboard has stopped. Start it again with: ./workshop dashboard --port ${location.port || 80}`);
    return null;
  }
}

function keep(refresh, pause) {
  refresh().finally(() => setTimeout(keep, pause, refresh, pause));
}

/** With no offset, the strip follows its end. */
function pagedTo(partition, offset) {
  return { from: { ...currentView().from, [partition]: offset }, mark: undefined };
}

function jump(input) {
  const partition = partitionOf(input);
  const { start, end } = picture.log.strips.find((it) => it.partition === partition);
  const typed = input.value.trim();
  const offset = /^(\d+|\d{1,3}([\s,._']\d{3})+)$/.test(typed) ? Number(typed.replace(/\D/g, "")) : NaN;
  if (offset >= start && offset <= end) {
    input.value = "";
    change({ ...pagedTo(partition, offset), mark: `${partition}:${offset}` });
  } else {
    const cause = Number.isNaN(offset) ? `“${typed}” is not an offset` : `P${partition} has no offset ${typed}`;
    refusal = { partition, text: `${cause}. Type a whole number from ${start} to ${end}.` };
    draw();
  }
}

element("log").onclick = (click) => {
  const target = click.target.closest("button");
  if (!target || target.getAttribute("aria-disabled") === "true") return;
  const { action, offset, from, first } = target.dataset;
  if (action === "open") change({ open: `${partitionOf(target)}:${offset}` });
  if (action === "page") change(pagedTo(partitionOf(target), from || undefined));
  if (action === "partitions") {
    change({ partition: first - (first % PARTITIONS_PER_PAGE) });
    document.querySelector(`[data-partition="${first}"]`).scrollIntoView({ block: "center" });
  }
};

element("log").onkeydown = (press) => {
  const { target, key } = press;
  if (target.dataset.action === "jump" && key === "Enter") {
    jump(target);
  } else if (target.dataset.action === "open" && !press.altKey) {
    const cells = [...target.closest("ol").querySelectorAll("button")];
    const at = cells.indexOf(target);
    const next = cells[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: cells.length - 1 }[key]];
    if (next) press.preventDefault();
    next?.focus();
  }
};

element("topics").onchange = ({ target }) => change(startOf(target.value));
element("key-format").onchange = ({ target }) => change({ keys: target.value });
element("isolation").onchange = ({ target }) => change({ isolation: target.value });
element("record").onclose = ({ target }) => target.open || change({ open: undefined });
onpopstate = () => {
  refusal = null;
  draw();
};

const root = document.documentElement;
const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
root.classList.toggle("dark", (localStorage.getItem("theme") ?? preferred) === "dark");
element("theme").onclick = () => localStorage.setItem("theme", root.classList.toggle("dark") ? "dark" : "light");

keep(refreshPicture, PICTURE_MS);
keep(refreshProgress, PROGRESS_MS);
