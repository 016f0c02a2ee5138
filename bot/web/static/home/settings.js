// @ts-check
// A player's settings: all that /settings has, and those of the table.

import { colourings, orders, prefs, switches } from "../table/prefs.js";
import { Saved } from "../table/saved.js";
import { t } from "../texts.js";
import { list, row, section, segments, switchRow } from "./parts.js";

/** @import { Prefs } from "../table/prefs.js" */
/** @import { Home, Page } from "./home.js" */

/** Each in its own words, for whoever can't read the present one. */
const LANGUAGES = { ru: "Русский", en: "English" };

/** @type {Page<Prefs>} */
export const settings = {
  tab: "me",
  route: () => "prefs",
  title: () => t("Settings"),
  draw(chosen, home) {
    const save = async (/** @type {Partial<Prefs>} */ change) => {
      const saved = await home.post("prefs", change);
      Object.assign(prefs, saved);
      if (saved && saved.language !== chosen.language) location.reload();
    };
    const looks = { text: t("As text"), two: t("🖼 2 colours"), four: t("🖼 4 colours") };
    return [
      list(
        t("At the table"),
        switches(chosen).map(({ title, about, isOn, change }) =>
          switchRow(title, about, isOn, () => save(change)),
        ),
      ),
      choice(t("Loose cards"), orders(), chosen.order, (order) => save({ order })),
      suits(chosen, home),
      choice(t("Your hand in the chat"), looks, chosen.look, (look) => save({ look })),
      list(t("Challenges"), [
        switchRow(
          t("Call me to play"),
          t("A message in private when you are challenged"),
          !chosen.muted,
          (isOn) => save({ muted: !isOn }),
        ),
        row({ title: t("Rules for a new match"), value: "›", run: () => home.go("terms") }),
      ]),
      choice(t("Language"), LANGUAGES, chosen.language, (language) => save({ language })),
    ];
  },
};

/**
 * This device keeps them, and until it is told it follows the chat's picture.
 * @param {Prefs} chosen
 * @param {Home} home
 */
function suits({ look }, home) {
  const saved = new Saved("look");
  const hasFour = saved.values.fourColours ?? look === "four";
  return choice(t("Suits"), colourings(), hasFour ? "four" : "two", (colouring) => {
    saved.set({ fourColours: colouring === "four" });
    home.redraw();
  });
}

/** @type {typeof segments} */
function choice(title, labels, chosen, choose) {
  return section(title, segments(title, labels, chosen, choose));
}
