// @ts-check
// A tournament from its sign-up to its podium. Between tours it is the waiting room.

import { element } from "../dom.js";
import { face } from "../faces.js";
import { t } from "../texts.js";
import { bracket, gameList } from "./clubs/games.js";
import { ranks } from "./clubs/ranks.js";
import { act, status } from "./clubs/status.js";
import { button, buttons, list, note, panel, row, section, segments } from "./parts.js";

/** @import { Turn } from "../countdown.js" */
/** @import { Game } from "./clubs/games.js" */
/** @import { Home, Page } from "./home.js" */
/** @typedef {{player: number, wins: number, opponents_wins: number, difference: string}} Row */

/**
 * Wherever a player is a number, it is their index in `players`.
 * @typedef {object} Tournament
 * @property {string} title
 * @property {string} club
 * @property {string} stage
 * @property {"league" | "knockout"} system
 * @property {string[]} about
 * @property {{name: string, is_ready: boolean, is_withdrawn: boolean}[]} players
 * @property {number | null} me
 * @property {boolean} is_unreached The reader holds a place, but the bot couldn't write to them.
 * @property {{title: string, notes: string[], is_waiting: boolean}} status
 * @property {("join" | "leave" | "start" | "return")[]} actions
 * @property {(Turn & {id: string, opponent: string, is_my_turn: boolean}) | null} table The reader's match.
 * @property {number} tour From 1, or 0 in the sign-up.
 * @property {{name: string, label: string, games: Game[], moment: string | null}[]} tours
 * @property {{rows: Row[], note: string | null} | null} standings
 * @property {number[]} podium
 * @property {string} chat_link
 */

/** So many rows of a longer table are shown at first, and the reader's own. */
const UNFOLDED = 10;

/** @type {Page<Tournament>} */
export const tournament = {
  tab: "clubs",
  isLive: true,
  route: (id) => `tournaments/${id}`,
  title: (data) => data?.title ?? "",
  shows: ({ table }) => (table ? [table.id] : []),
  draw(data, home) {
    // A question holds only for the tour in which it was asked.
    if (home.memory.leaving !== data.tour) home.memory.leaving = undefined;
    const terms = section(t("Terms"), panel(...data.about.map((line) => note(line))));
    const play = data.tours.length ? [standings(data, home), tours(data, home)] : [];
    // Whoever has no match of their own has come for those that are on.
    if (data.stage === "playing" && data.me === null) play.reverse();
    return [
      status(data, home),
      ...(play.length ? [...play, terms] : [terms, entrants(data)]),
      data.actions.includes("leave") && wayOut(data, home),
    ];
  },
};

/** @param {Tournament} data */
function entrants({ players, me }) {
  const rows = players.map(({ name, is_ready }, at) =>
    row({
      mark: face(name),
      title: name,
      notes: [!is_ready && t("Not in yet: the bot can't write to them")],
      state: at === me ? "self" : undefined,
    }),
  );
  return list(t("Players: {count}", { count: players.filter((one) => one.is_ready).length }), rows);
}

/**
 * @param {Tournament} data
 * @param {Home} home
 */
function standings({ standings, players, me }, home) {
  if (!standings) return null;
  const rows = standings.rows.map(({ player, wins, opponents_wins, difference }, at) => ({
    ...players[player],
    place: at + 1,
    is_me: player === me,
    figures: [wins, opponents_wins, difference],
  }));
  const shown = rows.filter(({ place, is_me }) => home.memory.isUnfolded || place <= UNFOLDED || is_me);
  return section(
    "",
    ranks([t("Wins"), t("Opp."), "±"], shown),
    shown.length < rows.length && button(t("Show everyone"), () => remember(home, { isUnfolded: true })),
    note(t("Ties go by the opponents' wins (Opp.), and then by points difference (±)."), " ", standings.note),
  );
}

/**
 * @param {Tournament} data
 * @param {Home} home
 */
function tours(data, home) {
  const isLeague = data.system === "league";
  // A final is best seen beside the semi-finals.
  const choices = isLeague || data.tours.length < 2 ? data.tours : data.tours.slice(0, -1);
  const index = home.memory.tour ?? Math.min(data.tour, choices.length) - 1;
  const labels = Object.fromEntries(choices.map(({ label }, at) => [at, label]));
  const { name, games } = data.tours[index];
  const inSight = data.tours.slice(index, !isLeague && index === choices.length - 1 ? undefined : index + 1);
  return section(
    isLeague ? name : "",
    choices.length > 1 &&
      segments(t("Tour"), labels, String(index), (at) => remember(home, { tour: Number(at) })),
    ...inSight.map(({ moment }) => moment && element("p", { class: "moment" }, moment)),
    isLeague ? gameList(games, data, home) : bracket(data, index, home),
  );
}

/**
 * @param {Tournament} data
 * @param {Home} home
 */
function wayOut({ tour }, home) {
  const leave = () => act(home, "leave", { tour });
  if (home.memory.leaving === undefined) {
    const ask = () => {
      remember(home, { leaving: tour });
      document.querySelector(".leaving")?.scrollIntoView();
    };
    return button(t("Leave the tournament"), tour ? ask : leave, { tone: "danger" });
  }
  const stay = () => remember(home, { leaving: undefined });
  return element(
    "div",
    { class: "panel leaving", role: "alert" },
    element(
      "p",
      {},
      t("Leave the tournament? You lose the match that you are playing, and can't come back."),
    ),
    buttons(button(t("Yes, leave"), leave, { tone: "danger" }), button(t("Stay"), stay)),
  );
}

/**
 * @param {Home} home
 * @param {object} choice
 */
function remember(home, choice) {
  Object.assign(home.memory, choice);
  home.redraw();
}
