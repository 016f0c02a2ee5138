// @ts-check
// The end of a round for an onlooker, which gives way by itself, so that a match can be watched with no taps.

import { Reveal } from "../table/reveal.js";
import { Pauses } from "../table/timing.js";

/** @import { Table } from "../table/steps.js" */

/** As in watch.css. The count takes up to five seconds of it. */
const SHOWN_MS = 11000;
const SHEET_MS = 1000;

export class PassingReveal extends Reveal {
  #table;
  #pauses = new Pauses();

  /**
   * @param {Table} table
   * @param {object} reveal
   */
  constructor(table, reveal, isReplay = false) {
    super(table, reveal, isReplay);
    this.#table = table;
  }

  async start() {
    super.start();
    if (this.isReplay) return;
    this.root.classList.add("passing");
    await this.#pauses.wait(SHOWN_MS);
    while (this.#table.sheets.root.open) await this.#pauses.wait(SHEET_MS);
    this.markSeen();
    this.#table.moveOn();
  }

  close() {
    super.close();
    this.#pauses.cancel();
  }
}
