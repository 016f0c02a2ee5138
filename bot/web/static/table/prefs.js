// @ts-check
// The player's preferences, as the table's menu and the settings page both offer them.

import { request } from "../api.js";
import { t } from "../texts.js";

/**
 * @typedef {object} Prefs
 * @property {string} language
 * @property {string} order
 * @property {string} look Of the hand in the chat.
 * @property {boolean} two_taps
 * @property {boolean} soundless
 * @property {boolean} muted
 * @property {boolean} is_newcomer
 */
/** @typedef {{title: string, about: string, isOn: boolean, change: Partial<Prefs>}} Switch */

/** @type {Partial<Prefs>} As last heard. Until then a tap only lifts a card, and nothing sounds. */
export const prefs = { soundless: true };

/** Resolves to whether they came. */
export async function fetchPrefs() {
  const answer = await request("prefs").catch(() => null);
  Object.assign(prefs, answer);
  return Boolean(answer);
}

/**
 * A change holds at once, and is taken back if it is refused.
 * @param {Partial<Prefs>} change
 */
export async function savePrefs(change) {
  const before = Object.entries(prefs).filter(([name]) => name in change);
  Object.assign(prefs, change);
  try {
    await request("prefs", change);
  } catch (refusal) {
    Object.assign(prefs, Object.fromEntries(before));
    throw refusal;
  }
}

/**
 * Each with the change that a press on it makes.
 * @param {Partial<Prefs>} chosen
 * @returns {Switch[]}
 */
export function switches({ two_taps = false, soundless = false }) {
  return [
    {
      title: t("A turn in two taps"),
      about: t("A tap on a card discards it, unless you could knock"),
      isOn: two_taps,
      change: { two_taps: !two_taps },
    },
    { title: t("Sounds"), about: "", isOn: !soundless, change: { soundless: !soundless } },
  ];
}

export function orders() {
  return { pairs: t("By pairs"), rank: t("By rank"), suit: t("By suit") };
}

export function colourings() {
  return { two: t("Two colours"), four: t("Four colours") };
}
