// @ts-check
// One club: its season and ratings, and whatever the bot adds to them, such as a tournament.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { ranks } from "./clubs/ranks.js";
import { list, note, row, section } from "./parts.js";

/** @import { Home, Page } from "./home.js" */
/** @typedef {{sign: string, title: string, note: string, place: string | null}} Item */
/** @typedef {{place: number, name: string, is_me: boolean}} Placed */

/**
 * @typedef {object} Season
 * @property {string} title
 * @property {(Placed & {points: number, parts: number[]})[]} table
 * @property {{name: string, note: string}[]} champions The holder first.
 * @property {string[]} rule
 */

/**
 * @typedef {object} Club
 * @property {string} title
 * @property {{title: string, items: Item[], is_news: boolean}[]} sections
 * @property {(Placed & {wins: string, rating: string, medal: string | null})[]} ratings
 * @property {Season} season
 * @property {string | null} footnote
 */

/** @type {Page<Club>} */
export const club = {
  tab: "clubs",
  isLive: true,
  route: (id) => `clubs/${id}`,
  title: (data) => data?.title ?? "",
  draw(data, home) {
    const added = (/** @type {boolean} */ isNews) =>
      data.sections
        .filter(({ is_news }) => is_news === isNews)
        .map(({ title, items }) =>
          list(
            title,
            items.map((item) => itemRow(item, home)),
          ),
        );
    const [holder, ...earlier] = data.season.champions;
    return [
      ...added(true),
      season(data.season),
      holder && list(t("The season's holder"), [championRow(holder)]),
      ratings(data),
      list(t("Past champions"), earlier.map(championRow)),
      ...added(false),
    ];
  },
};

/**
 * @param {Item} item
 * @param {Home} home
 */
export function itemRow({ sign, title, note, place }, home) {
  const way = place && { value: "›", does: `open ${place}`, run: () => home.go(place) };
  return row({ mark: sign, title, notes: [note], ...way });
}

/** @param {Season} season */
function season({ title, table, rule }) {
  const rows = table.map((one) => ({ ...one, figures: [...one.parts, one.points] }));
  const signs = ["🏆", "📅", "⚔️"];
  const lines = rule.map((line, at) => element("p", {}, signs[at] ? `${signs[at]} ${line}` : line));
  return section(
    title,
    rows.length ? ranks([...signs, t("Points")], rows, signs.length) : note(t("No one has points yet.")),
    element(
      "details",
      { class: "home-note season-rule" },
      element("summary", {}, t("How points are given")),
      ...lines,
    ),
  );
}

/** @param {{name: string, note: string}} champion */
function championRow({ name, note }) {
  return row({ mark: "🏅", title: name, notes: [note] });
}

/** @param {Club} data */
function ratings({ ratings, footnote }) {
  if (!ratings.length)
    return section("", note(t("Ratings will be here once a match in this group is finished.")));
  const rows = ratings.map((one) => ({ ...one, figures: [one.wins, one.rating] }));
  return section(t("Rating"), ranks([t("Wins"), t("Rating")], rows, 1), footnote && note(footnote));
}
