// @ts-check
// Puzzles, one after another. Each is asked on the real table, which takes this for its link to a match.

import { Refusal, request } from "../api.js";
import { pauseAfter, sleep } from "../backoff.js";
import { showLost, showOnline } from "../banner.js";
import { Connection } from "../connection.js";
import { dots } from "../dots.js";
import { answersSent, sendMove } from "../outbox.js";
import { setAddressedPlace } from "../places.js";
import { Play } from "../table/play.js";
import { openTable } from "../table/table.js";
import { t } from "../texts.js";
import { Closing } from "./closing.js";
import { VerdictScreen } from "./verdict.js";

/** @import { Call } from "../calls.js" */
/** @import { App } from "../home/home.js" */
/** @import { Verdict } from "./verdict.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} title
 * @property {(boolean | null)[]} marks The day's set, with null for those to come. Empty if this is not of it.
 * @property {string[]} facts What the opponent has thrown and refused.
 * @property {any} table The position, as a match's table.
 * @property {Verdict | null} verdict
 */

/** A mistake may have to be judged anew. */
const THINKING_MS = 60000;

/**
 * @param {HTMLElement} root
 * @param {string} which Empty, "THEME", "id/ID", or a review's mistake as "MATCH/ROUND/PLACE".
 * @param {App} app
 */
export function openPuzzles(root, which, app) {
  return new Puzzles(root, which, app);
}

class Puzzles {
  id = "puzzle";
  #root;
  #app;
  #connection;
  /** The review's mistake by which the player came, if any. */
  #reviewed = "";
  /** @type {{puzzle: Puzzle, table: ReturnType<typeof openTable>} | null} */
  #shown = null;
  #dots = dots([]);
  #isFetching = false;
  #isClosed = false;

  /**
   * @param {HTMLElement} root
   * @param {string} which
   * @param {App} app
   */
  constructor(root, which, app) {
    this.calls = app.calls;
    this.#root = root;
    this.#app = app;
    // No clock stops for a puzzle, so the real matches' calls show over it.
    this.#connection = new Connection(null, {
      calls: (/** @type {{calls: Call[], now: number}} */ message) => this.calls.hear(message),
      online: showOnline,
      refused: (/** @type {string} */ code, /** @type {string} */ message) => app.refused(code, message),
    });
    const [first, second, place] = which.split("/");
    if (place) {
      this.#reviewed = which;
      this.#fetch("puzzles", { mistake: { match: first, round: Number(second), place: Number(place) } });
    } else if (second) this.#fetch(`puzzles/${encodeURIComponent(second)}`);
    else this.#fetch("puzzles", { theme: first || null });
  }

  back() {
    if (this.#shown?.table.back()) return true;
    const answered = this.#shown?.puzzle.verdict ? "/answered" : "";
    if (this.#reviewed) this.#app.go(`match/${this.#reviewed}${answered}`);
    return Boolean(this.#reviewed);
  }

  close() {
    this.#isClosed = true;
    this.#connection.close();
    this.#shown?.table.close();
  }

  /**
   * Resolves to whether it was taken as the answer.
   * @param {import("../outbox.js").Move} move
   * @param {() => void} onStuck
   */
  async move(move, onStuck) {
    if (!this.#shown) return false;
    const { puzzle } = this.#shown;
    const path = `puzzles/${puzzle.id}/answer`;
    const post = async () => Object.assign(puzzle, await request(path, move, THINKING_MS));
    const isAnswered = await sendMove({ match: puzzle.id, path, move }, post, onStuck);
    if (this.#isClosed) return isAnswered;
    // The player has been told why not. A puzzle that the bot no longer has gives way to another.
    if (isAnswered) this.#follow()?.greet();
    else this.#fetch("puzzles", {});
    return isAnswered;
  }

  /**
   * Show the puzzle that a request gives, however many tries that takes. A second tap meanwhile asks nothing.
   * @param {string} path
   * @param {object} [body]
   */
  async #fetch(path, body) {
    if (this.#isFetching) return;
    this.#isFetching = true;
    await answersSent();
    for (let failures = 0; this.#isFetching && !this.#isClosed; failures++) {
      const answer = await request(path, body, THINKING_MS).catch((refusal) => refusal);
      if (this.#isClosed) return;
      this.#isFetching = answer instanceof Refusal && answer.isPassing;
      showOnline(!this.#isFetching);
      if (this.#isFetching) await sleep(pauseAfter(failures));
      else if (answer instanceof Refusal) this.#refuse(answer);
      else this.#show(answer);
    }
  }

  /** @param {Refusal} refusal */
  #refuse({ status, code, message }) {
    if (status === 401 || status === 403) return this.#app.refused(code, message);
    if (!this.back()) this.#app.leave();
    showLost(message);
  }

  /** @param {Puzzle} puzzle */
  #show(puzzle) {
    this.#shown?.table.close();
    this.#root.replaceChildren();
    const table = openTable(this.#root, this, { Play });
    this.#shown = { puzzle, table };
    // A reload then comes back to this one, and to its verdict if the answer has got through.
    if (!this.#reviewed) setAddressedPlace(`puzzle/id/${puzzle.id}`);
    table.root.classList.add("puzzle");
    // All puzzles share one entry on the device, or they would push out the matches.
    table.show({ ...puzzle.table, id: this.id });
    if (table.saved?.values.puzzle !== puzzle.id) table.saved?.set({ puzzle: puzzle.id, order: null });
    table.redraw();
    this.#follow();
  }

  /** Bring the header up to date, and put up the verdict if there is one. */
  #follow() {
    if (!this.#shown) return null;
    const { puzzle, table } = this.#shown;
    const { id, title, marks, facts, verdict } = puzzle;
    table.header.show({ scores: table.state.scores, caption: title });
    this.#dots.remove();
    this.#dots = dots(marks, !verdict);
    table.header.line.append(this.#dots);
    if (!verdict) return null;

    const next = () => this.#fetch("puzzles", { after: id });
    const { closing } = verdict;
    const ways = { goOn: next, leave: () => this.#app.leave() };
    const close = () => table.put(new Closing(table, marks, closing ?? [], ways)).start();
    const onward = this.#reviewed
      ? { title: t("Back to the review"), run: () => this.back() }
      : { title: closing ? t("Today's result") : t("Next puzzle"), run: closing ? close : next };
    const screen = new VerdictScreen(table, verdict, facts, onward);
    table.put(screen).start();
    return screen;
  }
}
