// Screens are described with `h`, and `patch` changes only what differs. An element that stays
// keeps its focus, its open evidence and its playing sound. Text is never read as markup.

// As in h("p.faint", { title: "…" }, "text"). A `key` names an element whose place may change.
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const { key, ...properties } = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  properties.className = [...classes, properties.className].filter(Boolean).join(" ");
  return { tag, key, properties, children: rest };
}

const drawn = new WeakMap(); // for each node, its identity and the properties that it was given

function* identified(children, prefix = "") {
  for (const [place, child] of children.entries()) {
    if (Array.isArray(child)) yield* identified(child, `${prefix}${place}.`);
    else if (child || child === 0) yield [`${child.key ?? prefix + place} ${child.tag}`, child];
  }
}

function update(element, { properties, children }, before) {
  patch(element, children);
  for (const name of new Set([...Object.keys(before), ...Object.keys(properties)])) {
    const value = properties[name];
    if (value === before[name] && name !== "checked") continue;
    if (name === "style") for (const pair of Object.entries(value ?? {})) element.style.setProperty(...pair);
    else if (!name.includes("-") && name !== "list") element[name] = value ?? "";
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

export function patch(parent, children) {
  const wanted = new Map(identified(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const id = drawn.get(node)?.id;
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = kept.get(id) ?? (child.tag ? document.createElement(child.tag) : new Text());
    if (child.tag) update(node, child, drawn.get(node)?.properties ?? {});
    else if (node.data !== String(child)) node.data = child;
    drawn.set(node, { id, properties: child.properties });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
