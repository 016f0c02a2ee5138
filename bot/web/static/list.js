// The list of one's matches.

import { request } from "./api.js";
import { pauseAfter } from "./backoff.js";
import { showOnline } from "./banner.js";
import { haptic, isVisible, leaveFor, onVisibility, supports } from "./bridge.js";
import { CallButton } from "./calls.js";
import { Connection } from "./connection.js";
import { element } from "./dom.js";
import { t } from "./texts.js";

const REFRESH_MS = 5000;

export function openList(root, app) {
  const lifetime = new AbortController();
  let timer = null;
  let failures = 0;
  let shown = "";
  /** The matches that have been waiting at the top of the list since it opened. */
  let inSight = [];
  const call = new CallButton("other");
  const title = element("h1", { tabindex: -1, "data-key": "title" }, t("My matches"));
  const body = element("div", { class: "matches" });
  const screen = element("div", { class: "matches-screen" }, element("header", {}, call.root, title), body);
  const connection = new Connection(null, {
    calls(message) {
      app.calls.hear(message);
      inSight = inSight.filter((id) => message.calls.some((one) => one.id === id));
      call.show(app.calls.way(inSight));
    },
    online() {}, // the list's own requests tell that
    refused: (code, message) => app.refused(code, message),
  });

  async function refresh() {
    clearTimeout(timer);
    if (!isVisible()) return;
    const answer = await request("matches").catch((refusal) => refusal);
    if (lifetime.signal.aborted) return;
    const failed = answer instanceof Error;
    if (failed && !answer.isPassing) return app.refused(answer.code, answer.message);
    showOnline(!failed);
    failures = failed ? failures + 1 : 0;
    clearTimeout(timer);
    timer = setTimeout(refresh, failed ? pauseAfter(failures) : REFRESH_MS);
    if (!failed && JSON.stringify(answer) !== shown) show(answer);
  }

  /** A redraw keeps the reader's place. */
  function show(matches) {
    const focused = document.activeElement.dataset.key ?? (shown ? null : "title");
    const scrolled = body.scrollTop;
    if (!shown) {
      inSight = matches.running.filter(({ state }) => state === "mine").map(({ id }) => id);
      call.show(app.calls.way(inSight));
      root.append(screen);
    }
    shown = JSON.stringify(matches);
    body.replaceChildren(...drawList(matches, app).filter(Boolean));
    body.scrollTop = scrolled;
    root.querySelector(`[data-key="${focused}"]`)?.focus({ preventScroll: true });
  }

  onVisibility(refresh, lifetime.signal);
  refresh();
  return {
    close() {
      lifetime.abort();
      connection.close();
      clearTimeout(timer);
    },
  };
}

function drawList({ running, finished, links }, app) {
  const group = (title, matches) =>
    matches.length > 0 &&
    element(
      "section",
      {},
      element("h2", {}, title),
      element("ul", {}, ...matches.map((match) => drawMatch(match, app))),
    );
  const inState = (state) => running.filter((match) => match.state === state);
  return [
    running.length === 0 && drawEmpty(),
    group(t("Your turn"), inState("mine")),
    group(t("The opponent's turn"), inState("theirs")),
    element(
      "div",
      { class: "matches-start" },
      drawLink("play", t("New match"), links),
      drawLink("daily", t("The daily deal"), links),
    ),
    group(t("Finished"), finished),
  ];
}

function drawEmpty() {
  const card = (suit) => element("i", {}, `${suit}\uFE0E`);
  return element(
    "div",
    { class: "matches-empty" },
    element("div", { "aria-hidden": true }, card("♣"), card("♥"), card("♠")),
    element("h2", {}, t("No match is running")),
    element("p", {}, t("Challenge a friend or the computer in the chat, and the match will appear here.")),
  );
}

function drawMatch(match, app) {
  const [mine, theirs] = match.scores;
  const click = () => {
    haptic("selection");
    app.showMatch(match.id);
  };
  return element(
    "li",
    {},
    element(
      "button",
      {
        type: "button",
        "data-key": match.id,
        "data-does": `open ${match.id}`,
        "data-state": match.state,
        click,
      },
      element("span", { class: "matches-mark", "aria-hidden": true }, match.mark),
      element(
        "span",
        { class: "matches-about" },
        element("b", { dir: "auto" }, match.opponent),
        element("span", {}, match.outcome && element("em", {}, match.outcome), match.progress),
        match.billing && element("span", {}, match.billing),
        match.time_left && element("span", { class: "matches-time" }, match.time_left),
      ),
      element("span", { class: "matches-score", "aria-hidden": true }, `${mine} : ${theirs}`),
      element("span", { class: "sr-only" }, t("You have {mine}, the opponent {theirs}", { mine, theirs })),
    ),
  );
}

function drawLink(key, label, links) {
  const click = (event) => {
    if (!supports("open_tg_link")) return;
    event.preventDefault();
    leaveFor(links[key]);
  };
  return element("a", { class: "shell-button", href: links[key], "data-key": key, click }, label);
}
