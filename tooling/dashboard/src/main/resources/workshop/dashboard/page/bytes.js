// Kafka stores bytes. These are the ways to read them.

export const FORMATS = ["auto", "number", "text", "json", "hex"];

export function decode(blob, format) {
  if (blob === null) return "null";
  const bytes = Uint8Array.from(atob(blob.base64), (character) => character.charCodeAt(0));
  const cut = bytes.length < blob.size;
  const shown = READERS[format === "auto" ? guess(bytes, cut) : format](bytes);
  return cut ? `${shown}…` : shown;
}

const READERS = {
  number(bytes) {
    const view = new DataView(bytes.buffer);
    if (bytes.length === 4) return String(view.getInt32(0));
    return bytes.length === 8 ? String(view.getBigInt64(0)) : READERS.hex(bytes);
  },
  text: (bytes) => new TextDecoder().decode(bytes),
  json: (bytes) => layOut(READERS.text(bytes)),
  hex: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" "),
};

function guess(bytes, cut) {
  const text = new TextDecoder().decode(bytes, { stream: cut });
  if (!/[\0-\x08\x0e-\x1f\x7f\ufffd]/.test(text)) return /^\s*[{[]/.test(text) ? "json" : "text";
  return bytes.length === 4 || bytes.length === 8 ? "number" : "hex";
}

/** Token by token, because JSON.parse would round a long id. What is not JSON stays as it is. */
function layOut(text) {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  let depth = 0;
  const newLine = () => "\n" + "  ".repeat(Math.min(depth, 20));
  return text.replace(/"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return depth++, token + newLine();
    if (token === "}" || token === "]") return depth--, newLine() + token;
    if (token === ",") return token + newLine();
    return token === ":" ? ": " : token.trim();
  });
}
