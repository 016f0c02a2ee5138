// @ts-check
// The first hand: a prepared round on the real table.

/** @import { App } from "../home/home.js" */

/**
 * @param {HTMLElement} _root
 * @param {string} _matchId The match that waits meanwhile, if any.
 * @param {App} _app
 */
export function openLesson(_root, _matchId, _app) {
  return {};
}
