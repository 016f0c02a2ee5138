// @ts-check
// A puzzle's verdict, above the cards that it speaks of. Its other side tells what really happened.

import { haptic } from "../bridge.js";
import { withCards } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element } from "../dom.js";
import { flag, moveBars } from "../table/bars.js";
import { Actions } from "../table/controls.js";
import { pileSpots, stockSpots } from "../table/piles.js";
import { OpenHand } from "../table/showdown.js";
import { sound } from "../table/sounds.js";
import { t } from "../texts.js";

/** @import { Hand, Table } from "../table/steps.js" */

/**
 * @typedef {object} Verdict
 * @property {boolean} is_right
 * @property {string} move The player's.
 * @property {string} best
 * @property {string} headline
 * @property {string} why
 * @property {Parameters<typeof moveBars>[0]} choices
 * @property {string} footnote The theme, and when a missed puzzle comes back.
 * @property {Hand} opponent Their hand at that moment.
 * @property {string[]} happened
 * @property {string[] | null} closing The day's result, if this puzzle ends the set.
 */

export class VerdictScreen {
  #table;
  #verdict;
  #onward;
  #mine;
  #theirs;
  #stock = element("div", { class: "slot" });
  #pile = element("div", { class: "slot" });
  #known;
  #words = element("div", { class: "ruling", tabindex: 0 });
  #actions = new Actions();
  /** Whether it shows what really happened. */
  #isTurned = false;

  /**
   * @param {Table} table
   * @param {Verdict} verdict
   * @param {string[]} facts
   * @param {{title: string, run: () => void}} onward
   */
  constructor(table, verdict, facts, onward) {
    this.#table = table;
    this.#verdict = verdict;
    this.#onward = onward;
    const { names, seat } = table.state;
    this.#mine = new OpenHand(table.sprites, names[seat]);
    this.#theirs = new OpenHand(table.sprites, names[1 - seat]);
    const told = element("div", { class: "facts", tabindex: 0 }, ...facts.map((fact) => line("p", fact)));
    this.#known = element("div", { class: "known-cards" }, this.#stock, this.#pile, told);
    const bar = element("footer", {}, this.#actions.root);
    const parts = [this.#theirs.root, this.#known, this.#words, this.#mine.root, bar];
    this.root = element("section", { class: "verdict" }, ...parts);
  }

  start() {
    const { is_right, headline, why, choices, footnote, happened } = this.#verdict;
    const isTurned = this.#isTurned;
    const heading = line("h2", isTurned ? t("What really happened") : headline, { tabindex: -1 });
    const parts = isTurned
      ? happened.map((words) => line("p", words))
      : [line("p", why), moveBars(choices), line("small", footnote)];
    this.#words.replaceChildren(heading, ...parts);
    this.#words.scrollTop = 0;
    this.#words.dataset.mark = isTurned ? "" : is_right ? "right" : "wrong";
    this.#theirs.root.hidden = !isTurned;
    this.#known.hidden = isTurned;
    const turn = () => {
      this.#isTurned = !isTurned;
      this.start();
    };
    this.#actions.show([
      { key: "turn", title: isTurned ? t("The verdict") : t("How it went"), run: turn },
      { key: "onward", tone: "gold", ...this.#onward },
    ]);
    this.draw();
    heading.focus();
  }

  /** For an answer that has just been given. */
  greet() {
    haptic(this.#verdict.is_right ? "success" : "warning");
    if (this.#verdict.is_right) sound("won");
  }

  /** A screen without this would be taken to cover a turn that waits. */
  show() {}

  draw() {
    const { sprites, state } = this.#table;
    const { is_right, move, best, opponent } = this.#verdict;
    const mine = this.#mine.show(state.round.hand, {
      capacity: 11,
      hasBadges: true,
      isMidTurn: Boolean(state.round.new_card),
    });
    for (const { card, marks } of mine) marks.push(card === state.round.new_card && "new");
    if (this.#isTurned) {
      sprites.place([...this.#theirs.show(opponent, { capacity: 11 }), ...mine]);
      return;
    }
    const room = sprites.boxOf(this.#known);
    this.#known.style.setProperty("--pile", `${Math.min((room.height - 14) / ASPECT, room.width * 0.13)}px`);
    const stock = stockSpots(state.round.stock, sprites.boxOf(this.#stock));
    const pile = pileSpots(state.round, sprites.boxOf(this.#pile));
    for (const flagged of [move, best]) {
      const spot =
        { draw: stock.at(-1), take: pile.at(-1) }[flagged] ??
        mine.find(({ card }) => flagged.endsWith(` ${card}`));
      flag(spot, flagged, is_right || flagged === best);
    }
    sprites.place([...stock, ...pile, ...mine]);
  }
}

/**
 * @param {string} tag
 * @param {string} words
 */
function line(tag, words, attributes = {}) {
  return element(tag, attributes, ...withCards(words));
}
