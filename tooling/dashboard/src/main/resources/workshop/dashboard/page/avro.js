// Avro's binary encoding, as JSON text. Avro's own library would have to be in the first download.

/** An array of nulls takes no bytes, so bytes that only look like Avro could go on forever. */
const MAX_VALUES = 200_000;

/** Throws unless the schema fits the bytes exactly. */
export function avroAsJson(bytes, schema) {
  let at = 0;
  let values = 0;
  const named = new Map();

  function take(count) {
    if (count < 0 || at + count > bytes.length) throw new RangeError("Too few bytes");
    return bytes.slice(at, (at += count));
  }

  function long() {
    let zigzag = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const [byte] = take(1);
      zigzag |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return (zigzag >> 1n) ^ -(zigzag & 1n);
    }
    throw new RangeError("Too long for a number");
  }

  function blocks(item) {
    const items = [];
    for (let count = long(); count !== 0n; count = long()) {
      // A negative count is followed by the block's size.
      if (count < 0n) long();
      for (let left = Math.abs(Number(count)); left > 0; left--) items.push(item());
    }
    return items.join(",");
  }

  const quoted = JSON.stringify;
  const raw = (count) => quoted(Array.from(take(count), (byte) => String.fromCharCode(byte)).join(""));
  const string = () => quoted(new TextDecoder().decode(take(Number(long()))));
  const real = (number) => (Number.isFinite(number) ? String(number) : quoted(String(number)));
  const primitives = {
    null: () => "null",
    boolean: () => String(take(1)[0] === 1),
    int: () => String(long()),
    long: () => String(long()),
    float: () => real(shortestFloat(new DataView(take(4).buffer).getFloat32(0, true))),
    double: () => real(new DataView(take(8).buffer).getFloat64(0, true)),
    bytes: () => raw(Number(long())),
    string,
  };

  function readerOf(type, namespace) {
    const read = uncountedReaderOf(type, namespace);
    return () => {
      if (++values > MAX_VALUES) throw new RangeError("Too many values");
      return read();
    };
  }

  function uncountedReaderOf(type, outer) {
    const fullName = (name, namespace) => (name.includes(".") || !namespace ? name : `${namespace}.${name}`);
    if (typeof type === "string") {
      // Looked up late, as a record may contain itself.
      return Object.hasOwn(primitives, type) ? primitives[type] : () => (named.get(fullName(type, outer)) ?? named.get(type))();
    }
    if (Array.isArray(type)) {
      const branches = type.map((branch) => readerOf(branch, outer));
      return () => branches[long()]();
    }
    const name = type.name && fullName(type.name, type.namespace ?? outer);
    const define = (read) => named.set(name, read).get(name);
    switch (type.type) {
      case "record": {
        const fields = type.fields.map((it) => [it.name, readerOf(it.type, name.replace(/\.?[^.]*$/, ""))]);
        return define(() => `{${fields.map(([field, read]) => `${quoted(field)}:${read()}`)}}`);
      }
      case "enum":
        return define(() => quoted(type.symbols[long()].toString()));
      case "fixed":
        return define(() => `[${new Int8Array(take(type.size))}]`);
      case "array": {
        const item = readerOf(type.items, outer);
        return () => `[${blocks(item)}]`;
      }
      case "map": {
        const value = readerOf(type.values, outer);
        return () => `{${blocks(() => `${string()}:${value()}`)}}`;
      }
      default:
        return readerOf(type.type, outer);
    }
  }

  const json = readerOf(schema, "")();
  if (at < bytes.length) throw new RangeError("Bytes are left over");
  return json;
}

/** As a double, the float 0.1 would read 0.10000000149011612. */
function shortestFloat(float) {
  const rounded = Array.from({ length: 9 }, (_, digits) => Number(float.toPrecision(digits + 1)));
  return rounded.find((it) => Math.fround(it) === float) ?? float;
}
