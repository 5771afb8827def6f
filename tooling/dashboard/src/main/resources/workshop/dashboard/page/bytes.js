// Kafka stores bytes. These are the ways to read them.

export const FORMATS = ["auto", "number", "text", "json", "hex"];

export const bytesOf = (blob) => Uint8Array.from(atob(blob.base64), (character) => character.charCodeAt(0));

export function decode(blob, format) {
  const bytes = bytesOf(blob);
  const shown = READERS[format === "auto" ? guess(blob) : format](bytes);
  return bytes.length < blob.size ? `${shown}…` : shown;
}

export function hexWithText(blob, bytesPerLine) {
  const bytes = bytesOf(blob);
  const lines = [];
  for (let at = 0; at < bytes.length; at += bytesPerLine) {
    const line = bytes.subarray(at, at + bytesPerLine);
    const text = String.fromCharCode(...line).replace(/[^ -~]/g, "·");
    lines.push(`${READERS.hex(line).padEnd(3 * bytesPerLine)} ${text}`);
  }
  return lines.join("\n");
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

export function guess(blob) {
  const bytes = bytesOf(blob);
  const text = new TextDecoder().decode(bytes, { stream: bytes.length < blob.size });
  if (!/[\0-\x08\x0e-\x1f\x7f\ufffd]/.test(text)) return /^\s*[{[]/.test(text) ? "json" : "text";
  return bytes.length === 4 || bytes.length === 8 ? "number" : "hex";
}

/** Token by token, because JSON.parse would round a long id. What is not JSON stays as it is. */
export function layOut(text) {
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
