// @ts-check
// All the player's finished matches, a page at a time.

import { request } from "../api.js";
import { showLost } from "../banner.js";
import { t } from "../texts.js";
import { matchRow } from "./matches.js";
import { button, empty, list } from "./parts.js";

/** @import { Home, Page } from "./home.js" */
/** @import { Listed } from "./matches.js" */
/** @typedef {{matches: (Listed & {month: string})[], next: string | null}} Matches */

/** @type {Matches} What has been fetched. It outlasts the page, so that the way back from a match finds it. */
let fetched = { matches: [], next: null };
/** The match that was opened from here, whose row the page comes back to. */
let opened = "";

/** @type {Page<Matches>} */
export const history = {
  tab: "me",
  route: () => "history",
  title: () => t("Match history"),
  draw(latest, home) {
    fetched = joined(latest, fetched);
    const { matches, next } = fetched;
    if (!matches.length) {
      const play = button(t("Start a match"), () => home.go("play"), { tone: "main" });
      return [empty("📜", t("No finished matches yet"), t("Each one will be here, with its review."), play)];
    }
    const months = [...new Set(matches.map(({ month }) => month))];
    const rowsOf = (/** @type {string} */ month) =>
      matches.filter((match) => match.month === month).map((match) => historyRow(match, home));
    return [
      ...months.map((month) => list(month, rowsOf(month))),
      next && button(t("Show earlier ones"), () => fetchBefore(next, home)),
    ];
  },
};

/**
 * The latest page, and whatever has been fetched from its end on. Nothing is, if many matches have ended since.
 * @param {Matches} latest
 * @param {Matches} earlier
 */
function joined(latest, earlier) {
  const end = earlier.matches.findIndex(({ id }) => id === latest.matches.at(-1)?.id);
  if (end < 0 || !latest.next) return latest;
  return { matches: [...latest.matches, ...earlier.matches.slice(end + 1)], next: earlier.next };
}

/**
 * @param {string} cursor
 * @param {Home} home
 */
async function fetchBefore(cursor, home) {
  const page = await request(`history?before=${cursor}`).catch((refusal) => showLost(refusal.message));
  if (!page || fetched.next !== cursor) return;
  fetched = { matches: [...fetched.matches, ...page.matches], next: page.next };
  home.redraw();
}

/**
 * @param {Listed} match
 * @param {Home} home
 */
function historyRow(match, home) {
  const item = matchRow(match, home);
  item.addEventListener("click", () => (opened = match.id));
  if (match.id === opened) {
    opened = "";
    queueMicrotask(() => item.scrollIntoView({ block: "center" }));
  }
  return item;
}
