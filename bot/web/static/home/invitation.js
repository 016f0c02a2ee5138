// @ts-check
// What an invitation's link opens.

import { element } from "../dom.js";
import { HOME } from "../places.js";
import { t } from "../texts.js";
import { challengeButtons, challengeFace } from "./challenges.js";
import { button, buttons, empty, list, note, panel } from "./parts.js";
import { lessonRow } from "./play.js";

/** @import { Challenge } from "./challenges.js" */
/** @import { Home, Page } from "./home.js" */

/** @typedef {{state: "open", challenge: Challenge, terms: string}} Open */
/** @typedef {(Open | {state: "begun"} | {state: "closed"}) & {is_newcomer: boolean}} Invitation */

/** @type {Page<Invitation>} */
export const invitation = {
  tab: "play",
  isLive: true,
  route: (id) => `invitations/${id}`,
  title: () => t("Invitation"),
  draw(data, home) {
    if (data.state === "begun") {
      queueMicrotask(() => home.app.replace(`match/${home.id}`)); // once this drawing is done with
      return [];
    }
    const lesson = data.state === "open" ? `lesson/${home.id}` : "lesson";
    // Its author has come to send it, and most often from the lesson.
    const isOwn = data.state === "open" && data.challenge.is_own;
    return [
      data.is_newcomer && !isOwn && list("", [lessonRow(lesson, home)]),
      data.state === "open" ? open(data, home) : closed(home),
    ];
  },
};

/**
 * @param {Open} invitation
 * @param {Home} home
 */
function open({ challenge, terms }, home) {
  const goOn = (/** @type {string} */ place) => home.app.replace(place);
  const { name, about, group } = challenge;
  const who = element("div", {}, element("h2", { dir: "auto" }, name), note(about), group && note(group));
  return panel(
    element("div", { class: "invitation" }, challengeFace(challenge), who),
    element("p", { class: "invitation-terms" }, terms),
    challenge.needs_link && note(t("Send it to a friend. The match begins when they accept.")),
    buttons(...challengeButtons(challenge, home, goOn, () => home.go(HOME))),
  );
}

/** @param {Home} home */
function closed(home) {
  return empty(
    "⌛",
    t("This invitation is no longer open"),
    t(
      "It has been accepted or withdrawn, or a day has passed. You can send one of your own, or play the computer.",
    ),
    button(t("Start a match"), () => home.go(HOME), { tone: "main" }),
  );
}
