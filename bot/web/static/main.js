// The page as a whole: which screen is open, and the way back from it.

import { request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";
import { showOnline } from "./banner.js";
import { connectBridge, listen, send, supports } from "./bridge.js";
import { Calls } from "./calls.js";
import { startCountdowns } from "./countdown.js";
import { element } from "./dom.js";
import { fadeOut } from "./frames.js";
import { launch } from "./launch.js";
import { load, preload } from "./load.js";
import { drawNotice } from "./notices.js";
import { sendKeptMoves } from "./outbox.js";
import { addressedPlace, HOME, partsOf, setAddressedPlace } from "./places.js";
import { guardPresses } from "./presses.js";
import { t, useTexts } from "./texts.js";
import { followClient, tintClient } from "./theme.js";

const backBar = document.querySelector("#back-bar");

class App {
  calls = new Calls((id) => this.go(`match/${id}`));
  #botLink;
  #screen = null;
  /** Counts the screens asked for, so that one which is slow to load doesn't cover a later one. */
  #asked = 0;
  /** The pages of the home through which the player came, the latest last. */
  #trail = [];

  constructor(botLink) {
    this.#botLink = botLink;
    const back = () => this.#screen?.back?.() || this.leave();
    listen("back_button_pressed", back);
    backBar.append(element("button", { type: "button", click: back }, t("← Back")));
  }

  begin() {
    sendKeptMoves();
    this.go(addressedPlace());
  }

  async go(place) {
    const [name, id] = partsOf(place);
    const isTable = ["match", "watch", "lesson", "puzzle"].includes(name);
    setAddressedPlace(place);
    const wasOpen = Boolean(this.#screen);
    const asked = this.#close();
    if (wasOpen) await fadeOut(document.querySelector("main"));
    if (asked !== this.#asked) return;
    const root = newRoot(isTable);
    if (isTable) offerWayBack(true);
    const screens = await loadScreens(place, () => showOnline(false));
    if (asked !== this.#asked) return;
    if (name === "match") this.#screen = screens.openMatch(root, id, this);
    else if (name === "watch") this.#screen = screens.openWatch(root, id, this);
    else if (name === "lesson") this.#screen = screens.openLesson(root, id, this);
    else if (name === "puzzle") this.#screen = screens.openPuzzles(root, id, this);
    else if (screens.PAGES[name]) this.#openPage(root, place, screens);
    else this.go(HOME);
  }

  /** Begin to fetch the table, while the bot is asked for a match. */
  expectTable() {
    preload("table/match.js");
  }

  /** Go on to a place, so that the way back skips the page that is open. */
  replace(place) {
    this.#trail.pop();
    this.go(place);
  }

  /** Go back to the page from which this screen was opened. */
  leave() {
    this.go(this.#trail.filter((place) => place !== addressedPlace()).at(-1) ?? HOME);
  }

  refused(code, message) {
    const ways = {
      retry: () => this.go(addressedPlace()),
      goHome: () => this.go(HOME),
      botLink: this.#botLink,
    };
    this.#close();
    const root = newRoot(false);
    offerWayBack(false);
    root.append(drawNotice(code, message, ways));
    root.querySelector("h1").focus();
  }

  #openPage(root, place, { PAGES, openHome }) {
    const [name, id] = partsOf(place);
    const { tab } = PAGES[name];
    const behind = this.#trail.includes(place) ? this.#trail.indexOf(place) : undefined;
    const trail = name === tab ? [] : this.#trail.slice(0, behind);
    this.#trail = [...(trail.length || name === tab ? trail : [tab]), place];
    offerWayBack(name !== tab);
    this.#screen = openHome(root, PAGES[name], id, this);
  }

  #close() {
    this.#screen?.close();
    this.#screen = null;
    return ++this.#asked;
  }
}

function loadScreens(place, onTrouble) {
  const [name] = partsOf(place);
  if (name === "match") return load("table/match.js", onTrouble);
  if (name === "watch") return load("watch/watch.js", onTrouble);
  if (name === "lesson") return load("lesson/lesson.js", onTrouble);
  if (name === "puzzle") return load("puzzle/puzzle.js", onTrouble);
  return load("home/pages.js", onTrouble);
}

/** Each screen gets a new root, so that it leaves nothing behind on it. */
function newRoot(isTable) {
  const root = element("main");
  document.querySelector("main").replaceWith(root);
  showOnline(true);
  document.body.classList.toggle("at-table", isTable);
  // Dragging a card down must not drag the whole app.
  send("setup_swipe_behavior", { allow_vertical_swipe: !isTable });
  tintClient();
  return root;
}

function offerWayBack(isOffered) {
  backBar.hidden = !isOffered || supports("setup_back_button");
  send("setup_back_button", { is_visible: isOffered });
}

async function fetchTexts() {
  const language = launch.user.language_code ?? navigator.language;
  for (let failures = 0; ; failures++) {
    const texts = await request(`texts?${new URLSearchParams({ language })}`).catch(() => null);
    if (texts) return texts;
    showOnline(false);
    await sleep(pauseAfter(failures));
  }
}

async function start() {
  connectBridge();
  followClient();
  send("ready");
  send("expand");
  // A table that half works would still keep the chat silent.
  const isTooOld = !(window.HTMLDialogElement && Array.prototype.at);
  if (launch.initData && !isTooOld) loadScreens(addressedPlace());
  const texts = await fetchTexts();
  useTexts(texts);
  document.title = t("Gin rummy");
  guardPresses();
  startCountdowns();
  const app = new App(texts.bot_link);
  if (!launch.initData) app.refused("outside");
  else if (isTooOld) app.refused("old_browser");
  else app.begin();
}

start();
