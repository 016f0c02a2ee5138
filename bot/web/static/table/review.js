// A finished round, move by move with both hands open, and the coach's remarks where they belong.

import { haptic } from "../bridge.js";
import { t } from "../texts.js";
import { Steps } from "./steps.js";

export class Review extends Steps {
  #table;
  #review;

  constructor(table, review) {
    super(table, review.steps);
    this.#table = table;
    this.#review = review;
    this.flagPlaces(this.#remarks);
  }

  start(turns) {
    const betweenTurns = this.#review.steps.flatMap(({ new_card }, place) => (new_card ? [] : [place]));
    const caption = t("Review of round {number}", { number: this.#review.index + 1 });
    this.#table.header.show({ scores: this.#table.state.scores, caption });
    this.go(betweenTurns[turns] ?? betweenTurns.at(-1));
    this.slider.focus();
  }

  describe() {
    const { place } = this;
    const { told, remark } = this.steps[place];
    if (remark) this.say(remark.heading, remark.words, true);
    else this.say(told, place === 0 ? this.#review.verdict : "");
    const next = this.#remarks.find((at) => at > place) ?? this.#remarks.find((at) => at !== place);
    this.actions.show([
      { key: "leave", title: t("Close"), run: () => this.#table.moveOn() },
      next !== undefined && {
        key: "remark",
        title: next > place ? t("Next remark") : t("First remark"),
        tone: "gold wide",
        run: () => this.go(next),
      },
    ]);
    haptic("selection");
  }

  mark(spotOf) {
    const { remark } = this.steps[this.place];
    if (!remark) return;
    flag(spotOf(remark.played), "faulted", "✕");
    flag(spotOf(remark.better), "advised", "✓");
  }

  /** The places of the steps that have one. */
  get #remarks() {
    return this.#review.steps.flatMap(({ remark }, place) => (remark ? [place] : []));
  }
}

/** Of two flags on one card the later shows. A pass has no card to flag. */
function flag(spot, mark, badge) {
  if (spot) Object.assign(spot, { badge, marks: [...spot.marks.filter((one) => one !== "faulted"), mark] });
}
