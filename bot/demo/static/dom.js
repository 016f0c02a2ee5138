// Every element is built here. Strings become text nodes, so nothing typed can turn into markup.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean).flatMap(markBlackSuits));
  return node;
}

function markBlackSuits(child) {
  if (typeof child !== "string") return child;
  return child.split(/([♠♣]\uFE0F?)/).map((piece, index) => {
    const isSuit = index % 2 === 1;
    return isSuit ? Object.assign(element("span", { class: "black-suit" }), { textContent: piece }) : piece;
  });
}

export function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, ...children);
}

export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${name}`);
  return svg;
}

export function avatar(name, person = "") {
  return element("span", { class: "avatar", "data-person": person, "aria-hidden": true }, name[0]);
}
