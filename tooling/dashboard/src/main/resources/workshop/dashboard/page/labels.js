// A key's label and colour in a strip. A label is whole, or has "…" where text is left out, and no two
// keys on the page have the same one.

import { decode } from "./bytes.js";

const LONGEST = 12;
const COLOURS = 13;

export const identityOf = (key) => (key === null ? "" : `${key.size}/${key.checksum}`);

/** A map from each key's identity to its label. */
export function labelsFor(keys, format) {
  const whole = (key) => (key === null ? "–" : decode(key, format));
  const numbered = (key) => shorten(whole(key)) + (key === null ? "" : ` #${key.checksum.toString(36)}`);
  const distinct = [...new Map(keys.map((key) => [identityOf(key), key])).values()];
  const labels = new Map(distinct.map((key) => [identityOf(key), shorten(whole(key))]));
  for (const longer of [whole, numbered]) {
    for (const alike of Map.groupBy(distinct, (key) => labels.get(identityOf(key))).values()) {
      if (alike.length > 1) alike.forEach((key) => labels.set(identityOf(key), longer(key)));
    }
  }
  return labels;
}

/** Cells are as wide as a strip's longest label needs, in one of these numbers of characters. */
export function widthFor(labels) {
  const longest = Math.max(0, ...labels.map((label) => label.length));
  return [3, 5, 8].find((width) => longest <= width) ?? LONGEST;
}

/** Keys that differ only in a number at their end get neighbouring colours. */
export function colourOf(key) {
  if (key === null) return "keyless";
  const [, stem, number] = decode(key, "auto").match(/^(.*?)(\d{0,9})$/s);
  const hash = [...stem].reduce((sum, it) => (sum * 31 + it.codePointAt(0)) % 9973, 0);
  return `key${(hash + Number(number)) % COLOURS}`;
}

function shorten(text) {
  const characters = [...text];
  if (characters.length <= LONGEST) return text;
  return `${characters.slice(0, 6).join("")}…${characters.slice(-5).join("")}`;
}
