// A finished round, move by move with both hands open, and the coach's remarks where they belong.

import { haptic } from "../bridge.js";
import { withCards } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { Actions, iconButton } from "./controls.js";
import { centreOf, pileSpots, stockSpots } from "./piles.js";
import { OpenHand, sizeOf } from "./showdown.js";

export class Review {
  #table;
  #review;
  #hands;
  #place = 0;
  #actions = new Actions();
  #stock = element("div", { class: "slot" }, element("span"));
  #pile = element("div", { class: "slot" });
  #words = element("div", { class: "remark", "aria-live": "polite", tabindex: 0 });
  #middle = element("div", { class: "middle" }, this.#stock, this.#pile, this.#words);
  #slider;

  constructor(table, review) {
    this.#table = table;
    this.#review = review;
    const { names, seat } = table.state;
    this.#hands = names.map((name) => new OpenHand(table.sprites, name));
    const last = review.steps.length - 1;
    const input = ({ target }) => this.#go(target.valueAsNumber);
    this.#slider = element("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": t("Move"),
      input,
    });
    const flags = this.#remarks.map((place) => {
      const flag = element("i");
      flag.style.setProperty("--at", place / last);
      return flag;
    });
    const timeline = element(
      "div",
      { class: "timeline" },
      iconButton("previous", t("Previous move"), () => this.#go(this.#place - 1)),
      element("div", {}, ...flags, this.#slider),
      iconButton("next", t("Next move"), () => this.#go(this.#place + 1)),
    );
    const [theirs, mine] = [this.#hands[1 - seat].root, this.#hands[seat].root];
    const bar = element("footer", {}, this.#actions.root);
    this.root = element("section", { class: "review" }, theirs, this.#middle, mine, timeline, bar);
  }

  start(turns) {
    const betweenTurns = this.#review.steps.flatMap(({ new_card }, place) => (new_card ? [] : [place]));
    const caption = t("Review of round {number}", { number: this.#review.index + 1 });
    this.#table.header.show({ scores: this.#table.state.scores, caption });
    this.#go(betweenTurns[turns] ?? betweenTurns.at(-1));
    this.#slider.focus();
  }

  key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") this.#table.moveOn();
    else if (by && event.target !== this.#slider) this.#go(this.#place + by);
  }

  draw() {
    const { sprites } = this.#table;
    const { steps } = this.#review;
    const { hands, stock, pile, new_card, laid_off, remark } = steps[this.#place];
    const middle = sprites.boxOf(this.#middle);
    this.#middle.style.setProperty(
      "--pile",
      `${Math.min((middle.height - 30) / ASPECT, middle.width * 0.14, 84)}px`,
    );
    const capacity = Math.max(11, ...hands.map(sizeOf));
    const stockBox = sprites.boxOf(this.#stock);
    const stocked = stockSpots(stock, stockBox);
    const piled = pileSpots({ pile }, sprites.boxOf(this.#pile));
    const held = hands.flatMap((hand, seat) => this.#hands[seat].show(hand, { capacity }));
    for (const { card, marks } of held)
      marks.push(card === new_card && "new", laid_off.includes(card) && "laid-off");
    const spotOf = (move) =>
      ({ draw: stocked.at(-1), take: piled.at(-1) })[move] ??
      held.find(({ card }) => move.endsWith(` ${card}`));
    if (remark) {
      const [played, better] = [spotOf(remark.played), spotOf(remark.better)];
      flag(played, "faulted", "✕");
      flag(better, "advised", "✓");
    }
    sprites.place([...stocked, ...held, ...piled], (spot) =>
      held.includes(spot) ? centreOf(stockBox) : null,
    );
  }

  /** The places of the steps that have one. */
  get #remarks() {
    return this.#review.steps.flatMap(({ remark }, place) => (remark ? [place] : []));
  }

  #go(place) {
    const { steps, verdict } = this.#review;
    if (!steps[place]) return;
    this.#place = place;
    const { told, remark, stock } = steps[place];
    const line = (words, tone) => words && element("p", { class: tone }, ...withCards(words));
    const lines = remark
      ? [line(remark.heading, "better"), line(remark.words)]
      : [line(told, "told"), place === 0 && line(verdict)];
    this.#words.replaceChildren(...lines.filter(Boolean));
    this.#words.scrollTop = 0;
    this.#words.classList.toggle("faulted", Boolean(remark));
    this.#stock.firstChild.textContent = stock;
    this.#slider.value = place;
    this.#slider.setAttribute("aria-valuetext", told);
    const next = this.#remarks.find((at) => at > place) ?? this.#remarks.find((at) => at !== place);
    this.#actions.show([
      { key: "leave", title: t("Close"), run: () => this.#table.moveOn() },
      next !== undefined && {
        key: "remark",
        title: next > place ? t("Next remark") : t("First remark"),
        tone: "gold wide",
        run: () => this.#go(next),
      },
    ]);
    haptic("selection");
    this.draw();
  }
}

/** Of two flags on one card the later shows. A pass has no card to flag. */
function flag(spot, mark, badge) {
  if (spot) Object.assign(spot, { badge, marks: [...spot.marks.filter((one) => one !== "faulted"), mark] });
}
