// @ts-check
// A match's screen: the table, joined to the bot.

import { Link } from "../link.js";
import { setAddressedPlace } from "../places.js";
import { Play } from "./play.js";
import { openTable } from "./table.js";

/** @import { App } from "../home/home.js" */

/**
 * @param {HTMLElement} root
 * @param {string} which "ID". On the way back from a puzzle, "/ROUND/PLACE" follows, and then "/answered" if it was.
 * @param {App} app
 */
export function openMatch(root, which, app) {
  const [id, round, place, isAnswered] = which.split("/");
  const link = new Link(id, app);
  const table = openTable(root, link, { Play });
  const reopenReview = async () => {
    setAddressedPlace(`match/${id}`);
    const review = await table.review(Number(round));
    review?.turnTo(Number(place));
    if (isAnswered) review?.uncover();
  };
  link.follow((/** @type {object} */ state) => {
    const isFirst = !table.state;
    table.show(state);
    if (isFirst && place) reopenReview();
  });
  return {
    back: () => table.back(),
    close() {
      link.close();
      table.close();
    },
  };
}
