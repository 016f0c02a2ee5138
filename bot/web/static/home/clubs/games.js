// @ts-check
// A tournament's games: a tour's as a list, and a knockout's as a bracket.

import { element } from "../../dom.js";
import { t } from "../../texts.js";

/** @import { Home } from "../home.js" */
/** @import { Tournament } from "../tournament.js" */

/**
 * @typedef {object} Game
 * @property {(number | null)[]} players Null is an empty place, or one that is yet to be won.
 * @property {number[] | null} points
 * @property {number | null} winner
 * @property {boolean} is_running
 * @property {string | null} note Why it has no score.
 * @property {boolean} decides_title
 * @property {string | null} ticket For watching it, or for its replay.
 */

/**
 * The reader's own game comes first, and then those that can decide the title.
 * @param {Game[]} games
 * @param {Tournament} data
 * @param {Home} home
 */
export function gameList(games, data, home) {
  const weight = (/** @type {Game} */ game) => 2 * Number(isOwn(game, data)) + Number(game.decides_title);
  const order = [...games].sort((one, other) => weight(other) - weight(one));
  return element("div", { class: "games" }, ...order.map((game) => gameCard(game, data, home)));
}

/**
 * Two tours are all that a phone has room for: this one, with each pair of games joined to the one that it feeds.
 * @param {Tournament} data
 * @param {number} index Of the tour on the left.
 * @param {Home} home
 */
export function bracket(data, index, home) {
  const [{ games }, next] = data.tours.slice(index);
  if (!next) return gameList(games, data, home);
  const forks = next.games.map((game, at) => {
    const feeding = games.slice(2 * at, 2 * at + 2).map((one) => gameCard(one, data, home));
    return element("div", { class: "fork" }, element("div", {}, ...feeding), gameCard(game, data, home));
  });
  const heads = [data.tours[index], next].map(({ name }) => element("span", {}, name));
  return element("div", { class: "bracket" }, element("p", {}, ...heads), ...forks);
}

/**
 * @param {Game} game
 * @param {Tournament} data
 */
function isOwn({ players }, { me }) {
  return me !== null && players.includes(me);
}

/**
 * @param {Game} game
 * @param {Tournament} data
 * @param {Home} home
 */
function gameCard(game, data, home) {
  const { players, points, winner, is_running, note, ticket } = game;
  const sides = players.map((player, seat) => {
    if (player === null) return !note && element("p", { class: "game-side" }, element("span", {}, "…"));
    const hasWon = player === winner;
    return element(
      "p",
      { class: "game-side", "data-won": hasWon, "aria-current": player === data.me || null },
      element("span", { dir: "auto" }, data.players[player].name),
      hasWon && element("span", { class: "sr-only" }, t("Victory")),
      element("b", {}, points?.[seat] ?? (hasWon ? "✓" : "")),
    );
  });
  const caption = is_running ? !ticket && t("in play") : note;
  const way = { type: "button", "data-does": `watch ${ticket}`, click: () => home.go(`watch/${ticket}`) };
  const attributes = { class: "game", "data-running": is_running, "data-own": isOwn(game, data) };
  return element(
    "div",
    attributes,
    game.decides_title && element("strong", {}, t("🔥 for the title")),
    ...sides,
    caption && element("small", {}, caption),
    ticket && element("button", way, is_running ? t("👀 Watch") : t("🎞 Replay")),
  );
}
