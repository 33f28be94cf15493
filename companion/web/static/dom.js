// Drawing. Pages describe what they show, and only the differences reach the document, so a button is never
// replaced under a finger. Every string becomes a text node: nothing here can turn a name into markup.

const SVG = new Set(["svg", "path", "g", "polygon", "circle", "rect", "text", "image"]);
const drawn = new WeakMap();

/** `h("p.hint", { role: "status" }, "Hello")`. A child may be text, a description, an element, a list, or nothing. */
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children };
}

export function draw(parent, children) {
  // What is left out keeps its place, so that its neighbours keep their elements.
  const wanted = children.flat(Infinity).map((child) => (child || child === 0 ? child : ""));
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = updated(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function updated(old, child) {
  if (child instanceof Node) return child;
  if (typeof child !== "object") {
    if (!(old instanceof Text)) return new Text(child);
    if (old.data !== String(child)) old.data = child;
    return old;
  }
  const was = old && drawn.get(old);
  const same = was?.tag === child.tag && was.props.key === child.props.key;
  const node = same ? old : create(child.tag);
  const before = same ? was.props : {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (name !== "key" && before[name] !== child.props[name]) set(node, name, child.props[name]);
  }
  drawn.set(node, child);
  draw(node, child.children);
  return node;
}

function create(tag) {
  return SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

function set(node, name, value) {
  if (name.startsWith("on")) node[name] = value;
  else if (name === "style") for (const [key, part] of Object.entries(value ?? {})) node.style.setProperty(key, part);
  else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else node.setAttribute(name, value);
}
