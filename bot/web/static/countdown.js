// @ts-check
// Countdowns. They go by the bot's clock, as the page last heard it, and never by the device's, which can be set.

import { element } from "./dom.js";
import { t } from "./texts.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** The share of a turn's time from which a countdown is red. */
export const URGENT = 0.25;

/** @typedef {{deadline?: number | null, clock?: number | null}} Turn Its end in Unix time, and its length. */

/** The bot's time when this page was opened. */
let openedAt = 0;
/** @type {WeakMap<Element, Turn>} */
const turns = new WeakMap();

export function startCountdowns() {
  setInterval(() => document.querySelectorAll(".clock").forEach(draw), 1000);
}

/** @param {number} now The bot's time, from a message that has just come. */
export function hearTime(now) {
  openedAt = now - performance.now() / 1000;
}

/** @param {number} deadline */
export function secondsUntil(deadline) {
  return deadline - openedAt - performance.now() / 1000;
}

/** It is hidden while it has no deadline. */
export class Countdown {
  /** @type {HTMLElement} */
  root = element("span", { class: "clock", role: "timer", hidden: true });

  /** @param {Turn} turn */
  follow({ deadline, clock }) {
    turns.set(this.root, { deadline, clock });
    this.root.hidden = !deadline;
    draw(this.root);
  }
}

/** @param {Element} node */
function draw(node) {
  const { deadline, clock } = turns.get(node) ?? {};
  if (!deadline || !clock) return;
  const left = Math.min(clock, Math.ceil(secondsUntil(deadline)));
  const words = inWords(Math.max(left, 0));
  if (node.textContent === words) return;
  node.textContent = words;
  node.classList.toggle("urgent", left <= clock * URGENT);
}

/** @param {number} seconds */
function inWords(seconds) {
  if (seconds >= 2 * DAY) return t("{n} d", { n: Math.round(seconds / DAY) });
  if (seconds > HOUR) return t("{n} h", { n: Math.round(seconds / HOUR) });
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}
