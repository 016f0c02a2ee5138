// @ts-check
// The tab of the player's groups, each with their rating there and what is going on in it.

import { element } from "../dom.js";
import { face } from "../faces.js";
import { t } from "../texts.js";
import { itemRow } from "./club.js";
import { openLink } from "./clubs/links.js";
import { button, empty, list, note, row } from "./parts.js";

/** @import { Item } from "./club.js" */
/** @import { Home, Page } from "./home.js" */
/** @typedef {{id: string, title: string, rating: string | null, note: string, items: Item[]}} Club */

/** @type {Page<{clubs: Club[], add_link: string}>} */
export const clubs = {
  tab: "clubs",
  isLive: true,
  route: () => "clubs",
  title: () => t("Clubs"),
  draw({ clubs, add_link }, home) {
    if (!clubs.length) return [invitation(add_link)];
    const busyFirst = [...clubs].sort((one, other) => other.items.length - one.items.length);
    const isProvisional = clubs.some(({ rating }) => rating?.endsWith("*"));
    return [
      ...busyFirst.map((club) =>
        list("", [clubRow(club, home), ...club.items.map((one) => itemRow(one, home))]),
      ),
      isProvisional && note(t("* A provisional rating: too few matches so far.")),
    ];
  },
};

/**
 * @param {Club} club
 * @param {Home} home
 */
function clubRow({ id, title, rating, note: place }, home) {
  return row({
    mark: face(title),
    title,
    notes: [place],
    value: rating && element("span", {}, element("span", { class: "sr-only" }, `${t("Rating")} `), rating),
    does: `open club ${id}`,
    run: () => home.go(`club/${id}`),
  });
}

/** @param {string} link It lets the player choose a group for the bot. */
function invitation(link) {
  return empty(
    "🏆",
    t("A club is your group in Telegram"),
    t("Add the bot to a group, and play a match there with /play. Its ratings and tournaments will be here."),
    button(t("Add to a group"), () => openLink(link), { tone: "main" }),
  );
}
