import { count, h } from "./dom.js";
import { letterOf } from "./log.js";

const KINDS = {
  classic: "classic protocol",
  consumer: "consumer protocol",
  share: "share group",
  streams: "Streams group",
};

/** The groups of the topic that is shown come first. */
export function groups(all, topic) {
  const reads = (group) =>
    group.positions.some((it) => it.topic === topic?.name) ||
    group.members.some((it) => it.partitions.some((name) => ownPartition(name, topic)));
  const ordered = [...all.filter(reads), ...all.filter((group) => !reads(group))];
  return [
    h("h2", {}, "Groups"),
    all.length === 0 && h("p", { class: "empty" }, "No group has read anything yet."),
    ordered.map((group) => card(group, letterOf(all, group), topic)),
  ];
}

function card(group, letter, topic) {
  const state = group.rebalancing ? "⟳ rebalancing" : group.state.toLowerCase();
  return h(
    "article",
    { class: group.rebalancing ? "group rebalancing" : "group" },
    h("h3", {}, h("span", { class: "flag" }, letter), " ", group.name),
    h("p", { class: "faint" }, `${KINDS[group.kind] ?? group.kind} · ${state} · ${count(group.members.length, "member")}`),
    h("ul", {}, group.members.map((it) => member(it, topic))),
    lag(group),
  );
}

function member({ id, client, partitions }, topic) {
  return h(
    "li",
    { class: "member" },
    h("span", { class: "client", title: id }, h("b", {}, client), ` (${id.slice(-4)})`),
    partitions.map((name) => h("span", { class: "owned" }, ownPartition(name, topic) ?? name)),
    partitions.length === 0 && h("span", { class: "faint" }, "no partition"),
  );
}

/** "P0" for a partition of the topic that is shown. */
function ownPartition(name, topic) {
  const dash = name.lastIndexOf("-");
  return name.slice(0, dash) === topic?.name ? `P${name.slice(dash + 1)}` : null;
}

function lag({ lagHistory, positions }) {
  if (positions.length === 0 || lagHistory.length === 0) return null;
  if (positions.some((it) => it.lag === null)) return null;
  const peak = Math.max(...lagHistory);
  const points = lagHistory.map(
    (value, index) => `${(index * 100) / Math.max(1, lagHistory.length - 1)},${19 - (18 * value) / Math.max(1, peak)}`,
  );
  return h(
    "div",
    { class: "lag" },
    h("span", {}, `lag: ${count(lagHistory.at(-1), "offset")}`),
    h(
      "svg",
      { viewBox: "0 0 100 20", preserveAspectRatio: "none", role: "img", "aria-label": "Lag over time" },
      h("polyline", { points: points.join(" ") }),
    ),
    h("span", { class: "faint" }, `peak ${peak} in ${lagHistory.length} s`),
  );
}
