import { decode } from "./bytes.js";
import { count, h } from "./dom.js";

const COLOURS = 13;
const PARTITIONS_PER_PAGE = 6;

export function partitionsShown(topic, view) {
  return topic?.partitions.slice(view.partition, view.partition + PARTITIONS_PER_PAGE) ?? [];
}

export function log(picture, topic, view) {
  if (!topic) return h("p", { class: "empty" }, advice(view));
  const seen = picture.log?.topic === topic.name ? picture.log : null;
  const settings = Object.entries(seen?.settings ?? {}).map((entry) => entry.join("="));
  return [
    h("h2", {}, topic.name, " ", h("span", { class: "faint" }, settings.join(" · "))),
    partitionsShown(topic, view).map((partition) => {
      const strip = seen?.strips.find((it) => it.partition === partition.number);
      return h(
        "article",
        { class: "partition", "data-partition": partition.number },
        heading(picture.topology, partition, strip, seen?.offsetsPerStrip, view),
        strip && cells(strip, seen.offsetsPerStrip, marks(picture.groups, topic, partition), view),
      );
    }),
    topic.partitions.length > PARTITIONS_PER_PAGE && partitionPages(topic, view),
    legend(seen?.strips.some((strip) => strip.activeSegment >= 0)),
  ];
}

/** The letter that stands for a group, on the strips and on its card. */
export function letterOf(groups, group) {
  const index = groups.indexOf(group);
  return String.fromCharCode(65 + (index % 26)) + (index >= 26 ? Math.floor(index / 26) : "");
}

function advice(view) {
  return view.topic
    ? `There is no topic named ${view.topic} now. It will appear here when it is created.`
    : "There are no topics yet. Try: ./workshop run 01 --solution";
}

function heading(topology, partition, strip, span, view) {
  const leader = topology.brokers.find((broker) => broker.id === partition.leader);
  const facts = [
    leader ? `led by ${leader.name}` : "no leader",
    `${partition.inSync.length} of ${partition.replicas.length} in sync`,
  ];
  if (strip) {
    const whole = strip.from <= strip.start && strip.readTo >= strip.end;
    const records = count(strip.cells.length, "record");
    facts.push(`start ${strip.start}, end ${strip.end}`);
    facts.push(whole ? records : `${records} shown, in a span of ${count(strip.end - strip.start, "offset")}`);
  }
  return h(
    "div",
    { class: "heading" },
    h("h3", {}, `P${partition.number}`),
    h("span", { class: "faint facts" }, facts.join(" · ")),
    strip && pager(strip, span, partition.number in view.from),
  );
}

function pager(strip, span, paged) {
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
  return h(
    "span",
    { class: "pager" },
    go("‹", "Older offsets", Math.max(0, strip.from - span), strip.from > strip.start),
    h("input", {
      "data-action": "jump",
      inputmode: "numeric",
      placeholder: "offset",
      "aria-label": `Go to an offset of partition ${strip.partition}`,
    }),
    go("›", "Newer offsets", strip.from + span, strip.from + span <= strip.end),
    go("end", "Follow the end", "", paged),
  );
}

function marks(groups, topic, partition) {
  return groups.flatMap((group) =>
    group.positions
      .filter((it) => it.topic === topic.name && it.partition === partition.number)
      .map((it) => ({ letter: letterOf(groups, group), name: group.name, offset: it.offset })),
  );
}

function cells(strip, span, marks, view) {
  const records = new Map(strip.cells.map((cell) => [cell.offset, cell]));
  const last = Math.min(strip.end, strip.from + span - 1);
  const slots = [];
  for (let offset = strip.from; offset <= last; offset++) {
    const classes = [
      "slot",
      strip.segments.includes(offset) && "boundary",
      strip.activeSegment >= 0 && offset >= strip.activeSegment && "active",
    ];
    const here = marks.filter((mark) => mark.offset === offset);
    slots.push(
      h(
        "li",
        { class: classes.filter(Boolean).join(" ") },
        records.has(offset) ? record(records.get(offset), strip, view) : vacancy(offset, strip),
        here.length > 0 ? flag(here, "▲") : h("span", { class: "offset" }, label(offset)),
      ),
    );
  }
  const outside = [
    ...marks.filter((mark) => mark.offset < strip.from).map((mark) => [mark, "◀"]),
    ...marks.filter((mark) => mark.offset > last).map((mark) => [mark, "▶"]),
  ];
  return [
    h("ol", { class: "strip" }, slots),
    h("p", { class: "outside" }, outside.map(([mark, arrow]) => [flag([mark], arrow), ` at ${mark.offset} `])),
  ];
}

/** Long offsets do not fit under every cell. */
function label(offset) {
  return offset < 10000 || offset % 5 === 0 ? offset : "";
}

function flag(marks, arrow) {
  const title = marks.map((mark) => `${mark.name} reads offset ${mark.offset} next`).join("\n");
  return h("span", { class: "flag", title }, arrow + marks.map((mark) => mark.letter).join(""));
}

function record(cell, strip, view) {
  const key = cell.key === null ? "–" : decode(cell.key, view.keyFormat);
  const kind = cell.tombstone ? "tombstone" : "record";
  const description = `Offset ${cell.offset}: ${kind} with ${cell.key === null ? "no key" : `key ${key}`}`;
  return h(
    "button",
    {
      type: "button",
      class: `cell ${kind} ${colourOf(cell.key)}${key.length > 3 ? " long" : ""}`,
      "data-action": "open",
      "data-offset": cell.offset,
      // One stop for Tab in each strip. The arrow keys move within it.
      tabindex: cell === strip.cells[0] ? 0 : -1,
      title: description,
      "aria-label": description,
    },
    // Keys such as account-17 differ at the end.
    key.length > 5 ? `…${key.slice(-3)}` : key,
  );
}

function vacancy(offset, strip) {
  if (offset === strip.end) return h("span", { class: "cell end" }, "end");
  if (offset < strip.start) return h("span", { class: "cell deleted", title: "Deleted" });
  if (offset >= strip.readTo) return h("span", { class: "cell", title: "Not read yet" }, "?");
  return h("span", { class: "cell gap", title: "Compacted away, or a transaction marker" });
}

/** Neighbouring numbers get different colours. */
function colourOf(key) {
  if (key === null) return "keyless";
  const digits = decode(key, "auto").match(/\d{1,9}$/);
  const hash = [...key.base64].reduce((sum, it) => (sum * 31 + it.charCodeAt(0)) % 9973, 0);
  return `key${(digits ? Number(digits[0]) : hash) % COLOURS}`;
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
    "p",
    {},
    go("‹ Lower partitions", view.partition - PARTITIONS_PER_PAGE),
    ` ${count(topic.partitions.length, "partition")} `,
    go("Higher partitions ›", view.partition + PARTITIONS_PER_PAGE),
  );
}

function legend(withSegments) {
  const item = (sample, text) => h("li", {}, sample, text);
  const cell = (look, text) => h("span", { class: `cell ${look}` }, text);
  return h(
    "ul",
    { class: "legend faint" },
    item(cell("record key1", "1"), "record, by key"),
    item(cell("tombstone key1", "1"), "tombstone"),
    item(cell("gap"), "compacted or marker"),
    item(cell("deleted"), "deleted"),
    item(h("span", { class: "flag" }, "▲A"), "group's next"),
    withSegments && item(h("span", { class: "slot boundary" }, cell("")), "segment starts"),
    withSegments && item(h("span", { class: "slot active" }, cell("")), "active segment"),
  );
}
