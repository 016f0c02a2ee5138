// Words that come and go over the top of the felt, and those that only a screen reader gets.

import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { moveBars } from "./bars.js";
import { actionButton } from "./controls.js";

const TOAST_MS = 3500;
const LINES_KEPT = 4;

export function note(words, actions = [], attributes = {}, choices = []) {
  const buttons = actions.length > 0 && element("div", { class: "actions" }, ...actions.map(actionButton));
  const text = element("p", {}, ...withCards(words.replaceAll("\n\n", "\n")));
  const bars = choices.length > 0 && moveBars(choices);
  return element("div", { class: "note", "data-does": words, ...attributes }, text, bars, buttons);
}

export class Notes {
  #notes = element("div", { class: "notes", "aria-live": "polite" });
  #spoken = element("div", { class: "sr-only", role: "log", "aria-live": "polite" });
  root = element("div", {}, this.#notes, this.#spoken);
  #shown = new Map();

  /** One note of a kind is up at a time. With no words, it is taken down. */
  set(kind, words, actions = []) {
    const old = this.#shown.get(kind);
    if (old?.words === words) return;
    old?.node.remove();
    this.#shown.delete(kind);
    if (!words) return;
    const node = note(words, actions, {
      class: `note ${kind}`,
      click: () => actions.length || this.set(kind),
    });
    this.#shown.set(kind, { words, node });
    this.#notes.append(node);
  }

  toast(words) {
    this.set("toast", words);
    const shown = this.#shown.get("toast");
    setTimeout(() => this.#shown.get("toast") === shown && this.set("toast"), TOAST_MS);
  }

  clear() {
    for (const kind of [...this.#shown.keys()]) this.set(kind);
  }

  announce(...parts) {
    this.#spoken.append(element("p", {}, parts.filter(Boolean).join(". ")));
    if (this.#spoken.children.length > LINES_KEPT) this.#spoken.firstChild.remove();
  }
}
