// @ts-check
// A finished match, move by move with both hands open. It plays by itself until the reader takes over.

import { element } from "../dom.js";
import { actionButton } from "../table/controls.js";
import { Steps } from "../table/steps.js";
import { Pauses } from "../table/timing.js";
import { t } from "../texts.js";

/** @import { Hand, Step, Table } from "../table/steps.js" */
/**
 * @typedef {object} Frame
 * @property {string | null} action
 * @property {string | null} card
 * @property {string} words
 * @property {number} stock
 * @property {string | null} upcard
 * @property {number} pile_size
 * @property {Hand[]} hands
 */
/** @typedef {{summary: string, sums: string, settled: Hand[], laid_off: string[], scores: number[]}} Ending */
/** @typedef {{index: number, rounds: number, scores: number[], frames: Frame[], reveal: Ending | null}} Round */

const MOVE_MS = 1300;
/** For the deal, and for the count. */
const LOOK_MS = 4000;

/** @param {Table} table */
export async function openReplay(table) {
  const round = await table.attempt(table.link.get("replay/0"));
  if (round && table.root.isConnected) table.put(new Replay(table, round)).start();
}

class Replay extends Steps {
  isReplay = true;
  #table;
  #round;
  #pauses = new Pauses();
  #isPlaying = true;
  /** Counts what the reader has asked for, so that a round which is slow to come doesn't undo something later. */
  #asked = 0;

  /**
   * @param {Table} table
   * @param {Round} round
   */
  constructor(table, round) {
    super(table, stepsOf(round));
    this.#table = table;
    this.#round = round;
    this.root.classList.add("replay");
  }

  start() {
    this.go(0);
    this.slider.focus();
  }

  close() {
    this.#stop();
  }

  /** @param {number} place */
  turnTo(place) {
    this.#stop();
    this.#reach(place);
  }

  describe() {
    const { index, scores, reveal } = this.#round;
    const ending = this.place === this.steps.length - 1 ? reveal : null;
    this.#table.header.showRound(index, ending?.scores ?? scores);
    this.say(this.steps[this.place].told, ending?.sums ?? "");
    this.#isPlaying &&= !this.#isAtEnd;
    this.#offer();
    this.#pauses.cancel();
    if (this.#isPlaying)
      this.#pauses.wait(ending || !this.place ? LOOK_MS : MOVE_MS).then(() => this.#reach(this.place + 1));
  }

  /** An unfinished last round has hands to show only where the decks' key is public. */
  get #rounds() {
    const { end, sheet } = this.#table.state;
    return end.verify ? this.#round.rounds : sheet.length;
  }

  get #isAtEnd() {
    return this.#round.index === this.#rounds - 1 && this.place === this.steps.length - 1;
  }

  #offer() {
    const idle = this.#isAtEnd ? t("↺ From the start") : t("▶ Play on");
    this.actions.show([
      { key: "leave", title: t("Close"), run: () => this.#table.moveOn() },
      this.#rounds > 1 && { key: "rounds", title: t("Rounds"), run: () => this.#listRounds() },
      { key: "play", title: this.#isPlaying ? t("Pause") : idle, tone: "gold", run: () => this.#toggle() },
    ]);
  }

  #toggle() {
    if (this.#isPlaying) return this.#stop();
    this.#isPlaying = true;
    return this.#isAtEnd ? this.#open(0, 0) : this.#reach(this.place + 1);
  }

  #stop() {
    this.#asked++;
    this.#isPlaying = false;
    this.#pauses.cancel();
    this.#offer();
  }

  /** @param {number} place One that is past an end leads to the round beside this one. */
  #reach(place) {
    const { index } = this.#round;
    if (this.steps[place]) this.go(place);
    else if (place < 0 && index > 0) this.#open(index - 1, -1);
    else if (place > 0 && !this.#isAtEnd) this.#open(index + 1, 0);
  }

  /**
   * @param {number} index
   * @param {0 | -1} place Its first step or its last.
   */
  async #open(index, place) {
    const asked = ++this.#asked;
    const round = await this.#table.attempt(this.#table.link.get(`replay/${index}`));
    if (asked !== this.#asked) return;
    if (!round) return this.#stop();
    [this.#round, this.steps] = [round, stepsOf(round)];
    this.go(place && this.steps.length - 1);
  }

  #listRounds() {
    this.#stop();
    const { sheets, state } = this.#table;
    const buttons = Array.from({ length: this.#rounds }, (_, index) =>
      actionButton({
        title: t("Round {number}", { number: index + 1 }),
        detail:
          state.sheet[index] &&
          `${state.sheet[index].outcome} · ${state.end.running_scores[index + 1].join(" : ")}`,
        tone: index === this.#round.index ? "accent" : "",
        run: () => {
          sheets.close();
          this.#open(index, 0);
        },
      }),
    );
    sheets.open(t("Rounds"), element("div", { class: "rounds" }, ...buttons));
  }
}

/**
 * A step for each move, and one more for the count.
 * @param {Round} round
 * @returns {Step[]}
 */
function stepsOf({ frames, reveal }) {
  /** @type {string[]} */
  let pile = [];
  const steps = frames.map(({ action, card, words, stock, upcard, pile_size, hands }) => {
    pile = upcard ? [...pile.slice(0, pile_size - 1), upcard] : pile.slice(0, pile_size);
    const new_card = action === "take" || action === "draw" ? card : null;
    return { hands, stock, pile, new_card, laid_off: [], told: words };
  });
  if (!reveal) return steps;
  const { settled, laid_off, summary } = reveal;
  return [...steps, { ...steps[steps.length - 1], hands: settled, new_card: null, laid_off, told: summary }];
}
