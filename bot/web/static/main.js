// The page as a whole: which screen is open, and the way back from it.

import { request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";
import { showOnline } from "./banner.js";
import { connectBridge, listen, send, supports } from "./bridge.js";
import { Calls } from "./calls.js";
import { startCountdowns } from "./countdown.js";
import { element } from "./dom.js";
import { openHome } from "./home/home.js";
import { PAGES } from "./home/pages.js";
import { launch } from "./launch.js";
import { openLesson } from "./lesson/lesson.js";
import { Link } from "./link.js";
import { drawNotice } from "./notices.js";
import { sendKeptMoves } from "./outbox.js";
import { addressedPlace, HOME, partsOf, setAddressedPlace } from "./places.js";
import { guardPresses } from "./presses.js";
import { openTable } from "./table/table.js";
import { t, useTexts } from "./texts.js";
import { followClient, tintClient } from "./theme.js";

const backBar = document.querySelector("#back-bar");

class App {
  calls = new Calls((id) => this.go(`match/${id}`));
  #botLink;
  #screen = null;
  /** The pages of the home through which the player came, the latest last. */
  #trail = [];

  constructor(botLink) {
    this.#botLink = botLink;
    const back = () => this.#screen.back?.() || this.leave();
    listen("back_button_pressed", back);
    backBar.append(element("button", { type: "button", click: back }, t("← Back")));
  }

  begin() {
    sendKeptMoves();
    this.go(addressedPlace());
  }

  go(place) {
    const [name, id] = partsOf(place);
    setAddressedPlace(place);
    if (name === "match") this.#open("table", (root) => this.#openMatch(root, id));
    else if (name === "lesson") this.#open("table", (root) => openLesson(root, id, this));
    else if (!PAGES[name]) this.go(HOME);
    else {
      const { tab } = PAGES[name];
      const behind = this.#trail.includes(place) ? this.#trail.indexOf(place) : undefined;
      const trail = name === tab ? [] : this.#trail.slice(0, behind);
      this.#trail = [...(trail.length || name === tab ? trail : [tab]), place];
      this.#open(name === tab ? "tab" : "page", (root) => openHome(root, PAGES[name], id, this));
    }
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
    this.#open("notice", (root) => {
      root.append(drawNotice(code, message, ways));
      root.querySelector("h1").focus();
      return {};
    });
  }

  #openMatch(root, id) {
    const link = new Link(id, this);
    const table = openTable(root, link);
    link.follow((state) => table.show(state));
    return {
      back: () => table.back(),
      close() {
        link.close();
        table.close();
      },
    };
  }

  /** Each screen gets a new root, so that it leaves nothing behind on it. */
  #open(kind, draw) {
    this.#screen?.close?.();
    showOnline(true);
    const root = element("main");
    document.querySelector("main").replaceWith(root);
    this.#screen = draw(root);
    const isTable = kind === "table";
    const hasWayBack = isTable || kind === "page";
    document.body.classList.toggle("at-table", isTable);
    backBar.hidden = !hasWayBack || supports("setup_back_button");
    send("setup_back_button", { is_visible: hasWayBack });
    // Dragging a card down must not drag the whole app.
    send("setup_swipe_behavior", { allow_vertical_swipe: !isTable });
    tintClient();
  }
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
  const texts = await fetchTexts();
  useTexts(texts);
  document.title = t("Gin rummy");
  guardPresses();
  startCountdowns();
  const app = new App(texts.bot_link);
  if (!launch.initData) app.refused("outside");
  // A table that half works would still keep the chat silent.
  else if (!(window.HTMLDialogElement && Array.prototype.at)) app.refused("old_browser");
  else app.begin();
}

start();
