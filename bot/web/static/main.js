// The page as a whole: which screen is open, and the way back from it.

import { request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";
import { showOnline } from "./banner.js";
import { connectBridge, listen, send, supports } from "./bridge.js";
import { Calls } from "./calls.js";
import { startCountdowns } from "./countdown.js";
import { element } from "./dom.js";
import { addressedMatch, launch, setAddressedMatch } from "./launch.js";
import { Link } from "./link.js";
import { openList } from "./list.js";
import { drawNotice } from "./notices.js";
import { sendKeptMoves } from "./outbox.js";
import { guardPresses } from "./presses.js";
import { openTable } from "./table/table.js";
import { t, useTexts } from "./texts.js";
import { followClient, tintClient } from "./theme.js";

const backBar = document.querySelector("#back-bar");

class App {
  calls = new Calls((id) => this.showMatch(id));
  #botLink;
  #screen = null;

  constructor(botLink) {
    this.#botLink = botLink;
    const back = () => this.#screen.back?.() || this.showList();
    listen("back_button_pressed", back);
    backBar.append(element("button", { type: "button", click: back }, t("← Back")));
  }

  begin() {
    sendKeptMoves();
    this.showAddressed();
  }

  showAddressed() {
    const id = addressedMatch();
    if (id) this.showMatch(id);
    else this.showList();
  }

  showList() {
    setAddressedMatch(null);
    this.#open((root) => openList(root, this));
  }

  showMatch(id) {
    setAddressedMatch(id);
    this.#open((root) => {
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
    });
  }

  refused(code, message) {
    const ways = {
      retry: () => this.showAddressed(),
      showList: () => this.showList(),
      botLink: this.#botLink,
    };
    this.#open((root) => {
      root.append(drawNotice(code, message, ways));
      root.querySelector("h1").focus();
      return {};
    });
  }

  /** Each screen gets a new root, so that it leaves nothing behind on it. */
  #open(draw) {
    this.#screen?.close?.();
    showOnline(true);
    const root = element("main");
    document.querySelector("main").replaceWith(root);
    this.#screen = draw(root);
    const isTable = "back" in this.#screen;
    document.body.classList.toggle("at-table", isTable);
    backBar.hidden = !isTable || supports("setup_back_button");
    send("setup_back_button", { is_visible: isTable });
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
