// The topic that is shown: its overview, and a heading and a strip for some of its partitions.

import { count, h } from "./dom.js";
import { labelsFor } from "./labels.js";
import { overview } from "./overview.js";
import { cells, isDelivered, MARKERS } from "./strip.js";
import { PARTITIONS_PER_PAGE } from "./view.js";

export function partitionsShown(topic, view) {
  return topic?.partitions.slice(view.partition, view.partition + PARTITIONS_PER_PAGE) ?? [];
}

/** The refusal, if there is one, says why a partition did not go to the offset that was typed. */
export function log(picture, topic, view, refusal) {
  if (!topic) return h("p", { class: "empty" }, advice(view));
  const seen = picture.log?.topicId === topic.id ? picture.log : null;
  const strips = seen?.strips ?? [];
  const settings = Object.entries(seen?.settings ?? {}).map((entry) => entry.join("="));
  const records = strips.flatMap((strip) => strip.cells).filter((cell) => !(cell.role in MARKERS));
  const labels = labelsFor(records.map((cell) => cell.key), view.keys);
  const flags = flagsByPartition(picture.groups?.all ?? [], topic);
  const flagsOf = (number) => flags.get(number) ?? [];
  return [
    h("h2", {}, topic.name, " ", h("span", { class: "faint" }, settings.join(" · "))),
    topic.partitions.length > 1 && overview(topic, seen?.rates ?? {}, flagsOf, view),
    partitionsShown(topic, view).map((partition) => {
      const strip = strips.find((it) => it.partition === partition.number);
      const loading = picture.loading || !seen || Boolean(strip?.known && isPartlyRead(strip, seen));
      return h(
        "article",
        {
          class: strip?.known === false ? "partition unknown" : "partition",
          "data-partition": partition.number,
          "data-key": `${topic.id}/${partition.number}`,
          "aria-busy": String(loading),
        },
        h(
          "div",
          { class: "heading" },
          h("h3", {}, `P${partition.number}`),
          h("span", { class: "faint facts" }, facts(picture.topology, partition, strip, loading, view)),
          strip && pager(strip, seen.offsetsPerStrip, view),
        ),
        h("div", { class: "refusal", role: "alert" }, refusal?.partition === partition.number && refusal.text),
        strip && cells(strip, seen.offsetsPerStrip, flagsOf(partition.number), labels, view),
      );
    }),
    topic.partitions.length > PARTITIONS_PER_PAGE && partitionPages(topic, view),
    legend(strips, [...flags.values()].flat(), view),
  ];
}

function advice(view) {
  return view.topic
    ? `There is no topic named ${view.topic} now. It will appear here when it is created.`
    : "There are no topics yet. Try: ./workshop run 01 --solution";
}

function flagsByPartition(groups, topic) {
  const flags = groups.flatMap((group) =>
    group.positions.filter((it) => it.topic === topic.name).map((it) => ({ ...it, group })),
  );
  return Map.groupBy(flags, (it) => it.partition);
}

function isPartlyRead(strip, { offsetsPerStrip }) {
  return strip.readTo < Math.min(strip.end, strip.from + offsetsPerStrip);
}

function hasTransactions(strip) {
  return strip.stable < strip.end || strip.cells.some((it) => it.role !== "PLAIN");
}

function facts(topology, partition, strip, loading, view) {
  const leader = topology.brokers.find((broker) => broker.id === partition.leader);
  const all = [
    leader ? `led by ${leader.name}${leader.state === "DOWN" ? ", which is down" : ""}` : "no leader",
    `${partition.inSync.length} of ${partition.replicas.length} in sync`,
  ];
  if (strip) {
    const whole = strip.from <= strip.start && strip.readTo >= strip.end;
    const records = count(strip.cells.filter((it) => isDelivered(it, strip, view.isolation)).length, "record");
    const aborted = strip.cells.filter((it) => it.role === "ABORTED").length;
    all.push(
      `start ${strip.start}, end ${strip.end}`,
      hasTransactions(strip) && `last stable offset ${strip.stable}`,
      whole ? records : `${records} shown, in a span of ${count(strip.end - strip.start, "offset")}`,
      aborted > 0 && `${aborted} ${view.isolation === "read_committed" ? "more" : "of them"} aborted`,
    );
  }
  if (loading) all.push("loading…");
  else if (!strip?.known) all.push(`its log cannot be read now${strip ? ", and is drawn as last seen" : ""}`);
  return all.filter(Boolean).join(" · ");
}

function pager(strip, span, view) {
  const showsTheEnd = (from) => from + span > strip.end;
  const following = !(strip.partition in view.from) && showsTheEnd(strip.from);
  const go = (text, label, from, enabled) =>
    h(
      "button",
      {
        type: "button",
        "data-action": "page",
        "data-from": from,
        "aria-label": `${label} in partition ${strip.partition}`,
        "aria-disabled": String(!enabled),
      },
      text,
    );
  const next = strip.from + span;
  return h(
    "span",
    { class: "pager" },
    h("span", { class: following ? "following" : "paused" }, following ? "● following" : "paused"),
    go("‹", "Older offsets", Math.max(0, strip.from - span), strip.from > strip.start),
    h("input", {
      "data-action": "jump",
      inputmode: "numeric",
      placeholder: "offset",
      "aria-label": `Go to an offset of partition ${strip.partition}`,
    }),
    go("›", "Newer offsets", showsTheEnd(next) ? "" : next, !following),
    go("end", "Follow the end", "", !following),
  );
}

function partitionPages(topic, view) {
  const go = (text, first) =>
    h(
      "button",
      {
        type: "button",
        "data-action": "partitions",
        "data-first": first,
        "aria-disabled": String(first < 0 || first >= topic.partitions.length),
      },
      text,
    );
  return h(
    "nav",
    {},
    go("‹ Lower partitions", view.partition - PARTITIONS_PER_PAGE),
    ` ${count(topic.partitions.length, "partition")} `,
    go("Higher partitions ›", view.partition + PARTITIONS_PER_PAGE),
  );
}

function legend(strips, flags, view) {
  const item = (sample, text) => h("li", {}, sample, text);
  const cell = (look, text) => h("span", { class: `cell ${look}` }, text);
  const slot = (look) => h("span", { class: `slot ${look}` }, cell(""));
  const flag = (isShare) => {
    const example = flags.find(({ group }) => (group.kind === "SHARE") === isShare);
    return example && h("span", { class: "flag" }, `▲${example.group.letter}`);
  };
  return h(
    "ul",
    { class: "legend faint" },
    item(cell("record key1", "1"), "record, by key"),
    item(cell("tombstone key1", "1"), "tombstone"),
    item(cell("gap"), "compacted away"),
    item(cell("deleted"), "deleted"),
    strips.some(hasTransactions) && [
      view.isolation === "read_committed"
        ? [item(cell("withheld", "✕"), "aborted, so skipped"), item(cell("withheld", "…"), "not delivered yet")]
        : [item(cell("record key1 aborted", "1"), "aborted"), item(cell("record key1 open", "1"), "open transaction")],
      item(slot("stable"), "last stable offset"),
    ],
    flag(false) && item(flag(false), "committed offset"),
    flag(true) && item(flag(true), "share group's start: all before it is finished, and maybe some after it"),
    strips.some((it) => it.activeSegment >= 0) && [item(slot("boundary"), "segment starts"), item(slot("active"), "active segment")],
  );
}
