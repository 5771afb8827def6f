// The panel with one record.

import { avroAsJson } from "./avro.js";
import { bytesOf, decode, FORMATS, guess, hexWithText, layOut } from "./bytes.js";
import { count, h, options, show } from "./dom.js";
import { TRANSACTIONS } from "./strip.js";

const FRAMINGS = {
  REGISTRY: { headerBytes: 5, text: "a schema registry's wire format, with schema id" },
  SINGLE_OBJECT: { headerBytes: 10, text: "Avro's single-object encoding, with schema fingerprint" },
};

const dialog = document.getElementById("record");
let shown;

/** Opens or closes the panel, as the view asks. */
export function showRecord(topic, log, view) {
  const wanted = topic && view.open && `${topic.id}/${view.open}`;
  if (wanted !== shown) {
    shown = wanted;
    if (wanted) open(topic.name, ...view.open.split(":"), view.keys);
    else dialog.close();
  }
  if (!wanted) return;
  const [partition, offset] = view.open.split(":").map(Number);
  const strip = log?.topicId === topic.id && log.strips.find((it) => it.partition === partition);
  const transaction = strip && TRANSACTIONS[strip.cells.find((it) => it.offset === offset)?.role];
  show(dialog.querySelector(".transaction"), transaction && `This record is ${transaction}.`);
}

async function open(topic, partition, offset, keyFormat) {
  const body = h("div", {}, h("p", { class: "faint" }, "Loading…"));
  dialog.replaceChildren(
    h(
      "form",
      { method: "dialog", class: "heading" },
      h("h2", {}, `${topic}-${partition}, offset ${offset}`),
      h("button", {}, "Close"),
    ),
    h("p", { class: "transaction" }),
    body,
  );
  dialog.showModal();
  const load = async (more) => {
    const reply = await fetch(`api/record?${new URLSearchParams({ topic, partition, offset, ...more })}`);
    const record = reply.ok && (await reply.json());
    body.replaceChildren(record ? fields(record, keyFormat) : h("p", {}, await reply.text()));
    return record;
  };
  const record = await load({});
  if (record.key?.avro || record.value?.avro) await load({ withSchemas: true });
}

function fields({ timestamp, key, value, headers, headerCount }, keyFormat) {
  return h(
    "div",
    {},
    h("p", {}, `Timestamp ${timestamp} (${new Date(timestamp).toJSON()})`),
    part("Key", key ?? { blob: null }, keyFormat, true),
    part(value ? "Value" : "Value: this is a tombstone", value ?? { blob: null }, "auto"),
    headerCount === 0 && h("p", { class: "faint" }, "No headers."),
    headerCount > headers.length && h("p", { class: "cut" }, `Only the first ${headers.length} of ${headerCount} headers are shown.`),
    headers.map((header) => part(`Header ${header.name}`, header, "auto")),
  );
}

function part(name, { blob, avro: found }, format, isKey = false) {
  const avro = found?.schema ? { ...found, ...decodeAvro(blob, found) } : found;
  const read = (as) => reading(blob, avro, as, isKey);
  const text = h("pre", { tabindex: 0 }, read(format));
  const choice = h("select", { "aria-label": `Show ${name} as` }, options(FORMATS));
  choice.value = format;
  choice.onchange = () => show(text, read(choice.value));
  return [
    h("div", { class: "heading" }, h("h3", {}, name), blob && [h("span", { class: "faint facts" }, size(blob)), choice]),
    avro && h("p", { class: "faint avro" }, avroNote(blob, avro)),
    text,
  ];
}

/** A key that could not be decoded reads as it does in its strip. */
function reading(blob, avro, format, isKey) {
  if (blob === null) return "null";
  if (format === "auto" && avro?.json) return layOut(avro.json);
  const chosen = format !== "auto" ? format : avro && !isKey ? "hex" : guess(blob);
  return chosen === "hex" ? hexWithText(blob, innerWidth < 800 ? 8 : 16) : decode(blob, chosen);
}

function decodeAvro(blob, { name, schema }) {
  const bytes = bytesOf(blob);
  if (bytes.length < blob.size) return { problem: "It is too large to decode here." };
  try {
    return { json: avroAsJson(bytes.subarray(FRAMINGS[name.framing].headerBytes), JSON.parse(schema)) };
  } catch {
    return { problem: "It cannot be read as Avro with that schema." };
  }
}

function size(blob) {
  const shown = bytesOf(blob).length;
  return (shown < blob.size ? `cut: the first ${shown.toLocaleString("en")} of ` : "") + count(blob.size, "byte");
}

/** Eight bytes that start with zero can be either Avro or a number, and nothing in them says which. */
function avroNote(blob, { name, json, problem }) {
  const framing = `${FRAMINGS[name.framing].text} ${name.id}.`;
  const note = json ? `Decoded from ${framing}` : `It looks like ${framing} ${problem ?? "Looking for the schema…"}`;
  return blob.size === 8 ? `${note} As a number, it would be ${decode(blob, "number")}.` : note;
}
