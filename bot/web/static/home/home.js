// @ts-check
// The frame around every page of the home: its title, the tabs, and keeping what it shows up to date.

import { Refusal, request } from "../api.js";
import { pauseAfter } from "../backoff.js";
import { showLost, showOnline } from "../banner.js";
import { haptic, isVisible, onVisibility } from "../bridge.js";
import { CallButton } from "../calls.js";
import { Connection } from "../connection.js";
import { element } from "../dom.js";
import { painted } from "../frames.js";
import { t } from "../texts.js";
import { empty } from "./parts.js";
import { drawTabs } from "./tabs.js";

/** @import { Call, Calls } from "../calls.js" */
/** @import { Child } from "./parts.js" */

/**
 * @typedef {object} App
 * @property {Calls} calls
 * @property {(place: string) => void} go
 * @property {(place: string) => void} replace The way back then skips the page that is open.
 * @property {() => void} leave
 * @property {() => void} expectTable
 * @property {(code: string, message?: string) => void} refused
 */

/**
 * @template Data
 * @typedef {object} Page
 * @property {string} tab The tab under which it lies. A tab's own page has the tab's name.
 * @property {(id: string) => string} route Gives its data, by GET.
 * @property {string} [extra] A route whose answer the page can do without. It is asked once each time that the page comes into sight.
 * @property {(data: Data | null) => string} title The data is null until it has come.
 * @property {(data: Data, home: Home) => Child[]} draw
 * @property {boolean} [isLive] Others can change it, so it is fetched again and again.
 * @property {(data: Data) => string[]} [shows] The matches that it leads to by itself, which need no call.
 */

/** @typedef {{calls: Call[], challenges: string[], now: number}} News */

const REFRESH_MS = 5000;

/**
 * @param {HTMLElement} root
 * @param {Page<any>} page
 * @param {string} id
 * @param {App} app
 */
export function openHome(root, page, id, app) {
  return new Home(root, page, id, app);
}

export class Home {
  /** @type {Record<string, any>} What a page remembers between its redraws, such as a choice. */
  memory = {};
  /** @type {any} The answer of the page's extra route, or null. */
  extra = null;
  /** @type {Promise<unknown> | null} */
  #askedExtra = null;
  #page;
  #connection;
  /** @type {any} */
  #data = null;
  /** @type {string[]} The matches that have been in the page's own sight since it opened. */
  #inSight = [];
  /** @type {string[]} The open ones, as the socket last told. */
  #challenges = [];
  #asked = 0;
  #failures = 0;
  #isPosting = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #lifetime = new AbortController();
  #call = new CallButton("other");
  #title = element("h1", { tabindex: -1, dir: "auto" });
  #body = element("div", { class: "home-body" });

  /**
   * @param {HTMLElement} root
   * @param {Page<any>} page
   * @param {string} id What the page shows, such as a club.
   * @param {App} app
   */
  constructor(root, page, id, app) {
    this.id = id;
    this.app = app;
    this.#page = page;
    this.#title.textContent = page.title(null);
    const header = element("header", {}, this.#call.root, this.#title);
    const tabs = drawTabs(page.tab, (place) => this.go(place));
    root.append(element("div", { class: "home" }, header, this.#body, tabs));
    this.#title.focus();
    this.#connection = new Connection(null, {
      calls: (/** @type {News} */ message) => this.#hear(message),
      online() {}, // the page's own requests tell that
      refused: (/** @type {string} */ code, /** @type {string} */ message) => app.refused(code, message),
    });
    onVisibility(() => {
      this.#askedExtra = null;
      this.refresh();
    }, this.#lifetime.signal);
    this.refresh();
  }

  close() {
    this.#lifetime.abort();
    this.#connection.close();
    clearTimeout(this.#timer);
  }

  /** @param {string} place */
  go(place) {
    haptic("selection");
    this.app.go(place);
  }

  /**
   * Make a request, and then fetch the page again. Gives the answer, or null if there is nothing to act on:
   * it was refused and the player has been told why, another was on its way, or they have left the page.
   * @param {string} path
   * @param {object} [body]
   */
  async post(path, body = {}) {
    if (this.#isPosting) return null;
    this.#isPosting = true;
    this.#body.setAttribute("aria-busy", "true");
    showLost(null);
    // Nearly all that a player asks for here leads to a table.
    painted().then(() => this.app.expectTable());
    const answer = await request(path, body).catch((refusal) => showLost(refusal.message) ?? null);
    this.#isPosting = false;
    this.#body.removeAttribute("aria-busy");
    if (this.#lifetime.signal.aborted) return null;
    // After the caller has had its say, since it may well leave the page.
    this.#fetchIn(0);
    return answer;
  }

  async refresh() {
    clearTimeout(this.#timer);
    if (!isVisible()) return;
    const asked = ++this.#asked;
    if (this.#page.extra) this.#askedExtra ??= request(this.#page.extra).catch(() => null);
    const answer = await request(this.#page.route(encodeURIComponent(this.id))).catch((refusal) => refusal);
    // The two are drawn together, so that nothing moves under a finger.
    const extra = await this.#askedExtra;
    if (!extra) this.#askedExtra = null;
    if (this.#lifetime.signal.aborted || asked !== this.#asked) return;
    const isPassing = answer instanceof Refusal && answer.isPassing;
    showOnline(!isPassing);
    this.#failures = isPassing ? this.#failures + 1 : 0;
    if (isPassing) this.#fetchIn(pauseAfter(this.#failures));
    else if (answer instanceof Refusal) this.#showRefusal(answer);
    else this.#accept(answer, extra ?? this.extra);
  }

  /** A redraw keeps the reader's place. */
  redraw() {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.does;
    const scrolled = this.#body.scrollTop;
    this.#title.textContent = this.#page.title(this.#data);
    this.#body.replaceChildren(...element("div", {}, ...this.#page.draw(this.#data, this)).childNodes);
    this.#body.scrollTop = scrolled;
    const controls = /** @type {HTMLElement[]} */ ([...this.#body.querySelectorAll("[data-does]")]);
    controls.find((control) => control.dataset.does === focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {unknown} data
   * @param {unknown} extra
   */
  #accept(data, extra) {
    if (this.#page.isLive) this.#fetchIn(REFRESH_MS);
    if (JSON.stringify([data, extra]) === JSON.stringify([this.#data, this.extra])) return;
    if (!this.#data) this.#inSight = this.#page.shows?.(data) ?? [];
    this.#data = data;
    this.extra = extra;
    this.#call.show(this.app.calls.way(this.#inSight));
    this.redraw();
  }

  /** @param {Refusal} refusal */
  #showRefusal({ status, code, message }) {
    this.#data = null;
    if (status === 401 || status === 403) this.app.refused(code, message);
    else this.#body.replaceChildren(empty("🔍", t("There is nothing here"), message));
  }

  /** @param {News} message */
  #hear(message) {
    const before = [this.app.calls.all.map(({ id }) => id), this.#challenges];
    this.#challenges = message.challenges;
    const now = message.calls.map(({ id }) => id);
    this.app.calls.hear(message);
    this.#inSight = this.#inSight.filter((id) => now.includes(id));
    if (!this.#data) return;
    this.#call.show(this.app.calls.way(this.#inSight));
    if (this.#page.isLive && String(before) !== String([now, this.#challenges])) this.refresh();
  }

  /** @param {number} ms */
  #fetchIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), ms);
  }
}
