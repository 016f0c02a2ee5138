// @ts-check
// What the home's pages are made of.

import { element } from "../dom.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} title Empty for none.
 * @param {...Child} children
 */
export function section(title, ...children) {
  return element("section", {}, title ? element("h2", { dir: "auto" }, title) : null, ...children);
}

/**
 * A section of rows, or nothing if there are none.
 * @param {string} title
 * @param {Child[]} rows
 */
export function list(title, rows) {
  return rows.some(Boolean) && section(title, element("ul", { class: "rows" }, ...rows));
}

/**
 * @param {object} parts
 * @param {Child} [parts.mark] A face or an emoji.
 * @param {string} parts.title
 * @param {Child[]} [parts.notes] A line each.
 * @param {Child} [parts.value] It stands at the right.
 * @param {string} [parts.state] For the styles: "mine" has a dot, and "self" is the reader's own row.
 * @param {string} [parts.does] What a press on it does, which tells it from the other rows.
 * @param {() => void} [parts.run] It makes the row a button.
 * @param {Child[]} [parts.actions] Buttons under it.
 */
export function row({ mark, title, notes = [], value, state, does, run, actions }) {
  const lines = notes.filter(Boolean).map((note) => element("span", {}, note));
  const content = [
    mark ? element("span", { class: "row-mark", "aria-hidden": true }, mark) : null,
    element("span", { class: "row-about" }, element("b", { dir: "auto" }, title), ...lines),
    value ? element("span", { class: "row-value" }, value) : null,
  ];
  const pressed = run && { type: "button", "data-does": does ?? title, click: run };
  const line = element(run ? "button" : "div", { class: "row", "data-state": state, ...pressed }, ...content);
  return element("li", {}, line, actions && buttons(...actions));
}

/**
 * @param {string} label
 * @param {() => void} run
 * @param {{tone?: "main" | "plain" | "danger", does?: string}} [how]
 */
export function button(label, run, { tone = "plain", does = label } = {}) {
  return element(
    "button",
    { type: "button", class: `home-button ${tone}`, "data-does": does, click: run },
    label,
  );
}

/** @param {...Child} children Buttons, side by side. */
export function buttons(...children) {
  return element("div", { class: "home-buttons" }, ...children);
}

/** @param {...Child} children */
export function panel(...children) {
  return element("div", { class: "panel" }, ...children);
}

/** @param {...Child} children Small print. */
export function note(...children) {
  return element("p", { class: "home-note" }, ...children);
}

/**
 * One choice among a few, side by side.
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function segments(name, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, label]) => {
    const attributes = { type: "button", "aria-pressed": value === chosen, "data-does": `${name} ${value}` };
    return element("button", { ...attributes, click: () => choose(value) }, label);
  });
  return element("div", { class: "segments", role: "group", "aria-label": name }, ...options);
}

/**
 * A row that is on or off.
 * @param {string} title
 * @param {string} about
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} set
 */
export function switchRow(title, about, isOn, set) {
  const value = element("span", { class: "switch" });
  const item = row({ title, notes: [about], value, run: () => set(!isOn) });
  item.firstElementChild.setAttribute("aria-pressed", isOn);
  return item;
}

/**
 * What stands in for a page that has nothing to show.
 * @param {string} sign
 * @param {string} title
 * @param {string} text
 * @param {...Child} ways
 */
export function empty(sign, title, text, ...ways) {
  const parts = [element("span", { "aria-hidden": true }, sign), element("h2", {}, title), note(text)];
  return element("div", { class: "home-empty" }, ...parts, ...ways);
}
