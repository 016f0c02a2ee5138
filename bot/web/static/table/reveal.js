// The end of a round, in steps: both hands turn up, the layoffs move, the deadwood is counted, the points go on.

import { haptic } from "../bridge.js";
import { label, withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { Actions } from "./controls.js";
import { OpenHand, sizeOf } from "./showdown.js";
import { sound } from "./sounds.js";
import { Pauses, prefersStillness } from "./timing.js";

const TURN_UP_MS = 400;
const LOOK_MS = 750;
const COUNT_MS = 150;
const SCORE_MS = 30;
const SCORE_STEPS = 16;

export class Reveal {
  #table;
  #reveal;
  #hands;
  #actions = new Actions();
  #pauses = new Pauses();
  #outcome;
  #coach = element("p", { class: "coach", role: "status", hidden: true });
  #isLaidOff = false;
  /** The cards whose value has been counted so far. */
  #counted = [];
  #isScored = false;

  /** A replay is one that the player has asked to see again. It comes whole, and in silence. */
  constructor(table, reveal, isReplay = false) {
    this.isReplay = isReplay;
    this.#table = table;
    this.#reveal = reveal;
    const { names, seat } = table.state;
    const { title, summary, sums, winner, points } = reveal;
    this.#hands = names.map((name) => new OpenHand(table.sprites, name));
    const gain =
      winner !== null &&
      element(
        "p",
        { class: "gain" },
        element("bdi", {}, names[winner]),
        " ",
        element("b", {}, `+${points[winner]}`),
      );
    const heading = element("h2", { tabindex: -1 }, winner === null ? summary : title);
    const tone = winner === null ? "" : table.viewOnly || winner === seat ? "won" : "lost";
    this.#outcome = element(
      "div",
      { class: `outcome ${tone}` },
      heading,
      gain,
      sums && element("p", { class: "sums" }, sums),
    );
    const [theirs, mine] = [this.#hands[1 - seat].root, this.#hands[seat].root];
    const bar = element("footer", {}, this.#actions.root);
    this.root = element(
      "section",
      { class: "reveal", "data-does": `skip ${reveal.index}` },
      theirs,
      this.#outcome,
      mine,
      this.#coach,
      bar,
    );
  }

  async start() {
    const { scores_before, scores, laid_off, values, summary, sums, winner } = this.#reveal;
    this.offer();
    this.#showScores(scores_before);
    this.#outcome.firstChild.focus();
    this.#table.notes.announce(summary, sums);
    if (!this.isReplay) {
      const isWon = !this.#table.viewOnly && winner === this.#table.state.seat;
      haptic(isWon ? "success" : "medium");
      sound(isWon ? "won" : "ended");
    }
    if (this.isReplay || prefersStillness()) {
      this.#finish();
      return;
    }
    this.draw();
    this.root.addEventListener("click", () => this.#finish());
    await this.#pauses.wait(TURN_UP_MS + LOOK_MS);
    this.#isLaidOff = true;
    this.draw();
    if (laid_off.length) await this.#pauses.wait(LOOK_MS);
    for (const card of Object.keys(values)) {
      this.#counted.push(card);
      this.draw();
      await this.#pauses.wait(COUNT_MS);
    }
    this.#isScored = true;
    this.draw();
    for (let step = 1; step <= SCORE_STEPS; step++) {
      await this.#pauses.wait(SCORE_MS);
      this.#showScores(
        scores_before.map((from, seat) => Math.round(from + ((scores[seat] - from) * step) / SCORE_STEPS)),
      );
    }
  }

  draw() {
    const { shown, settled, laid_off, values, closer, winner } = this.#reveal;
    const { sprites, state } = this.#table;
    this.#outcome.classList.toggle("scored", this.#isScored);
    const capacity = Math.max(...[...shown, ...settled].map(sizeOf));
    const spots = (this.#isLaidOff ? settled : shown).flatMap((hand, seat) => {
      const counted = hand.loose.filter((card) => this.#counted.includes(card));
      const deadwood = this.#isLaidOff ? counted.reduce((sum, card) => sum + values[card], 0) : "…";
      const aside =
        seat === closer
          ? this.#closing
          : this.#isLaidOff &&
            laid_off.length &&
            t("lays off {cards}", { cards: laid_off.map(label).join(" ") });
      const isWinner = this.#isScored && seat === winner;
      return this.#hands[seat].show(hand, {
        capacity,
        deadwood,
        isWinner,
        aside: withCards(aside || ""),
        hasBadges: true,
      });
    });
    for (const spot of spots) {
      if (laid_off.includes(spot.card)) spot.marks.push("laid-off");
      if (this.#counted.includes(spot.card)) spot.badge = values[spot.card];
    }
    const theirs = shown[1 - state.seat];
    const hidden = [...theirs.melds.flat(), ...theirs.loose];
    sprites.place(
      spots,
      (spot) => sprites.spotOf(`theirs ${hidden.indexOf(spot.card)}`) ?? { ...spot, card: null },
    );
  }

  close() {
    this.#pauses.cancel();
  }

  get #closing() {
    const { discard, last_turn, winner } = this.#reveal;
    const taken = last_turn?.their_turn.taken;
    const words = [
      taken && t("takes {card}", { card: label(taken) }),
      discard && t("discards {card}", { card: label(discard) }),
    ];
    const told = words.filter(Boolean).join(", ");
    return told && winner !== null ? `✊ ${told}` : told;
  }

  /** A tap skips the rest. */
  #finish() {
    if (!this.root.isConnected) return;
    this.#pauses.cancel();
    [this.#isLaidOff, this.#isScored, this.#counted] = [true, true, Object.keys(this.#reveal.values)];
    this.#showScores(this.#reveal.scores);
    this.draw();
  }

  #showScores(scores) {
    this.#table.header.showRound(this.#reveal.index, scores);
  }

  /** Whether this round ended the match. */
  get isLast() {
    const { end, sheet } = this.#table.state;
    return Boolean(end?.is_played_out) && this.#reveal.index === sheet.length - 1;
  }

  markSeen() {
    if (!this.isReplay) this.#table.saved.set({ revealed: this.#reveal.index + 1 });
  }

  /** The match goes on meanwhile, and so may the player's clock. */
  offer() {
    const [table, { index }] = [this.#table, this.#reveal];
    const go = (onward) => () => {
      this.markSeen();
      onward();
    };
    const { end, deadline, legal_moves, lesson } = table.state;
    if (lesson) {
      this.#coach.hidden = false;
      this.#coach.replaceChildren(element("span", {}, ...withCards(lesson.words)));
      this.#actions.show([{ key: "on", title: lesson.onward, tone: "gold", run: () => table.link.leave() }]);
      return;
    }
    const title = this.isReplay ? t("Close") : end ? t("To the result") : t("Next round");
    const detail = deadline && legal_moves.length > 0 && t("your turn: the clock is running");
    this.#actions.show([
      table.state.can_review && { key: "review", title: t("Review"), run: go(() => table.review(index)) },
      { key: "on", title, detail, tone: "gold wide", run: go(() => table.moveOn()) },
    ]);
  }
}
