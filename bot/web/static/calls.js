// @ts-check
// What needs the player away from the screen that they are on, and the button that leads there.

import { haptic } from "./bridge.js";
import { Countdown, hearTime } from "./countdown.js";
import { element } from "./dom.js";
import { t } from "./texts.js";

/** @import { Turn } from "./countdown.js" */
/** @typedef {Turn & {id: string, need: "move" | "answer" | "claim", mark: string, opponent: string}} Call */
/** @typedef {Turn & {to: string, words: string, mark?: string, others?: number, canWait?: boolean, go: () => void}} Way */

/** The other matches that need the player. They outlast a screen, so that the way there doesn't blink. */
export class Calls {
  /** @type {Call[]} The most pressing first. */
  all = [];
  #open;
  #events = new EventTarget();

  /** @param {(id: string) => void} open Opens a match. */
  constructor(open) {
    this.#open = open;
  }

  /** @param {{calls: Call[], now: number}} message */
  hear({ calls, now }) {
    hearTime(now);
    if (calls.some(({ id, clock }) => clock && !this.all.some((known) => known.id === id))) haptic("warning");
    this.all = calls;
    this.#events.dispatchEvent(new Event("change"));
  }

  /**
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  onChange(listener, signal) {
    this.#events.addEventListener("change", listener, { signal });
  }

  /**
   * The way to the most pressing one.
   * @param {string[]} inSight The matches that the screen shows by itself.
   * @returns {Way | null}
   */
  way(inSight) {
    const [call, ...rest] = this.all.filter(({ id }) => !inSight.includes(id));
    if (!call) return null;
    const { id, need, mark, opponent: name, deadline, clock } = call;
    const words = need === "claim" ? t("The win can be claimed") : t("{name} is waiting for you", { name });
    const go = () => this.#open(id);
    return { to: id, words, mark, others: rest.length, canWait: !clock, deadline, clock, go };
  }
}

/** It stands in room that is kept for it, so that it moves nothing when it comes. */
export class CallButton {
  #mark = element("span", { "aria-hidden": true });
  #words = element("span", { class: "call-words" });
  #countdown = new Countdown();
  #others = element("small");
  /** @type {Way | null} */
  #way = null;

  /** @param {string} kind A class, which no other on the screen has. */
  constructor(kind) {
    const attributes = { type: "button", class: `call ${kind}`, hidden: true, click: () => this.#way?.go() };
    const parts = [this.#mark, this.#words, " ", this.#countdown.root, " ", this.#others];
    /** @type {HTMLElement} */
    this.root = element("button", attributes, ...parts);
    // A timer is no part of a button's name.
    this.#countdown.root.id = `${kind}-call-clock`;
    this.root.setAttribute("aria-describedby", this.#countdown.root.id);
  }

  /**
   * @param {Way | null} way Null hides the button.
   * @returns {boolean} Whether it now says something new.
   */
  show(way) {
    const isNews = way !== null && (way.to !== this.#way?.to || way.words !== this.#way.words);
    this.#way = way;
    this.root.hidden = !way;
    this.root.classList.toggle("quiet", Boolean(way?.canWait));
    this.root.dataset.does = `go to ${way?.to}`;
    this.#mark.textContent = way?.mark ?? "";
    this.#words.textContent = way?.words ?? "";
    this.#others.textContent = way?.others ? `+${way.others}` : "";
    this.#countdown.follow(way ?? {});
    return isNews;
  }
}
