// The only place that makes elements. Strings become text nodes and attribute values, never markup,
// so nothing that a record, a client or a person is called can act on the page.

const SVG_TAGS = new Set(["svg", "polyline"]);

export function h(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/**
 * Changes only what differs, so that focus, selection and a click in progress survive. An element
 * with a data-key stays the same element wherever it moves, and never becomes another's.
 */
export function show(parent, ...children) {
  const identityOf = (node) => `${node.nodeName} ${node.dataset?.key}`;
  const spare = Map.groupBy(parent.childNodes, identityOf);
  const wanted = present(children)
    .map((it) => (it instanceof Node ? it : new Text(it)))
    .map((fresh) => {
      const old = spare.get(identityOf(fresh))?.shift();
      if (old && !old.isEqualNode(fresh)) update(old, fresh);
      return old ?? fresh;
    });
  [...spare.values()].flat().forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A class attribute from names, of which any may be false. */
export function classOf(names) {
  return names.filter(Boolean).join(" ");
}

export function options(choices) {
  return choices.map((it) => h("option", { value: it, "data-key": it }, it));
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function update(old, fresh) {
  if (old instanceof Text) {
    old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  show(old, ...fresh.childNodes);
}

function present(children) {
  return children.flat(Infinity).filter((it) => it !== false && it !== null && it !== undefined);
}
