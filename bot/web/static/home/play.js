// @ts-check
// The first tab: the ways to a new match, and below them whatever waits or is running.

import { askToWrite } from "../access.js";
import { element } from "../dom.js";
import { face } from "../faces.js";
import { t } from "../texts.js";
import { challengeButtons, challengeFace, inviteFriend } from "./challenges.js";
import { matchRow } from "./matches.js";
import { button, list, note, panel, row, segments } from "./parts.js";
import { puzzlesRow } from "./puzzles.js";

/** @import { Challenge } from "./challenges.js" */
/** @import { Home, Page } from "./home.js" */
/** @import { Listed } from "./matches.js" */

/**
 * @typedef {object} Lobby
 * @property {Listed[]} running
 * @property {Listed[]} finished
 * @property {Challenge[]} challenges
 * @property {{past: string, name: string}[]} recent
 * @property {Record<string, string>} levels
 * @property {string} level The one last played.
 * @property {string | null} terms The player's own, or null for the usual ones.
 * @property {boolean} is_newcomer
 */

const RESULTS_SHOWN = 2;

/** @type {Page<Lobby>} */
export const play = {
  tab: "play",
  isLive: true,
  route: () => "matches",
  extra: "puzzles",
  title: () => t("My matches"),
  shows: ({ running }) => running.filter(({ state }) => state === "mine").map(({ id }) => id),
  draw(lobby, home) {
    // A new match changes the page, so every tap until then asks for the same one.
    const key = `${Date.now()} ${Math.random()}`;
    // It stays while the page is open, or the buttons below it would move.
    home.memory.isNewcomer ??= lobby.is_newcomer;
    const invitations = lobby.challenges.filter((one) => !one.is_own);
    const own = lobby.challenges.filter((one) => one.is_own);
    const [mine, theirs] = ["mine", "theirs"].map((turn) =>
      lobby.running.filter((one) => one.state === turn),
    );
    const matchRows = (/** @type {Listed[]} */ matches) => matches.map((one) => matchRow(one, home));
    const challengeRows = (/** @type {Challenge[]} */ some) => some.map((one) => challengeRow(one, home));
    const recentRows = lobby.recent.map((one) => recentRow(one, key, home));
    return [
      home.memory.isNewcomer && list("", [lessonRow("lesson", home)]),
      newMatch(lobby, key, home),
      list(t("Your turn"), matchRows(mine)),
      list(t("You are invited"), challengeRows(invitations)),
      list("", [puzzlesRow(home)]),
      list(t("The opponent's turn"), matchRows(theirs)),
      list(t("Awaiting an answer"), challengeRows(own)),
      list(t("Recent opponents"), recentRows),
      list(t("Latest results"), matchRows(lobby.finished.slice(0, RESULTS_SHOWN))),
    ];
  },
};

/**
 * @param {string} place
 * @param {Home} home
 */
export function lessonRow(place, home) {
  return row({
    mark: "🎓",
    title: t("How to play"),
    notes: [t("One round with tips, in two minutes")],
    value: element("span", { "aria-hidden": true }, "›"),
    state: "lesson",
    run: () => home.go(place),
  });
}

/**
 * @param {Lobby} lobby
 * @param {string} key
 * @param {Home} home
 */
function newMatch(lobby, key, home) {
  const level = home.memory.level ?? lobby.level;
  const choose = (/** @type {string} */ chosen) => {
    home.memory.level = chosen;
    home.redraw();
  };
  const playComputer = async () => {
    const match = await home.post("matches", { opponent: level, key: `${key} ${level}` });
    if (match) home.go(`match/${match.id}`);
  };
  const others = [
    button(t("Invite a friend"), () => inviteFriend(lobby, key, home)),
    button(t("Rules"), () => home.go("terms")),
  ];
  return panel(
    segments(t("The computer's level"), lobby.levels, level, choose),
    button(t("Play the computer"), playComputer, { tone: "main" }),
    element("div", { class: "play-others" }, ...others),
    lobby.terms && note(lobby.terms),
  );
}

/**
 * @param {Challenge} challenge
 * @param {Home} home
 */
function challengeRow(challenge, home) {
  const { name, about, follows, group, terms } = challenge;
  return row({
    mark: challengeFace(challenge),
    title: name,
    notes: [about, follows, group, terms],
    state: challenge.is_own ? undefined : "mine",
    actions: challengeButtons(challenge, home, (place) => home.go(place)),
  });
}

/**
 * @param {{past: string, name: string}} opponent
 * @param {string} key
 * @param {Home} home
 */
function recentRow({ past, name }, key, home) {
  const call = async () => {
    if (await home.post("matches", { opponent: "friend", past, key: `${key} ${past}` })) askToWrite();
  };
  const value = element("span", { class: "play-call" }, t("Invite"));
  return row({ mark: face(name), title: name, value, does: `call ${past}`, run: call });
}
