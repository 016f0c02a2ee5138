// Every element is built here. Strings become text nodes, so no name can turn into markup.

/** A function among the attributes listens for that event. What is null, undefined or false is left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (isPresent(value) || (value === false && name.startsWith("aria-")))
      node.setAttribute(name, value);
  }
  node.append(...children.filter(isPresent));
  return node;
}

/** Writing what is there already would still cost a new layout. */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

/** Writes only those that differ. Null removes one. */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
