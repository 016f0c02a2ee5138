// What surrounds the moves: the tools beside the piles, the opponent's reaction, the lesson, and a proposal to stop.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { iconButton } from "./controls.js";
import { Memory } from "./memory.js";
import { openReactions } from "./menu.js";
import { note } from "./notes.js";

export class Asides {
  reaction = element("span", { class: "reaction" });
  /** The way to the first hand, for a newcomer. */
  lesson;
  truce = element("div", { class: "truce", "aria-live": "polite" });
  #table;
  #recall;
  #sort;
  #react;
  #hint;
  #truce;

  constructor(table, { sort, hint }) {
    this.#table = table;
    this.memory = new Memory(table.sheets);
    this.#recall = iconButton("memory", t("Cards seen"), () => this.memory.open());
    this.#sort = iconButton("sort", t("Sort the hand"), sort);
    this.#react = iconButton("react", t("Reaction"), () => openReactions(table));
    this.#hint = iconButton("hint", t("Hint"), hint);
    const learn = () => table.learn();
    this.lesson = element("button", { class: "learn", hidden: true, click: learn }, t("How to play"));
    this.left = element("div", { class: "tools" }, this.#recall, this.#sort);
    this.right = element("div", { class: "tools" }, this.#react, this.#hint);
  }

  show({ truce, reaction, reactions, hints, by_memory, names, seat, lesson }) {
    const { notes } = this.#table;
    this.#recall.hidden = by_memory;
    this.#react.hidden = Boolean(lesson) || !reactions.length;
    this.#hint.hidden = Boolean(lesson) || !hints;
    if (reaction && reaction !== this.reaction.textContent) notes.announce(`${names[1 - seat]}: ${reaction}`);
    this.reaction.textContent = reaction;
    if (truce?.words === this.#truce) return;
    this.#truce = truce?.words;
    const answer = (title, action) => ({ title, run: () => this.#table.post("truce", { action }) });
    const answers = [answer(t("🤝 Agree"), "agree"), answer(t("Keep playing"), "decline")];
    this.truce.replaceChildren(...(truce ? [note(truce.words, truce.is_mine ? [] : answers)] : []));
  }

  light({ canSort, canHint }) {
    this.#sort.classList.toggle("lit", canSort);
    this.#hint.toggleAttribute("data-off", !canHint);
  }
}
