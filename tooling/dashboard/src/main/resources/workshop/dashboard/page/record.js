import { decode, FORMATS } from "./bytes.js";
import { count, h, show } from "./dom.js";

const dialog = document.getElementById("record");

export async function openRecord(topic, partition, offset, keyFormat) {
  const reply = await fetch(`api/record?${new URLSearchParams({ topic, partition, offset })}`);
  const body = reply.ok ? fields(await reply.json(), keyFormat) : h("p", {}, await reply.text());
  dialog.replaceChildren(
    h(
      "form",
      { method: "dialog", class: "heading" },
      h("h2", {}, `${topic}-${partition}, offset ${offset}`),
      h("button", {}, "Close"),
    ),
    body,
  );
  dialog.showModal();
}

export function formatChoices(chosen) {
  return FORMATS.map((format) => h("option", { selected: format === chosen }, format));
}

function fields(record, keyFormat) {
  return h(
    "div",
    {},
    h("p", {}, `Timestamp ${record.timestamp} (${new Date(record.timestamp).toJSON()})`),
    part("Key", record.key, keyFormat),
    part(record.value === null ? "Value: this is a tombstone" : "Value", record.value, "auto"),
    record.headers.length === 0 && h("p", { class: "faint" }, "No headers."),
    record.headers.map((header) => part(`Header ${header.name}`, header.value, "auto")),
  );
}

function part(name, blob, format) {
  const text = h("pre", { tabindex: 0 }, decode(blob, format));
  const choice = h("select", { "aria-label": `Show ${name} as` }, formatChoices(format));
  choice.onchange = () => show(text, decode(blob, choice.value));
  const size = blob && h("span", { class: "faint facts" }, count(blob.size, "byte"));
  return [h("div", { class: "heading" }, h("h3", {}, name), size, blob && choice), text];
}
