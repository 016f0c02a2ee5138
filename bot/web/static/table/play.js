// The round in play: what a tap, a drag or a key does, and how each new state comes onto the table.

import { haptic } from "../bridge.js";
import { label } from "../cards/names.js";
import { t } from "../texts.js";
import { Asides } from "./asides.js";
import { Drag, moved } from "./drag.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { note } from "./notes.js";
import { offers } from "./offers.js";
import { Order } from "./order.js";
import { afterOwnMove, isBeforeTheirTurn, sceneOf, UNSEEN, withinTheirTurn } from "./scenes.js";
import { Pauses, SECOND_TAP_MS } from "./timing.js";

/** How long each half of a turn is in sight. */
const STEP_MS = 480;

export class Play {
  #table;
  #felt;
  #hand;
  #order;
  #asides;
  #pauses = new Pauses();
  /** The state that is on the table, which an animation can keep behind the server's. */
  #state = null;
  #scene = null;
  #isAnimating = false;
  /** The player's move that is on its way to the server: {byKey}. */
  #sending = null;
  #movedAt = 0;
  #lifted = null;
  #liftedAt = 0;
  #drag = null;
  /** The move that a hint has named. */
  #advice = null;

  constructor(table) {
    this.#table = table;
    this.#order = new Order(table.saved);
    this.#hand = new Hand(table.sprites, {
      tap: (card) => this.#lift(card),
      drag: (card, centre) => this.#dragTo(card, centre),
      drop: (cancelled) => this.#drop(cancelled),
      shift: (card, by) => this.#shift(card, by),
      focus: () => this.root.isConnected && this.draw(),
    });
    this.#asides = new Asides(table, { sort: () => this.#sort(), hint: () => this.#askForHint() });
    this.#felt = new Felt(table.sprites, this.#hand, this.#asides, {
      onStock: () => this.#play("draw"),
      onPile: (isPull) => (isPull ? this.#play("take") : this.#usePile()),
    });
    this.root = this.#felt.root;
  }

  async show(state) {
    const isNews = state.number !== this.#state?.number;
    if (this.#isAnimating || (this.#sending && !isNews)) return;
    if (isNews && this.#scene && isBeforeTheirTurn(this.#scene, state.round))
      await this.#showTheirTurn(state);
    this.#arrive(state);
    if (this.#table.state !== state) this.#table.resume();
  }

  key({ code, repeat, target }) {
    if (repeat) return;
    if (code === "Escape") this.#lower();
    else if (code === "KeyS") this.#play("draw", { byKey: true });
    else if (code === "KeyD") this.#usePile({ byKey: true });
    else if (/^Arrow(Left|Right)$/.test(code) && !this.#hand.root.contains(target)) this.#hand.enter();
  }

  close() {
    this.#pauses.cancel();
  }

  draw() {
    if (!this.#state) return;
    const [felt, scene, moves, chosen] = [this.#felt, this.#scene, this.#moves, this.#chosen];
    const caption = chosen
      ? t("Deadwood left")
      : scene.new_card && !this.#sending
        ? t("Deadwood from")
        : t("Deadwood");
    const points = chosen ? scene.discards[chosen].deadwood : scene.hand.deadwood;
    felt.showDeadwood(points, caption, moves.includes(`knock ${chosen ?? scene.best_knock}`));
    felt.labelPiles(scene, moves, chosen);
    felt.listDiscards(scene, this.#state.by_memory);
    felt.prompt.classList.toggle("yours", moves.length > 0);
    const handlers = {
      play: (move) => this.#play(move),
      discard: (card) => this.#discard(card),
      claim: this.#state.can_claim && (() => this.#table.post("claim")),
    };
    felt.actions.show(offers(scene, moves, this.#lifted, handlers));
    this.#asides.light({ canSort: this.#order.isOwn, canHint: moves.length > 0 });

    const slots = felt.slots(this.#order.groups(scene.hand));
    this.#hand.show(
      slots.filter(({ card }) => card !== UNSEEN),
      this.#lifted,
      scene,
    );
    const marks = (move) => [moves.includes(move) && "offered", this.#advice === move && "advised"];
    const hand = (this.#drag?.spots ?? slots).map((spot) => this.#marked(spot));
    felt.place(scene, hand, { stock: marks("draw"), upcard: [...marks("take"), chosen && "offered"] });
  }

  get #moves() {
    return this.#isAnimating || this.#sending ? [] : this.#state.legal_moves;
  }

  /** The card that the pile is about to get. */
  get #chosen() {
    const drag = this.#drag;
    return drag?.isOverPiles && this.#moves.includes(`discard ${drag.card}`) ? drag.card : this.#lifted;
  }

  #marked(spot) {
    const { card } = spot;
    const marks = [
      card === this.#scene.new_card && "new",
      card === this.#lifted && "lifted",
      card === this.#hand.focused && "focused",
      this.#advice?.endsWith(` ${card}`) && "advised",
      this.#moves.includes(`knock ${card}`) && "knocks",
    ];
    const badge = card === this.#chosen ? this.#scene.discards[card].deadwood : "";
    return { ...spot, marks: [...spot.marks, ...marks], badge };
  }

  async #showTheirTurn(state) {
    this.#isAnimating = true;
    // The computer answers before the player's own discard has landed.
    await this.#pauses.wait(this.#movedAt + STEP_MS - performance.now());
    this.#scene = withinTheirTurn(this.#scene, state.round);
    this.draw();
    await this.#pauses.wait(STEP_MS);
    this.#isAnimating = false;
  }

  #arrive(state) {
    const [felt, before, sent, { round }] = [this.#felt, this.#state, this.#sending, state];
    const held = this.#scene && this.#order.cards(this.#scene.hand);
    [this.#state, this.#scene, this.#sending] = [state, sceneOf(state), null];
    this.#order.follow(state);
    if (String(held) !== String(this.#order.cards(round.hand))) this.#drag = null;
    if (state.number !== before?.number) this.#forgetChoice();
    const caption = t("Round {number}", { number: state.sheet.length + 1 });
    this.#table.header.show({ scores: state.scores, caption, turn: state.turn });
    felt.say(
      [round.news, round.is_fresh && round.has_house_rules && round.rules].filter(Boolean).join(" · "),
      round.prompt,
    );
    felt.rules.textContent = round.rules;
    this.#asides.show(state);
    this.draw();
    if (!before) felt.prompt.focus();
    else if (sent?.byKey && round.new_card) this.#hand.focus(round.new_card);
    else if (state.number !== before.number && state.legal_moves.length && !round.new_card) haptic("soft");
    const deadwood = round.new_card && felt.deadwood.textContent;
    if (round.prompt !== before?.round.prompt || state.number !== before.number)
      this.#table.notes.announce(round.own_card ?? round.news, deadwood, round.prompt);
  }

  #lift(card) {
    if (card === this.#lifted) {
      if (performance.now() - this.#liftedAt > SECOND_TAP_MS) this.#lower();
    } else if (this.#moves.includes(`discard ${card}`)) {
      [this.#lifted, this.#liftedAt] = [card, performance.now()];
      this.#felt.ask(null);
      haptic("selection");
      this.draw();
    } else if (this.#moves.length && this.#scene.new_card) {
      this.#table.notes.toast(t("A card taken from the discards can't go back in the same turn."));
    } else {
      this.#felt.nudge();
    }
  }

  #lower() {
    this.#forgetChoice();
    this.draw();
  }

  #forgetChoice() {
    this.#lifted = null;
    this.#advice = null;
    this.#felt.ask(null);
  }

  #usePile(how) {
    if (this.#lifted) this.#discard(this.#lifted);
    else this.#play("take", how);
  }

  #discard(card) {
    const { warning } = this.#scene.discards[card];
    if (!warning) {
      this.#play(`discard ${card}`);
      return;
    }
    const insist = () => this.#play(`discard ${card}`, { sure: true });
    const relent = () => {
      this.#lower();
      this.#hand.focus(card);
    };
    const answers = [
      { title: t("Yes, discard {card}", { card: label(card) }), run: insist },
      { title: t("Cancel"), tone: "accent", run: relent },
    ];
    const question = note(warning, answers, { role: "alertdialog", "aria-label": warning });
    this.#lifted = card;
    this.#felt.ask(question);
    question.querySelector(".accent").focus();
    haptic("warning");
    this.draw();
  }

  /** The table shows the move at once, and takes it back if the server refuses. */
  async #play(move, { sure = false, byKey = Boolean(this.root.querySelector("button:focus-visible")) } = {}) {
    if (!this.#moves.includes(move)) {
      if (!this.#sending) this.#felt.nudge();
      return;
    }
    const state = this.#state;
    [this.#sending, this.#movedAt, this.#drag] = [{ byKey }, performance.now(), null];
    this.#scene = afterOwnMove(this.#scene, move);
    this.#forgetChoice();
    if (move.startsWith("discard")) this.#felt.say("", state.round.waiting);
    this.draw();
    if (byKey && !this.#scene.new_card) this.#felt.stock.focus();
    haptic(/knock|biggin/.test(move) ? "heavy" : "light");
    if (await this.#table.attempt(this.#table.link.move({ number: state.number, move, sure }))) return;
    haptic("error");
    if (this.#state !== state || this.#isAnimating || !this.root.isConnected) return;
    this.#arrive(state);
    this.#table.resume();
  }

  async #askForHint() {
    if (!this.#moves.length) return;
    const { number } = this.#state;
    const hint = await this.#table.think(`hint?number=${number}`);
    if (!hint || this.#state.number !== number || !this.#moves.length || !this.root.isConnected) return;
    this.#advice = hint.move;
    this.#lifted = hint.move.split(" ")[1] ?? null;
    this.#felt.ask(note(hint.words, [], { class: "note hint", click: () => this.#felt.ask(null) }));
    this.#table.notes.announce(hint.words);
    this.draw();
  }

  #sort() {
    if (!this.#order.isOwn)
      this.#table.notes.toast(t("The hand is sorted. Drag a card to put it where you like."));
    this.#order.sort();
    haptic("light");
    this.draw();
  }

  #shift(card, by) {
    const cards = this.#order.cards(this.#scene.hand);
    this.#order.rearrange(this.#scene.hand, moved(cards, card, cards.indexOf(card) + by));
    this.draw();
  }

  #dragTo(card, centre) {
    if (!this.#drag) {
      const slots = this.#felt.slots(this.#order.groups(this.#scene.hand));
      if (!slots.some((slot) => slot.card === card)) return; // it has just been played from the chat
      this.#drag = new Drag(card, slots, this.#felt.pilesEdge);
    }
    if (this.#drag.moveTo(centre)) {
      haptic("selection");
      this.draw();
    } else {
      this.#table.sprites.move(card, centre);
    }
  }

  #drop(cancelled) {
    const drag = this.#drag;
    this.#drag = null;
    if (drag && !cancelled) {
      if (!drag.isOverPiles) this.#order.rearrange(this.#scene.hand, drag.cards);
      else if (this.#moves.includes(`discard ${drag.card}`)) this.#discard(drag.card);
      else this.#lift(drag.card); // which says why not
    }
    this.draw();
  }
}
