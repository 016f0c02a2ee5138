// A finished round, move by move with both hands open, and what the coach makes of each of the player's decisions.
// A mistake comes first as a question: its answer and the opponent's hand wait until the player asks.

import { haptic } from "../bridge.js";
import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { moveBars } from "./bars.js";
import { Steps } from "./steps.js";

export class Review extends Steps {
  #table;
  #review;
  /** The places of the remarks whose answers have been asked for. */
  #answered = new Set();

  constructor(table, review) {
    super(table, review.steps);
    this.#table = table;
    this.#review = review;
    this.root.classList.add("coached");
    this.flagPlaces(this.#stops);
  }

  /** After so many turns, or at a remark on the last of them. With no number, at the first remark of all. */
  start(turns) {
    const betweenTurns = this.#review.steps.flatMap(({ new_card }, place) => (new_card ? [] : [place]));
    const caption = t("Review of round {number}", { number: this.#review.index + 1 });
    this.#table.header.show({ scores: this.#table.state.scores, caption });
    const isAsked = (place) => turns === undefined || this.steps[place + 1].turn === turns;
    const remarked = this.#stops.find((place) => this.steps[place].remark && isAsked(place));
    this.go(remarked ?? betweenTurns[turns ?? 0] ?? betweenTurns.at(-1));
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
    const heading = turn ? t("Turn {turn}: {told}", { turn, told }) : told;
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
    flag(spotOf(remark.played), "faulted", "✕");
    if (!this.#question) flag(spotOf(remark.better), "advised", "✓");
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

  /** The opponent's hand is hidden on the whole way to an open question, except beside an answer. */
  get #isFaceDown() {
    const isOpen = ({ remark }, place) => remark && place >= this.place && !this.#answered.has(place);
    return !this.#answered.has(this.place) && this.steps.some(isOpen);
  }

  /** The places of the steps that have a remark or praise. */
  get #stops() {
    return this.#review.steps.flatMap(({ remark, decision }, place) =>
      remark || decision?.praise ? [place] : [],
    );
  }
}

/** Of two flags on one card the later shows. A pass has no card to flag. */
function flag(spot, mark, badge) {
  if (spot) Object.assign(spot, { badge, marks: [...spot.marks.filter((one) => one !== "faulted"), mark] });
}
