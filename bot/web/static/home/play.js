// @ts-check
// The first tab: the matches that are running, and the ways to a new one.

import { t } from "../texts.js";
import { matchRow } from "./matches.js";
import { list } from "./parts.js";

/** @import { Page } from "./home.js" */
/** @import { Listed } from "./matches.js" */

/** @type {Page<{running: Listed[], finished: Listed[]}>} */
export const play = {
  tab: "play",
  isLive: true,
  route: () => "matches",
  title: () => t("My matches"),
  shows: ({ running }) => running.filter(({ state }) => state === "mine").map(({ id }) => id),
  draw({ running, finished }, home) {
    const rows = (/** @type {string} */ state) =>
      running.filter((match) => match.state === state).map((match) => matchRow(match, home));
    return [
      list(t("Your turn"), rows("mine")),
      list(t("The opponent's turn"), rows("theirs")),
      list(
        t("Finished"),
        finished.map((match) => matchRow(match, home)),
      ),
    ];
  },
};
