// @ts-check
// A finished round with both hands open, to step through. The review and the replay add what is said of each step.

import { withCards } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { Actions, iconButton } from "./controls.js";
import { centreOf, pileSpots, stockSpots } from "./piles.js";
import { OpenHand, sizeOf } from "./showdown.js";

/** @typedef {ReturnType<typeof import("./table.js").openTable>} Table */
/** @typedef {{melds: string[][], loose: string[], deadwood: number}} Hand */
/**
 * @typedef {object} Step
 * @property {Hand[]} hands By seat.
 * @property {number} stock
 * @property {string[]} pile Top last.
 * @property {string | null} new_card The card that has just been picked up.
 * @property {string[]} laid_off
 * @property {string} told What has just happened.
 */

export class Steps {
  place = 0;
  /** Whether `mark` puts flags on the reader's cards, which need room above them. */
  hasFlags = false;
  actions = new Actions();
  #table;
  /** @type {OpenHand[]} */
  #hands;
  #stock = element("div", { class: "slot" }, element("span"));
  #pile = element("div", { class: "slot" });
  #words = element("div", { class: "remark", "aria-live": "polite", tabindex: 0 });
  #middle = element("div", { class: "middle" }, this.#stock, this.#pile, this.#words);

  /**
   * @param {Table} table
   * @param {Step[]} steps
   */
  constructor(table, steps) {
    this.#table = table;
    this.steps = steps;
    const { names, seat } = table.state;
    this.#hands = names.map((/** @type {string} */ name) => new OpenHand(table.sprites, name));
    const input = () => this.turnTo(this.slider.valueAsNumber);
    /** @type {HTMLInputElement} */
    this.slider = element("input", { type: "range", min: 0, "aria-label": t("Move"), input });
    const timeline = element(
      "div",
      { class: "timeline" },
      iconButton("previous", t("Previous move"), () => this.turnTo(this.place - 1)),
      element("div", {}, this.slider),
      iconButton("next", t("Next move"), () => this.turnTo(this.place + 1)),
    );
    const [theirs, mine] = [this.#hands[1 - seat].root, this.#hands[seat].root];
    const bar = element("footer", {}, this.actions.root);
    this.root = element("section", { class: "review" }, theirs, this.#middle, mine, timeline, bar);
  }

  /** Say what there is to say of the step that has come, and offer its buttons. */
  describe() {}

  /** @param {(move: string) => object | undefined} _spotOf Gives the spot of a move's card, to mark it. */
  mark(_spotOf) {}

  /** @returns {string[] | undefined} If the opponent's hand is to lie face down, those of its cards that show. */
  knownCards() {
    return undefined;
  }

  /** @param {number} place Where the reader asks to go, which may be past either end. */
  turnTo(place) {
    if (this.steps[place]) this.go(place);
  }

  /** @param {number} place */
  go(place) {
    this.place = place;
    const { told, stock } = this.steps[place];
    this.#stock.firstChild.textContent = stock;
    Object.assign(this.slider, { max: this.steps.length - 1, value: place });
    this.slider.setAttribute("aria-valuetext", told);
    this.describe();
    this.draw();
  }

  /**
   * @param {string} heading
   * @param {string} words
   * @param {HTMLElement | null} [more]
   */
  say(heading, words, isFault = false, more = null) {
    const lines = [
      heading && element("p", { class: "told" }, ...withCards(heading)),
      words && element("p", {}, ...withCards(words)),
      more,
    ];
    this.#words.replaceChildren(...lines.filter(Boolean));
    this.#words.scrollTop = 0;
    this.#words.classList.toggle("faulted", isFault);
  }

  /** @param {number[]} places Those to point at on the slider. */
  flagPlaces(places) {
    for (const place of places) {
      const flag = element("i");
      flag.style.setProperty("--at", place / (this.steps.length - 1));
      this.slider.before(flag);
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") this.#table.moveOn();
    else if (by && event.target !== this.slider) this.turnTo(this.place + by);
  }

  draw() {
    const { sprites } = this.#table;
    const { hands, stock, pile, new_card, laid_off } = this.steps[this.place];
    const middle = sprites.boxOf(this.#middle);
    this.#middle.style.setProperty(
      "--pile",
      `${Math.min((middle.height - 30) / ASPECT, middle.width * 0.14, 84)}px`,
    );
    const capacity = Math.max(11, ...hands.map(sizeOf));
    const stockBox = sprites.boxOf(this.#stock);
    const stocked = stockSpots(stock, stockBox);
    const piled = pileSpots({ pile, buried: 0 }, sprites.boxOf(this.#pile));
    const known = this.knownCards();
    const held = hands.flatMap((hand, seat) => {
      const isOwn = seat === this.#table.state.seat;
      if (known && !isOwn) return this.#hands[seat].hide(hand, known);
      const isMidTurn = new_card !== null && sizeOf(hand) > 10;
      return this.#hands[seat].show(hand, { capacity, isMidTurn, hasBadges: isOwn && this.hasFlags });
    });
    for (const { card, marks } of held)
      marks.push(card === new_card && "new", laid_off.includes(card) && "laid-off");
    this.mark(
      (move) =>
        ({ draw: stocked.at(-1), take: piled.at(-1) })[move] ??
        held.find(({ card }) => move.endsWith(` ${card}`)),
    );
    sprites.place([...stocked, ...held, ...piled], (spot) =>
      held.includes(spot) ? centreOf(stockBox) : null,
    );
  }
}
