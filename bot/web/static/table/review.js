// A finished round, move by move with both hands open, and what the coach makes of each of the player's decisions.
// A mistake comes first as a question: its answer and the opponent's hand wait until the player asks.

import { haptic } from "../bridge.js";
import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { flag, moveBars } from "./bars.js";
import { Steps } from "./steps.js";

export class Review extends Steps {
  #table;
  #review;
  /** The places of the remarks whose answers have been asked for. */
  #answered = new Set();
  /** The place that the summing-up has named, which makes no sense with a hand face down. */
  #turningPoint = -1;
  hasFlags = true;

  constructor(table, review) {
    super(table, review.steps);
    this.#table = table;
    this.#review = review;
    this.root.classList.add("coached");
    this.flagPlaces(this.#stops);
  }

  /** At the match's turning point, which lies in this turn, or else at the first remark. */
  start(turn) {
    const { index, scores } = this.#review;
    this.#table.header.show({ scores, caption: t("Review of round {number}", { number: index + 1 }) });
    const isAsked = (place) => turn === undefined || this.steps[place + 1].turn === turn;
    const remarked = this.#stops.find((place) => this.steps[place].remark && isAsked(place));
    if (turn !== undefined && remarked === undefined)
      this.#turningPoint = this.steps.findIndex((step) => step.turn === turn);
    this.go(remarked ?? Math.max(this.#turningPoint, 0));
    this.slider.focus();
  }

  uncover() {
    this.#answered.add(this.place);
    this.go(this.place);
  }

  describe() {
    const step = this.steps[this.place];
    const { turn, remark } = step;
    const told = this.#isFaceDown ? step.told_face_down : step.told;
    this.slider.setAttribute("aria-valuetext", told);
    // A decision's title has its own number.
    const heading = turn && !step.decision ? t("Turn {turn}: {told}", { turn, told }) : told;
    // The last step tells the round's result, which is no one's turn.
    const isLast = this.place === this.steps.length - 1;
    const verdict = this.place === 0 && !remark ? this.#review.verdict : "";
    this.say(isLast ? told : heading, verdict, Boolean(remark), this.#judgement());
    const leave = { key: "leave", title: t("Close"), run: () => this.#table.moveOn() };
    this.actions.show([leave, ...(this.#question ? this.#waysToAnswer() : [this.#wayToNextRemark()])]);
    haptic("selection");
  }

  knownCards() {
    return this.#isFaceDown ? this.steps[this.place].known : undefined;
  }

  mark(spotOf) {
    const { remark } = this.steps[this.place];
    if (!remark) return;
    flag(spotOf(remark.played), remark.played, false);
    if (!this.#question) flag(spotOf(remark.better), remark.better, true);
  }

  #judgement() {
    const { remark, decision } = this.steps[this.place];
    if (!decision) return null;
    const line = (words, kind) => words && element("p", { class: kind }, ...withCards(words));
    const parts = this.#question
      ? [line(remark.question)]
      : [
          line(remark?.heading, "better"),
          moveBars(decision.choices),
          line(remark?.reason ?? decision.praise),
        ];
    return element("div", { class: "decision" }, line(decision.title, "title"), ...parts);
  }

  #waysToAnswer() {
    const { practice } = this.#question;
    const run = () => this.#table.link.go(practice);
    return [
      practice && { key: "try", title: t("Find a better move"), tone: "gold", run },
      // It turns into the way to the next remark, and so keeps the focus.
      { key: "remark", title: t("Show the answer"), run: () => this.uncover() },
    ];
  }

  #wayToNextRemark() {
    const { place } = this;
    const next = this.#stops.find((at) => at > place) ?? this.#stops.find((at) => at !== place);
    if (next === undefined) return null;
    const toRemark = next > place ? t("Next remark") : t("First remark");
    const title = this.steps[next].remark ? toRemark : t("To a fine move");
    return { key: "remark", title, tone: "gold wide", run: () => this.go(next) };
  }

  /** This step's remark, while its answer is withheld. */
  get #question() {
    return this.#answered.has(this.place) ? null : this.steps[this.place].remark;
  }

  /** The opponent's hand is hidden on the whole way to an open question, except where it is asked for. */
  get #isFaceDown() {
    const isOpen = ({ remark }, place) => remark && place >= this.place && !this.#answered.has(place);
    const isShown = this.#answered.has(this.place) || (this.place === this.#turningPoint && !this.#question);
    return !isShown && this.steps.some(isOpen);
  }

  /** The places of the steps that have a remark or praise. */
  get #stops() {
    return this.#review.steps.flatMap(({ remark, decision }, place) =>
      remark || decision?.praise ? [place] : [],
    );
  }
}
