import { brokers } from "./brokers.js";
import { h, show } from "./dom.js";
import { groups } from "./groups.js";
import { log, partitionsShown } from "./log.js";
import { formatChoices, openRecord } from "./record.js";

// Short requests rather than a stream: a browser allows only six open ones to a host, for all tabs.
const PICTURE_MS = 200;
const PROGRESS_MS = 2000;

const element = (id) => document.getElementById(id);
const topicInAddress = () => new URLSearchParams(location.search).get("topic") ?? "";
const view = { topic: topicInAddress(), partition: 0, from: {}, keyFormat: "auto" };
let picture = null;

function shownTopic() {
  const { topics } = picture.topology;
  return view.topic ? topics.find((topic) => topic.name === view.topic) : topics[0];
}

function draw() {
  const topic = shownTopic();
  const names = picture.topology.topics.map((it) => it.name);
  const missing = topic ? [] : [view.topic];
  show(element("topics"), [...missing, ...names].map((name) => h("option", {}, name)));
  if (document.activeElement !== element("topics")) element("topics").value = topic?.name ?? view.topic;
  show(element("brokers"), brokers(picture.topology, partitionsShown(topic, view)));
  show(element("log"), picture.topology.brokers.length > 0 && log(picture, topic, view));
  show(element("groups"), groups(picture.groups, topic));
  drawTimeline(picture.timeline);
  report(picture.problem);
}

/** Only new lines are added, so that a screen reader reads only those. */
function drawTimeline(events) {
  const list = element("timeline");
  const newest = Number(list.firstChild?.dataset.id ?? 0);
  const restarted = (events[0]?.id ?? 0) < newest;
  if (restarted) list.replaceChildren();
  list.prepend(
    ...events
      .filter((event) => restarted || event.id > newest)
      .map(({ id, time, text }) =>
        h("li", { "data-id": id }, h("time", {}, new Date(time).toLocaleTimeString("en-GB")), h("span", {}, text)),
      ),
  );
  while (list.children.length > events.length) list.lastChild.remove();
}

function report(problem) {
  const stale = picture?.topology.brokers.length > 0 ? "\nBelow is the cluster as it was last seen." : "";
  show(element("problem"), problem && problem + stale);
  document.body.classList.toggle("stale", Boolean(problem));
}

async function refreshPicture() {
  const query = new URLSearchParams({ topic: view.topic, partition: view.partition });
  for (const [partition, offset] of Object.entries(view.from)) query.set(`from${partition}`, offset);
  const latest = await (await fetch(`api/picture?${query}`)).json();
  // A page that was just asked for comes with the next look. Until then the old one stays.
  picture = { ...latest, log: latest.log ?? picture?.log };
  draw();
}

async function refreshProgress() {
  const exercises = await (await fetch("api/progress")).json();
  const done = exercises.filter((exercise) => exercise.done).length;
  show(
    element("progress"),
    exercises.map(({ name, done }) => h("span", { class: done ? "pip done" : "pip", title: name }, done ? "✓" : "")),
    ` ${done} of ${exercises.length} done`,
  );
}

async function keep(refresh, pause) {
  try {
    await refresh();
  } catch {
    report("The dashboard has stopped. Start it again with: ./workshop dashboard");
  }
  setTimeout(keep, pause, refresh, pause);
}

const partitionOf = (target) => target.closest("[data-partition]").dataset.partition;

function pageTo(partition, offset) {
  if (/^\d{1,15}$/.test(offset)) view.from[partition] = offset;
  else delete view.from[partition];
}

element("log").onclick = ({ target }) => {
  const { action, offset, from, first } = target.dataset;
  if (target.getAttribute("aria-disabled") === "true") return;
  if (action === "open") openRecord(shownTopic().name, partitionOf(target), offset, view.keyFormat);
  if (action === "page") pageTo(partitionOf(target), from);
  if (action === "partitions") view.partition = Number(first);
};

element("log").onkeydown = (event) => {
  const { target, key } = event;
  if (target.dataset.action === "jump" && key === "Enter") {
    pageTo(partitionOf(target), target.value.replace(/[\s,]/g, ""));
    target.value = "";
  } else if (target.dataset.action === "open") {
    const cells = [...target.closest("ol").querySelectorAll("button")];
    const at = cells.indexOf(target);
    const next = cells[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: cells.length - 1 }[key]];
    if (next) event.preventDefault();
    next?.focus();
  }
};

element("topics").onchange = ({ target }) => {
  Object.assign(view, { topic: target.value, partition: 0, from: {} });
  history.replaceState(null, "", `?${new URLSearchParams({ topic: view.topic })}`);
};

show(element("key-format"), formatChoices(view.keyFormat));
element("key-format").onchange = ({ target }) => (view.keyFormat = target.value);

const root = document.documentElement;
root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
element("theme").onclick = () => root.classList.toggle("dark");

keep(refreshPicture, PICTURE_MS);
keep(refreshProgress, PROGRESS_MS);
