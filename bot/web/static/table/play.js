// The round in play: how each new state comes onto the table, and how the player's own move goes out.

import { haptic } from "../bridge.js";
import { painted } from "../frames.js";
import { t } from "../texts.js";
import { Asides } from "./asides.js";
import { Choice } from "./choice.js";
import { Felt } from "./felt.js";
import { aboutDeadwood, aboutGin, aboutKnock } from "./glossary.js";
import { note } from "./notes.js";
import { offers } from "./offers.js";
import { prefs } from "./prefs.js";
import { afterOwnMove, afterTheirLastTurn, isBeforeTheirTurn, sceneOf, withinTheirTurn } from "./scenes.js";
import { sound } from "./sounds.js";
import { Pauses } from "./timing.js";

/** How long each half of a turn is in sight, and then a round's last card. */
const STEP_MS = 480;
const LAST_CARD_MS = 1100;

export class Play {
  /** The state that is on the table, which an animation can keep behind the server's. */
  state = null;
  scene = null;
  #table;
  #choice;
  #asides;
  #pauses = new Pauses();
  #isAnimating = false;
  /** The player's move that is on its way to the server: {byKey, isStuck}. */
  #sending = null;
  #movedAt = 0;

  constructor(table) {
    const choice = new Choice(table, this);
    this.#table = table;
    this.#choice = choice;
    this.#asides = new Asides(table, {
      sort: () => choice.sort(),
      hint: () => choice.askForHint(),
    });
    this.felt = new Felt(table.sprites, choice.hand, this.#asides, {
      onStock: () => this.make("draw"),
      onPile: (isPull) => (isPull ? this.make("take") : choice.usePile()),
      onDeadwood: () => this.tell(aboutDeadwood()),
      onRules: () => this.tell(aboutKnock(this.scene.knock_limit)),
    });
    this.root = this.felt.root;
  }

  /** Those that can be made at this moment. */
  get moves() {
    return this.#isAnimating || this.#sending ? [] : this.state.legal_moves;
  }

  async show(state) {
    const isNews = state.number !== this.state?.number;
    if (this.#isAnimating || (this.#sending && !isNews)) return;
    if (isNews && this.scene && isBeforeTheirTurn(this.scene, state.round)) {
      await this.#showTheirPickUp(state.round);
      this.#isAnimating = false;
    }
    this.#arrive(state);
    if (this.#table.state !== state) this.#table.resume();
  }

  /** The opponent's turn that ended the round, if it follows from what is on the table. No move comes after it. */
  async showEnd({ last_turn, title }) {
    if (!last_turn || this.#isAnimating || !isBeforeTheirTurn(this.scene, last_turn)) return;
    await this.#showTheirPickUp(last_turn);
    this.scene = afterTheirLastTurn(this.scene, last_turn);
    this.felt.say(last_turn.news, title);
    this.root.classList.add("ended");
    this.draw();
    haptic("heavy");
    await this.#pauses.wait(LAST_CARD_MS);
  }

  key(event) {
    if (!event.repeat) this.#choice.key(event);
  }

  close() {
    this.#pauses.cancel();
    this.#table.sprites.root.classList.remove("unsent");
  }

  draw() {
    if (!this.state) return;
    this.#asides.lesson.hidden = !prefs.is_newcomer || Boolean(this.state.lesson);
    const [{ felt, scene, moves }, choice] = [this, this.#choice];
    const chosen = choice.card;
    const caption = chosen
      ? t("Deadwood left")
      : scene.new_card && !this.#sending
        ? t("Best deadwood")
        : t("Deadwood");
    const points = chosen ? scene.discards[chosen].deadwood : scene.hand.deadwood;
    felt.showDeadwood(points, caption, moves.includes(`knock ${chosen ?? scene.best_knock}`));
    felt.labelPiles(scene, moves, chosen);
    felt.notePiles([this.state.number, moves.length > 0, choice.advice].join(" "));
    this.#table.sprites.root.classList.toggle("unsent", Boolean(this.#sending?.isStuck));
    felt.listDiscards(scene, this.state.by_memory);
    felt.prompt.classList.toggle("yours", moves.length > 0 || Boolean(this.#sending?.isStuck));
    const handlers = {
      play: (move) => this.make(move),
      discard: (card) => choice.discard(card),
      knock: (card) => choice.knock(card),
      claim: this.state.can_claim && !this.#isAnimating && (() => this.#table.post("claim")),
    };
    felt.actions.show(offers(scene, moves, choice.lifted, handlers));
    this.#asides.memory.follow(scene);
    this.#asides.light({ canSort: choice.order.isOwn, canHint: moves.length > 0 });
    const marks = (move) => [moves.includes(move) && "offered", choice.advice === move && "advised"];
    const upcard = [...marks("take"), chosen && "offered"];
    choice.layOut((hand) => felt.place(scene, hand, { stock: marks("draw"), upcard }));
  }

  /** Words that stay until they are tapped, or the player goes on. */
  tell(words, kind = "meaning", choices = []) {
    const click = () => {
      this.felt.ask(null);
      this.draw();
    };
    this.felt.ask(note(words, [], { class: `note ${kind}`, click }, choices));
    this.#table.notes.announce(words);
    this.draw();
  }

  /** The table shows the move at once, and takes it back if the server refuses. */
  async make(move, { sure = false, byKey = Boolean(this.root.querySelector("button:focus-visible")) } = {}) {
    if (!this.moves.includes(move)) {
      if (!this.#sending) this.felt.nudge();
      return;
    }
    const { state } = this;
    const sending = { byKey, isStuck: false };
    [this.#sending, this.#movedAt] = [sending, performance.now()];
    this.scene = afterOwnMove(this.scene, move);
    this.#choice.letGo();
    this.#choice.forget();
    if (/discard|pass/.test(move)) this.felt.say("", state.round.waiting);
    if (/knock|biggin/.test(move)) this.felt.say("", t("Laying the cards down…"));
    this.draw();
    if (byKey && !this.scene.new_card) this.felt.stock.focus();
    haptic(/knock|biggin/.test(move) ? "heavy" : "light");
    // A knock's sound is that of the round's end.
    if (/take|draw|discard/.test(move)) painted().then(() => sound("card"));
    const onStuck = () => this.#sending === sending && this.#showUnsent();
    if (await this.#table.link.move({ number: state.number, move, sure }, onStuck)) return;
    if (this.state !== state || this.#isAnimating || !this.root.isConnected) return;
    this.#arrive(state);
    this.#table.resume();
  }

  /** A newcomer is told once about each way to end a round, when its button first comes. */
  #explainEnding({ best_knock, discards, knock_limit }) {
    const { device } = this.#table;
    const isGin = !discards[best_knock].deadwood;
    const isBig = this.state.legal_moves.includes("biggin");
    const known = isBig ? "knowsBigGin" : isGin ? "knowsGin" : "knowsKnock";
    if (!prefs.is_newcomer || device.values[known]) return;
    device.set({ [known]: true });
    this.tell(isGin ? aboutGin(isBig) : aboutKnock(knock_limit));
  }

  #showUnsent() {
    if (this.#sending.isStuck || this.#isAnimating || !this.root.isConnected) return;
    this.#sending.isStuck = true;
    this.felt.say(t("It will go as soon as there is a connection"), t("The move hasn't been sent yet"));
    this.draw();
  }

  async #showTheirPickUp(round) {
    this.#isAnimating = true;
    if (this.#sending) this.#sending.isStuck = false;
    // The computer answers before the player's own discard has landed.
    await this.#pauses.wait(this.#movedAt + STEP_MS - performance.now());
    this.scene = withinTheirTurn(this.scene, round);
    this.draw();
    await this.#pauses.wait(STEP_MS);
  }

  #arrive(state) {
    const [{ felt, state: before }, choice, sent, { round }] = [this, this.#choice, this.#sending, state];
    const held = this.scene && choice.order.cards(this.scene.hand);
    [this.state, this.scene, this.#sending] = [state, sceneOf(state), null];
    choice.order.follow(state);
    if (String(held) !== String(choice.order.cards(round.hand))) choice.letGo();
    if (state.number !== before?.number) choice.forget();
    this.#table.header.showRound(state.sheet.length, state.scores);
    felt.say(round.news ?? "", round.prompt);
    felt.teach(state.lesson?.words);
    felt.showRules(round);
    this.#asides.show(state);
    this.draw();
    if (!before) felt.prompt.focus();
    else if (sent?.byKey && round.new_card) choice.hand.focus(round.new_card);
    else if (state.number !== before.number && state.legal_moves.length && !round.new_card)
      this.#table.callToMove();
    if (round.best_knock && !state.lesson) this.#explainEnding(round);
    const deadwood = round.new_card && felt.deadwood.textContent;
    if (round.prompt !== before?.round.prompt || state.number !== before.number)
      this.#table.notes.announce(round.own_card ?? round.news, deadwood, round.prompt);
  }
}
