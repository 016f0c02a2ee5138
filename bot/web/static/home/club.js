// @ts-check
// One club: its ratings, and whatever the bot adds to them, such as a tournament.

import { t } from "../texts.js";
import { ranks } from "./clubs/ranks.js";
import { list, note, row, section } from "./parts.js";

/** @import { Home, Page } from "./home.js" */
/** @typedef {{sign: string, title: string, note: string, place: string | null}} Item */
/** @typedef {{place: number, name: string, is_me: boolean, wins: string}} Placed */

/**
 * @typedef {object} Club
 * @property {string} title
 * @property {{title: string, items: Item[], is_news: boolean}[]} sections
 * @property {(Placed & {rating: string, medal: string | null})[]} ratings
 * @property {Placed[]} month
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
    const month = data.month.map((one) => ({ ...one, figures: [one.wins] }));
    return [
      ...added(true),
      ratings(data),
      month.length > 0 && section(t("This month"), ranks([t("Wins")], month)),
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

/** @param {Club} data */
function ratings({ ratings, footnote }) {
  if (!ratings.length)
    return section("", note(t("Ratings will be here once a match in this group is finished.")));
  const rows = ratings.map((one) => ({ ...one, figures: [one.wins, one.rating] }));
  return section("", ranks([t("Wins"), t("Rating")], rows, 1), footnote && note(footnote));
}
