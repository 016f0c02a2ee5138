// @ts-check
// The ways from the home to the puzzles, with the player's progress in them.

import { dots } from "../dots.js";
import { t } from "../texts.js";
import { list, row } from "./parts.js";

/** @import { Home } from "./home.js" */

/**
 * @typedef {object} Progress
 * @property {(boolean | null)[]} marks Today's set, with null for those to come.
 * @property {number} waiting The player's own mistakes and missed puzzles that are due.
 * @property {{theme: string, name: string, solved: string | null, kinds: string[]}[]} themes
 */

/** @param {Home} home Its `extra` is the progress, unless that has failed to come. */
export function puzzlesRow(home) {
  /** @type {Progress} */
  const { marks, waiting } = home.extra ?? { marks: [], waiting: 0 };
  const isDone = marks.length > 0 && !marks.includes(null);
  const about = isDone ? t("Done for today. Solve more?") : t("Find the best move");
  return row({
    mark: "🧩",
    title: t("Puzzles"),
    notes: [waiting ? t("Your mistakes: {count}", { count: waiting }) : about],
    value: dots(marks),
    run: () => home.go("puzzle"),
  });
}

/** @param {Home} home */
export function themeList(home) {
  const rows = themesOf(home).map(({ theme, name, solved }) =>
    row({ title: name, value: solved ? `${solved} ›` : "›", run: () => home.go(`puzzle/${theme}`) }),
  );
  return list(t("Puzzles by theme"), rows);
}

/**
 * The place of the puzzles on a kind of mistake, if there are any.
 * @param {string | null} kind
 * @param {Home} home
 */
export function practiceFor(kind, home) {
  const found = themesOf(home).find(({ kinds }) => kinds.includes(kind ?? ""));
  return found && `puzzle/${found.theme}`;
}

/**
 * @param {Home} home
 * @returns {Progress["themes"]}
 */
function themesOf(home) {
  return home.extra?.themes ?? [];
}
