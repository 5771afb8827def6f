// A tile for each partition, so that a hot or a stuck one stands out.

import { classOf, count, h } from "./dom.js";
import { PARTITIONS_IN_OVERVIEW, PARTITIONS_PER_PAGE } from "./view.js";

/** A partition is hot if it gets this many times what the others get on average. */
const HOT_FACTOR = 3;
const HOT_FROM_RATE = 5;
/** Twice the default interval of auto-commit. */
const STUCK_AFTER_MS = 10_000;

export function overview(topic, rates, flagsOf, view) {
  const partitions = topic.partitions.slice(0, PARTITIONS_IN_OVERVIEW);
  const known = partitions.map((it) => rates[it.number]).filter((rate) => rate !== undefined);
  const total = known.reduce((sum, rate) => sum + rate, 0);
  const isHot = (rate) => rate >= HOT_FROM_RATE && rate >= (HOT_FACTOR * (total - rate)) / (known.length - 1);
  const which = partitions.length < topic.partitions.length ? `The first ${partitions.length} of ` : "";
  return [
    h(
      "p",
      { class: "faint" },
      `${which}${count(topic.partitions.length, "partition")}: offsets written per second, each group's lag, and replicas in sync`,
    ),
    h(
      "div",
      { class: "overview" },
      partitions.map((it) => {
        const rate = rates[it.number];
        return tile(it, rate, Math.max(1, ...known), isHot(rate), flagsOf(it.number), view);
      }),
    ),
  ];
}

function tile({ number, inSync, replicas }, rate, highest, hot, flags, view) {
  const stuck = flags.some(isStuck);
  const isShown = number >= view.partition && number < view.partition + PARTITIONS_PER_PAGE;
  return h(
    "button",
    {
      type: "button",
      class: classOf(["tile", hot && "hot", stuck && "stuck", isShown && "shown"]),
      "data-action": "partitions",
      "data-first": number,
    },
    h("span", { class: "line" }, h("b", {}, `P${number}`, hot && " hot", stuck && " stuck"), h("span", { class: "rate" }, `${rateText(rate)}/s`)),
    h("progress", { max: highest.toFixed(1), value: (rate ?? 0).toFixed(1), "aria-hidden": "true" }),
    h(
      "span",
      { class: "line" },
      flags.map(lag),
      h("span", { class: inSync.length < replicas.length ? "sync short" : "sync", title: "Replicas in sync" }, `${inSync.length}/${replicas.length}`),
    ),
  );
}

function rateText(rate) {
  if (rate === undefined) return "?";
  return rate > 0 && rate < 10 ? rate.toFixed(1) : Math.round(rate).toLocaleString("en");
}

/** A group with no members is only stopped. */
function isStuck({ group, lag, waitingSince }) {
  return group.known && group.members.length > 0 && lag > 0 && Date.now() - waitingSince > STUCK_AFTER_MS;
}

function lag(flag) {
  const { group, lag } = flag;
  return h(
    "span",
    { class: isStuck(flag) ? "behind-by short" : "behind-by", title: `The lag of ${group.name}` },
    h("span", { class: "flag" }, group.letter),
    ` ${group.known && lag !== null ? lag.toLocaleString("en") : "?"}`,
  );
}
