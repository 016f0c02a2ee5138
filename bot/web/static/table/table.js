// A match's table: which of its screens is up, and what they share.

import { showOnline } from "../banner.js";
import { haptic, isVisible, onVisibility } from "../bridge.js";
import { Sprites } from "../cards/sprites.js";
import { element } from "../dom.js";
import { fadeOut } from "../frames.js";
import { load } from "../load.js";
import { t } from "../texts.js";
import { Header } from "./header.js";
import { News, wayBack } from "./news.js";
import { Notes } from "./notes.js";
import { fetchPrefs, prefs } from "./prefs.js";
import { Saved } from "./saved.js";
import { Sheets } from "./sheets.js";
import { restSounds, sound, wakeSounds } from "./sounds.js";

const RETRY_MS = 2000;

/** The exports of endings.js, once they have come. */
let endings = null;

async function loadEndings() {
  endings = await load("table/endings.js", () => showOnline(false));
}

/** `screens` has Play. An onlooker's has their own Reveal and Result too, and none of them makes a move. */
export function openTable(root, link, screens, { viewOnly = false } = {}) {
  return new Table(root, link, screens, viewOnly);
}

/**
 * A screen has a root, draw(), which lays its cards out afresh, and perhaps show(state), key(event) and close().
 * Play and Result follow the match. Reveal and Review stay until the player leaves them.
 */
class Table {
  /** @type {any} The match as the server last told it. */
  state = null;
  /** What holds for every match on this device. */
  device = new Saved("look");
  sprites = new Sprites();
  notes = new Notes();
  sheets = new Sheets(() => this.#showNews());
  header = new Header(this);
  /** Whether the reader only looks on. The table is then silent. */
  viewOnly;
  #given;
  #parent;
  #news = new News((words) => this.notes.announce(words));
  #lifetime = new AbortController();
  #isEndKnown = false;
  #screen = null;
  #isRevealDue = false;
  #isThinking = false;
  #isClosed = false;
  #needsPrefs = true;
  #body = element("div", { class: "screen" });
  #sizes = new ResizeObserver(() => this.redraw());
  #onKey = (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || this.sheets.root.open);
    if (isPlain) this.#screen?.key?.(event);
  };

  constructor(root, link, screens, viewOnly) {
    this.link = link;
    this.viewOnly = viewOnly;
    this.#given = screens;
    this.#parent = root;
    this.#body.append(this.sprites.root, this.notes.root);
    this.root = element("div", { class: "table" }, this.header.root, this.#body, this.sheets.root);
    link.calls.onChange(() => this.#showNews(), this.#lifetime.signal);
    this.#sizes.observe(this.#body);
    document.addEventListener("keydown", this.#onKey);
    const { signal } = this.#lifetime;
    for (const type of ["pointerup", "click", "keydown"])
      document.addEventListener(type, () => this.#wakeSounds(), { signal });
    onVisibility(() => (isVisible() ? this.#wakeSounds() : restSounds()), signal);
    this.#learnPrefs();
  }

  show(state) {
    const before = this.state;
    this.state = state;
    if (!before) this.#begin();
    this.#learnPrefs();
    const isMyTurn = before && state.legal_moves.length > 0 && !before.legal_moves.length;
    // A match that is played out has sounded already, with its last round.
    if (before && !before.end && state.end && !state.end.is_played_out)
      sound(state.end.winner === state.seat ? "won" : "ended");
    this.root.classList.toggle("four-colours", this.hasFourColours);
    this.header.follow(state);
    if (state.rematch?.state === "playing" && before && before.rematch?.state !== "playing") {
      this.link.open(state.rematch.id);
    } else if (!this.#screen || this.#screen.show) {
      this.resume();
    } else {
      this.#screen.offer?.();
      if (isMyTurn) this.callToMove();
    }
    this.#showNews();
  }

  back() {
    if (this.sheets.root.open) this.sheets.close();
    else if (this.#isShowing(this.#screens.Review) || this.#screen?.isReplay) this.moveOn();
    else return false;
    return true;
  }

  close() {
    this.#isClosed = true;
    this.#screen?.close?.();
    this.header.close();
    restSounds();
    this.#lifetime.abort();
    this.#sizes.disconnect();
    document.removeEventListener("keydown", this.#onKey);
  }

  redraw() {
    this.#screen?.draw();
  }

  /** Go to where the match stands, by way of a round's end that the player hasn't seen. */
  resume() {
    const { sheet, round, end } = this.state;
    if (sheet.length > this.saved.values.revealed && (!end || end.is_played_out)) {
      this.#revealLatest();
      return;
    }
    if (this.#isRevealDue) return;
    const Screen = round ? this.#screens.Play : this.#screens.Result;
    if (!Screen) {
      loadEndings().then(() => this.#isClosed || this.resume());
      return;
    }
    if (!this.#isShowing(Screen)) this.put(new Screen(this));
    this.#screen.show(this.state);
  }

  /** Resume at the player's press, which shows before the next screen is built. */
  async moveOn() {
    const screen = this.#screen;
    await fadeOut(this.#body);
    if (!this.#isClosed && this.#screen === screen) this.resume();
  }

  /** Open a round's review, after so many of its turns or else at its first remark. */
  async review(index, turns) {
    this.sheets.close();
    const [review] = await Promise.all([this.think(`rounds/${index}/review`), loadEndings()]);
    if (!review || this.#isClosed || this.#isRevealDue) return null;
    const screen = this.put(new this.#screens.Review(this, review));
    screen.start(turns);
    return screen;
  }

  /** Open a round's end again. */
  async replay(index) {
    this.sheets.close();
    const reveal = await this.#fetchReveal(index);
    if (!reveal || this.#isClosed || this.#isRevealDue) return;
    this.#screen?.markSeen?.();
    this.put(new this.#screens.Reveal(this, reveal, true)).start();
  }

  put(screen) {
    this.#screen?.close?.();
    this.#screen?.root.remove();
    this.sheets.close();
    this.notes.clear();
    this.#screen = screen;
    this.#body.prepend(screen.root);
    this.#isEndKnown ||=
      this.#isShowing(this.#screens.Result) || (this.#isShowing(this.#screens.Reveal) && screen.isLast);
    this.#showNews();
    return screen;
  }

  /** Open the first hand, which leads back here. */
  learn() {
    this.link.go(`lesson/${this.link.id}`);
  }

  callToMove() {
    haptic("soft");
    sound("turn");
  }

  /** The chat's choice, unless one was made here: there it would also turn a hand of text into a picture. */
  get hasFourColours() {
    return this.device.values.fourColours ?? this.state.four_colours ?? prefs.look === "four";
  }

  recolour(fourColours) {
    this.device.set({ fourColours });
    this.root.classList.toggle("four-colours", fourColours);
  }

  /** A request's answer. If it is refused, the player is told why, and the answer is null. */
  async attempt(request) {
    try {
      return await request;
    } catch (refusal) {
      this.notes.toast(refusal.message);
      return null;
    }
  }

  post(path, body) {
    return this.attempt(this.link.post(path, body));
  }

  /** Ask the coach, who takes a while. A second tap meanwhile asks nothing. */
  async think(path) {
    if (this.#isThinking) return null;
    this.#isThinking = true;
    this.notes.set("thinking", t("The coach is thinking…"));
    const answer = await this.attempt(this.link.get(path));
    this.#isThinking = false;
    this.notes.set("thinking");
    return this.#isClosed ? null : answer;
  }

  /** A round's end is news only until the player has moved on from it, here or in the chat. */
  #begin() {
    const { sheet, round } = this.state;
    // All the matches watched share one entry, or they would push out those that are played.
    this.saved = new Saved(this.viewOnly ? "watched" : `${this.state.id} ${this.state.seat}`);
    const seen = this.saved.values.revealed;
    const isNews = !this.viewOnly && (round ? round.is_fresh : seen !== undefined);
    this.saved.set({ revealed: isNews ? Math.min(seen ?? 0, sheet.length) : sheet.length });
    this.#parent.append(this.root);
  }

  /** Once for a table, unless that fails. */
  async #learnPrefs() {
    if (!this.#needsPrefs) return;
    this.#needsPrefs = false;
    this.#needsPrefs = !(await fetchPrefs());
    if (this.#isClosed) return;
    if (this.state) this.root.classList.toggle("four-colours", this.hasFourColours);
    this.redraw();
    this.#wakeSounds();
  }

  #wakeSounds() {
    if (!this.viewOnly) wakeSounds();
  }

  /** Those that have been loaded. */
  get #screens() {
    return this.viewOnly ? this.#given : { ...this.#given, ...endings };
  }

  async #revealLatest() {
    if (this.#isRevealDue) return;
    this.#isRevealDue = true;
    const reveal = await this.#fetchReveal(this.state.sheet.length - 1);
    if (reveal && !this.#isClosed) await this.#screen?.showEnd?.(reveal);
    this.#isRevealDue = false;
    if (this.#isClosed) return;
    if (reveal) this.put(new this.#screens.Reveal(this, reveal)).start();
    else setTimeout(() => this.#isClosed || this.resume(), RETRY_MS);
  }

  async #fetchReveal(index) {
    const asked = this.attempt(this.link.get(`rounds/${index}`));
    const [reveal] = await Promise.all([asked, this.#screens.Reveal ?? loadEndings()]);
    return reveal;
  }

  #isShowing(Screen) {
    return Boolean(Screen) && this.#screen instanceof Screen;
  }

  #showNews() {
    if (!this.state) return;
    const { sheets, link } = this;
    const goBack = () => {
      sheets.close();
      this.#screen?.markSeen?.();
      this.moveOn();
    };
    const isCovered = sheets.root.open || (this.#screen && !this.#screen.show);
    this.#news.show(
      sheets.root.open ? sheets.above : this.header.line,
      isCovered ? wayBack(this.state, this.#isEndKnown, goBack) : null,
      link.calls.way([link.id]),
    );
  }
}
