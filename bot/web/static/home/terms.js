// @ts-check
// The rules with which a player's new matches begin. Each choice is saved at once.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { list, note, row, section, switchRow } from "./parts.js";

/** @import { Home, Page } from "./home.js" */

/** @typedef {{options: [value: string, label: string][], chosen?: string}} Choice */
/** @typedef {Choice & {name: string, title: string, value: string, steps: Choice["options"]}} Rule */

/** @type {Page<{preset: Choice, clock: Choice, by_memory: boolean, rules: Rule[]}>} */
export const terms = {
  tab: "play",
  route: () => "terms",
  title: () => t("New match rules"),
  draw({ preset, clock, by_memory, rules }, home) {
    const remember = (/** @type {boolean} */ isOn) => home.post("terms", { by_memory: isOn });
    const ruleRows = rules.map((rule) => ruleRow(rule, home));
    return [
      section(t("Variant"), options("preset", preset, home)),
      section(
        t("Time for a turn"),
        options("clock", clock, home),
        note(t("The computer plays with no clock.")),
      ),
      list("", [switchRow(t("By memory"), t("No lists of discarded or taken cards"), by_memory, remember)]),
      list(t("In detail"), ruleRows),
    ];
  },
};

/**
 * A rule, which a tap unfolds into its choices.
 * @param {Rule} rule
 * @param {Home} home
 */
function ruleRow(rule, home) {
  const { name, title, value, steps } = rule;
  const isOpen = home.memory.open === name;
  const toggle = () => {
    home.memory.open = isOpen ? null : name;
    home.redraw();
    document.querySelector(".rule [aria-expanded=true]")?.parentElement?.scrollIntoView({ block: "nearest" });
  };
  const item = row({ title, value, run: toggle });
  item.className = "rule";
  item.firstElementChild.setAttribute("aria-expanded", isOpen);
  if (isOpen) item.append(options(name, rule, home));
  if (isOpen && steps.length) item.append(options(name, { options: steps }, home));
  return item;
}

/**
 * Buttons that each set a value. With none chosen, they are steps from the present one.
 * @param {string} name
 * @param {Choice} choice
 * @param {Home} home
 */
function options(name, { options, chosen }, home) {
  const all = options.map(([value, label]) => {
    const pressed = chosen === undefined ? null : value === chosen;
    const attributes = { type: "button", "aria-pressed": pressed, "data-does": `${name} ${label}` };
    return element("button", { ...attributes, click: () => home.post("terms", { [name]: value }) }, label);
  });
  return element("div", { class: "options", "data-count": all.length, "data-steps": !chosen }, ...all);
}
