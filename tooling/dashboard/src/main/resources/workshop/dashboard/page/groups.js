import { classOf, count, h } from "./dom.js";

const KINDS = {
  CLASSIC: "classic protocol",
  CONSUMER: "consumer protocol",
  SHARE: "share group",
  STREAMS: "Streams group",
};

/** The groups of the topic that is shown come first. */
export function groups(seen, topic) {
  const all = seen?.all ?? [];
  const reads = (group) =>
    group.positions.some((it) => it.topic === topic?.name) ||
    group.members.some((it) => it.partitions.some((name) => ownPartition(name, topic)));
  const ordered = [...all.filter(reads), ...all.filter((group) => !reads(group))];
  return [
    h("h2", {}, "Groups"),
    !seen && h("p", { class: "empty" }, "The groups are not known yet."),
    seen?.complete === false &&
      h("p", { class: "empty" }, "Some groups may be unknown now: not every group coordinator can answer."),
    seen?.complete && all.length === 0 && h("p", { class: "empty" }, "There are no groups."),
    ordered.map((group) => card(group, topic)),
  ];
}

function card(group, topic) {
  const state = group.rebalancing ? "⟳ rebalancing" : group.state.toLowerCase();
  const facts = group.known
    ? `${state} · ${count(group.members.length, "member")}`
    : "unknown: its coordinator does not answer. This is how it was last seen";
  const classes = ["group", group.rebalancing && "rebalancing", !group.known && "unknown"];
  return h(
    "article",
    { class: classOf(classes), "data-key": group.name },
    h("h3", {}, h("span", { class: "flag" }, group.letter), " ", group.name),
    h("p", { class: "faint" }, `${KINDS[group.kind] ?? "group"} · ${facts}`),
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

function lag({ known, kind, lagHistory, positions }) {
  if (positions.length === 0) return null;
  if (!known || positions.some((it) => it.lag === null)) return h("div", { class: "lag" }, "lag: unknown");
  const peak = Math.max(...lagHistory);
  const points = lagHistory.map(
    (value, index) => `${(index * 100) / Math.max(1, lagHistory.length - 1)},${19 - (18 * value) / Math.max(1, peak)}`,
  );
  return h(
    "div",
    { class: "lag" },
    h("span", {}, `lag: ${count(lagHistory.at(-1), kind === "SHARE" ? "record" : "offset")}`),
    h(
      "svg",
      { viewBox: "0 0 100 20", preserveAspectRatio: "none", role: "img", "aria-label": "Lag over time" },
      h("polyline", { points: points.join(" ") }),
    ),
    h("span", { class: "faint" }, `peak ${peak.toLocaleString("en")}`),
  );
}
