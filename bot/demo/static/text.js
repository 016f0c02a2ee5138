// A message's text with its entities. Their offsets are UTF-16 units, as are a JavaScript string's.

import { drawDate } from "./dates.js";
import { element } from "./dom.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", pre: "pre", blockquote: "blockquote" };
const BLOCKS = ["pre", "blockquote", "expandable_blockquote"];

/** `entities` come sorted, the outer before the inner. `pane` does what a click asks for. */
export function formatted(text, entities, pane) {
  const waiting = [...entities];

  function between(start, end) {
    const nodes = [];
    let at = start;
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const from = Math.max(entity.offset, at);
      const to = Math.max(from, Math.min(entity.offset + entity.length, end));
      nodes.push(text.slice(at, from), wrap(entity, text.slice(from, to), between(from, to), pane));
      // A block ends its own line.
      at = BLOCKS.includes(entity.type) && text[to] === "\n" ? to + 1 : to;
    }
    return [...nodes, text.slice(at, end)];
  }

  return between(0, text.length);
}

function wrap(entity, plain, children, pane) {
  switch (entity.type) {
    case "bot_command":
      return link(() => pane.sendCommand(plain), children);
    case "url":
    case "text_link":
      return link(() => pane.openLink(entity.url ?? plain), children);
    case "mention":
    case "text_mention":
      return element("span", { class: "mention" }, ...children);
    case "code":
      return element("code", { click: () => pane.copy(plain) }, ...children);
    case "date_time":
      return drawDate(entity, children);
    case "spoiler":
      return folded("span", "spoiler", [element("span", {}, ...children)]);
    case "expandable_blockquote":
      return folded("blockquote", "expandable", children);
    default:
      return element(TAGS[entity.type] ?? "span", {}, ...children);
  }
}

function link(follow, children) {
  const click = (event) => {
    event.preventDefault();
    event.stopPropagation();
    follow();
  };
  return element("a", { href: "#", click }, ...children);
}

function folded(tag, kind, children) {
  const toggle = (event) => {
    event.stopPropagation();
    node.setAttribute("aria-expanded", node.getAttribute("aria-expanded") === "false");
  };
  const keydown = (event) => event.key === "Enter" && event.target === node && toggle(event);
  const attributes = { class: kind, role: "button", tabindex: 0, "aria-expanded": false, click: toggle, keydown };
  const node = element(tag, attributes, ...children);
  return node;
}
