// One partition's row: a cell for each offset, and the groups' flags under them.

import { decode } from "./bytes.js";
import { classOf, h } from "./dom.js";
import { colourOf, identityOf, widthFor } from "./labels.js";

export const TRANSACTIONS = {
  COMMITTED: "in a committed transaction",
  ABORTED: "in an aborted transaction",
  OPEN: "in an open transaction",
  UNDECIDED: "in a transaction whose outcome is not known yet",
};

export const MARKERS = { COMMIT_MARKER: "commit", ABORT_MARKER: "abort" };

/** Whether a consumer with this isolation level gets that cell from poll. */
export function isDelivered(cell, strip, isolation) {
  if (cell.role in MARKERS) return false;
  return isolation === "read_uncommitted" || (cell.offset < strip.stable && cell.role !== "ABORTED");
}

export function cells(strip, span, flags, labels, view) {
  const read = new Map(strip.cells.map((cell) => [cell.offset, cell]));
  const delivered = strip.cells.filter((cell) => isDelivered(cell, strip, view.isolation));
  const last = Math.min(strip.end, strip.from + span - 1);
  const content = (offset) => {
    const cell = read.get(offset);
    if (!cell) return vacancy(offset, strip);
    if (cell.role in MARKERS) return marker(cell);
    return delivered.includes(cell) ? record(cell, labels, cell === delivered[0], view) : withheld(cell);
  };
  const slots = [];
  for (let offset = strip.from; offset <= last; offset++) {
    const classes = [
      "slot",
      strip.segments.includes(offset) && "boundary",
      strip.activeSegment >= 0 && offset >= strip.activeSegment && "active",
      offset === strip.stable && strip.stable < strip.end && "stable",
      view.mark === `${strip.partition}:${offset}` && "marked",
    ];
    const here = flags.filter((it) => it.offset === offset);
    slots.push(
      h(
        "li",
        { class: classOf(classes), "data-key": offset },
        content(offset),
        here.length > 0 ? flag(here, "▲") : h("span", { class: "offset" }, label(offset)),
      ),
    );
  }
  const width = widthFor(
    strip.cells.map((cell) => (cell.role in MARKERS ? "abort" : labels.get(identityOf(cell.key)))),
  );
  const outside = flags.filter((it) => it.offset < strip.from || it.offset > last);
  return [
    h("ol", { class: `strip width${width}` }, slots),
    h(
      "p",
      { class: "outside" },
      outside.map((it) => [flag([it], it.offset > last ? "▶" : "◀"), ` at ${it.offset} `]),
    ),
  ];
}

/** Long offsets do not fit under every cell. */
function label(offset) {
  return offset < 10000 || offset % 5 === 0 ? offset : "";
}

function flag(flags, arrow) {
  const meaning = ({ group, offset }) =>
    (group.kind === "SHARE"
      ? `${group.name} has finished every record before offset ${offset}, and maybe some after it`
      : `${group.name} has committed offset ${offset}, and would resume there`) +
    (group.known ? "" : " (as last seen)");
  const letters = flags.map(({ group }) => group.letter + (group.known ? "" : "?"));
  return h("span", { class: "flag", title: flags.map(meaning).join("\n") }, arrow + letters.join(" "));
}

function record(cell, labels, isFirst, view) {
  const kind = cell.tombstone ? "tombstone" : "record";
  const key = cell.key === null ? "no key" : `key ${decode(cell.key, view.keys)}`;
  const description = [`Offset ${cell.offset}: ${kind} with ${key}`, TRANSACTIONS[cell.role]]
    .filter(Boolean)
    .join(", ");
  return h(
    "button",
    {
      type: "button",
      class: `cell ${kind} ${colourOf(cell.key)} ${cell.role.toLowerCase()}`,
      "data-action": "open",
      "data-offset": cell.offset,
      // One stop for Tab in each strip. The arrow keys move within it.
      tabindex: isFirst ? 0 : -1,
      title: description,
      "aria-label": description,
    },
    labels.get(identityOf(cell.key)),
  );
}

function marker({ offset, role }) {
  const title = `Offset ${offset}: ${MARKERS[role]} marker. It ends a transaction, and no consumer gets it`;
  return h("span", { class: `cell marker ${MARKERS[role]}`, title }, MARKERS[role]);
}

function withheld({ offset, role }) {
  const title =
    role === "ABORTED"
      ? `Offset ${offset}: aborted, so read_committed skips it`
      : `Offset ${offset}: read_committed stops at the last stable offset, and has not reached it`;
  return h("span", { class: "cell withheld", title }, role === "ABORTED" ? "✕" : "…");
}

function vacancy(offset, strip) {
  if (offset === strip.end) return h("span", { class: "cell end" }, "end");
  if (offset < strip.start) return h("span", { class: "cell deleted", title: "Deleted" });
  if (offset >= strip.readTo) return h("span", { class: "cell unread", title: "Loading" }, "?");
  return h("span", { class: "cell gap", title: "Compacted away" });
}
