// @ts-check
// The first hand: a prepared round on the real table, which takes this for its link to a match.

import { Refusal, request } from "../api.js";
import { pauseAfter, sleep } from "../backoff.js";
import { showOnline } from "../banner.js";
import { haptic } from "../bridge.js";
import { Connection } from "../connection.js";
import { element } from "../dom.js";
import { actionButton } from "../table/controls.js";
import { Play } from "../table/play.js";
import { openTable } from "../table/table.js";
import { t } from "../texts.js";

/** @import { Call } from "../calls.js" */
/** @import { App } from "../home/home.js" */

/**
 * @typedef {object} Script
 * @property {{lesson: {move: string | null, correction: string | null}}[]} tables One for each step.
 * @property {object} reveal
 * @property {string | null} waiting The place of the match or the invitation that waits meanwhile.
 */

/**
 * @param {HTMLElement} root
 * @param {string} matchId The match or the invitation that waits meanwhile, if any.
 * @param {App} app
 */
export function openLesson(root, matchId, app) {
  return new Lesson(root, matchId, app);
}

class Lesson {
  id = "lesson";
  #matchId;
  #app;
  #table;
  #connection;
  /** @type {Script | null} */
  #script = null;
  #step = 0;
  #isClosed = false;
  /** A second tap, or a second try, begins no second match. */
  #key = String(Math.random());

  /**
   * @param {HTMLElement} root
   * @param {string} matchId
   * @param {App} app
   */
  constructor(root, matchId, app) {
    this.calls = app.calls;
    this.#matchId = matchId;
    this.#app = app;
    this.#table = openTable(root, this, { Play });
    // No clock stops for a lesson, so the real matches' calls show over it.
    this.#connection = new Connection(null, {
      calls: (/** @type {{calls: Call[], now: number}} */ message) => this.calls.hear(message),
      online: showOnline,
      refused: (/** @type {string} */ code, /** @type {string} */ message) => app.refused(code, message),
    });
    this.#load();
  }

  back() {
    return this.#table.back() || (this.#matchId !== "" && this.#goToWhatWaits());
  }

  close() {
    this.#isClosed = true;
    this.#connection.close();
    this.#table.close();
  }

  /**
   * Resolves to whether it was played. The table takes any other move back.
   * @param {{move: string}} made
   */
  async move({ move }) {
    const lesson = this.#script?.tables[this.#step].lesson;
    if (move !== lesson?.move) {
      haptic("warning");
      this.#table.notes.toast(lesson?.correction);
      return false;
    }
    this.#table.notes.clear();
    this.#table.show(this.#script?.tables[++this.#step]);
    return true;
  }

  /** The round's end is all that a lesson's table asks for. */
  async get() {
    return this.#script?.reveal;
  }

  /** @param {string} place */
  go(place) {
    this.#app.go(place);
  }

  leave() {
    if (this.#goToWhatWaits()) return;
    const ways = [
      { title: t("🤖 With the computer"), tone: "accent", run: () => this.#begin("easy", "match") },
      { title: t("👥 With a friend"), run: () => this.#begin("friend", "invitation") },
      { title: t("📜 Rules"), run: () => this.go("rules") },
    ];
    const buttons = element("div", { class: "actions lesson-ways" }, ...ways.map(actionButton));
    const offer = element("p", {}, t("Ready? Try the computer first, or invite a friend."));
    this.#table.sheets.open(t("Now for a real game"), offer, buttons);
  }

  /** The page of an invitation that has been accepted meanwhile goes on to its match by itself. */
  #goToWhatWaits() {
    const place = this.#script?.waiting;
    if (place) this.go(place);
    return Boolean(place);
  }

  /**
   * @param {string} opponent
   * @param {string} screen The one that shows what is begun.
   */
  async #begin(opponent, screen) {
    const begun = await this.#table.attempt(request("matches", { opponent, key: opponent + this.#key }));
    if (this.#isClosed) return;
    if (begun) this.go(`${screen}/${begun.id}`);
    else this.#table.sheets.close(); // it lies over the reason
  }

  async #load() {
    const path = `lesson?${new URLSearchParams({ match: this.#matchId })}`;
    for (let failures = 0; !this.#isClosed; failures++) {
      const answer = await request(path).catch((refusal) => refusal);
      if (this.#isClosed) return;
      const isPassing = answer instanceof Refusal && answer.isPassing;
      showOnline(!isPassing);
      if (isPassing) await sleep(pauseAfter(failures));
      else if (answer instanceof Refusal) return this.#app.refused(answer.code, answer.message);
      else {
        this.#script = answer;
        return this.#table.show(answer.tables[this.#step]);
      }
    }
  }
}
