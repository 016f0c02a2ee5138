// The round in play: what a tap, a drag or a key does, and how each new state comes onto the table.

import { haptic } from "../bridge.js";
import { label } from "../cards/names.js";
import { t } from "../texts.js";
import { iconButton, SECOND_TAP_MS } from "./controls.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { openMemory } from "./memory.js";
import { openReactions } from "./menu.js";
import { note } from "./notes.js";
import { offers } from "./offers.js";
import { Order } from "./order.js";
import { afterOwnMove, sceneOf, UNSEEN, withinTheirTurn } from "./scenes.js";
import { Pauses, prefersStillness } from "./timing.js";

const STEP_MS = 420;

export class Play {
  #table;
  #felt;
  #hand;
  #order;
  #tools;
  #pauses = new Pauses();
  /** The state that is on the table, which an animation can keep behind the server's. */
  #state = null;
  #scene = null;
  #isAnimating = false;
  /** Whether a move of the player's is on its way to the server. */
  #isSending = false;
  #lifted = null;
  #liftedAt = 0;
  #drag = null;
  #advice = null;
  #question = null;

  constructor(table) {
    this.#table = table;
    this.#order = new Order(table.saved);
    this.#hand = new Hand(table.sprites, {
      tap: (card) => this.#lift(card),
      drag: (card, centre) => this.#dragTo(card, centre),
      drop: (card, cancelled) => this.#drop(card, cancelled),
      shift: (card, by) => this.#shift(card, by),
      focus: () => this.root.isConnected && this.draw(),
    });
    const tools = {
      memory: iconButton("memory", t("Cards seen"), () => openMemory(table)),
      sort: iconButton("sort", t("Sort the hand"), () => this.#sort()),
      react: iconButton("react", t("Reaction"), () => openReactions(table)),
      hint: iconButton("hint", t("Hint"), () => this.#askForHint()),
    };
    this.#tools = tools;
    this.#felt = new Felt(
      table.sprites,
      this.#hand,
      [
        [tools.memory, tools.sort],
        [tools.react, tools.hint],
      ],
      {
        onStock: () => this.#pickUp("draw"),
        onPile: ({ isPull }) =>
          this.#lifted && !isPull ? this.#discard(this.#lifted) : this.#pickUp("take"),
      },
    );
    this.root = this.#felt.root;
  }

  async show(state) {
    if (this.#isAnimating) return;
    const before = this.#state;
    const isSamePosition = before?.number === state.number;
    if (isSamePosition && this.#isSending) return;
    if (!isSamePosition && state.round.their_turn && this.#awaitsTheirTurn(state)) {
      const [waiting, holding] = withinTheirTurn(this.#scene, sceneOf(state));
      await this.#animate([waiting, STEP_MS], [holding, STEP_MS + 100]);
    }
    this.#arrive(state, before, isSamePosition);
    const { round, sheet } = this.#table.state;
    if (this.#table.state !== state && round && sheet.length === state.sheet.length)
      this.show(this.#table.state);
  }

  key(event) {
    if (event.code === "Escape") this.#lower();
    else if (event.code === "KeyS" && !event.repeat) this.#pickUp("draw", true);
    else if (event.code === "KeyD" && !event.repeat)
      this.#lifted ? this.#discard(this.#lifted) : this.#pickUp("take", true);
  }

  close() {
    this.#pauses.cancel();
  }

  draw(options) {
    if (!this.#state) return;
    const [felt, scene, moves, lifted] = [this.#felt, this.#scene, this.#moves, this.#lifted];
    const isChoosing = Boolean(scene.new_card) && !this.#isSending;
    const chosen =
      this.#drag?.isOverPiles && moves.includes(`discard ${this.#drag.card}`) ? this.#drag.card : lifted;
    const caption = chosen ? t("Deadwood left") : isChoosing ? t("Deadwood from") : t("Deadwood");
    const canKnock = moves.includes(`knock ${chosen ?? scene.best_knock}`);
    felt.showDeadwood(chosen ? scene.discards[chosen].deadwood : scene.hand.deadwood, caption, canKnock);
    felt.labelPiles(scene, {
      canDraw: moves.includes("draw"),
      canTake: moves.includes("take"),
      lifted: chosen,
    });
    felt.listDiscards(scene, this.#state.by_memory);
    felt.actions.show([
      ...offers(scene, moves, lifted, {
        play: (move) => this.#play(move),
        discard: (card) => this.#discard(card),
      }),
      this.#state.can_claim && {
        key: "claim",
        title: t("🏁 Claim the win"),
        tone: "gold",
        run: () => this.#post("claim"),
      },
    ]);
    felt.prompt.classList.toggle("yours", moves.length > 0);
    this.#tools.sort.classList.toggle("lit", this.#order.isOwn);
    this.#tools.hint.setAttribute("aria-disabled", !moves.length);

    const slots = felt.slots(this.#order.groups(scene.hand));
    this.#hand.show(
      slots.filter(({ card }) => card !== UNSEEN),
      lifted,
      (card) => this.#describe(card),
    );
    felt.place(
      scene,
      this.#drag ? this.#whileDragging(slots) : slots,
      (spots) => this.#dress(spots, chosen),
      options,
    );
  }

  get #moves() {
    return this.#isAnimating || this.#isSending ? [] : this.#state.legal_moves;
  }

  /** Whether the table stands just before the opponent's turn that this state tells of. */
  #awaitsTheirTurn({ round, sheet }) {
    const scene = this.#scene;
    if (!scene || scene.new_card || round.new_card || sheet.length !== this.#state.sheet.length) return false;
    const { taken } = round.their_turn;
    return taken
      ? scene.pile.at(-1) === taken && scene.stock === round.stock
      : scene.stock === round.stock + 1;
  }

  async #animate(...steps) {
    this.#isAnimating = true;
    for (const [scene, ms] of steps) {
      this.#scene = scene;
      this.draw();
      await this.#pauses.wait(ms);
    }
    this.#isAnimating = false;
  }

  #arrive(state, before, isSamePosition) {
    const [felt, { round }] = [this.#felt, state];
    const followsKeys = this.#isSending === "by key";
    this.#state = state;
    this.#scene = sceneOf(state);
    this.#isSending = false;
    this.#order.follow(state);
    if (!isSamePosition) this.#forgetChoice();
    const caption = t("Round {number}", { number: state.sheet.length + 1 });
    this.#table.header.show({ scores: state.scores, caption, turn: state.turn });
    felt.say([round.news, round.rules].filter(Boolean).join(" · "), round.prompt);
    this.#showAsides(state, before);
    if (!before) this.#table.sprites.place([]);
    this.draw({ dealt: !before && round.is_fresh && !prefersStillness() });
    if (followsKeys && round.new_card) this.#hand.focus(round.new_card);
    if (before && !isSamePosition && state.legal_moves.length && !round.new_card) haptic("soft");
    const deadwood = round.new_card && felt.deadwood.textContent;
    this.#table.notes.announce(round.own_card ?? round.news, deadwood, round.prompt);
  }

  #showAsides({ truce, reaction, reactions, hints, by_memory, names, seat }, before) {
    const answer = (title, action) => ({ title, run: () => this.#post("truce", { action }) });
    const answers = truce?.is_mine ? [] : [answer(t("🤝 Agree"), "agree"), answer(t("Play on"), "decline")];
    if (truce?.words !== before?.truce?.words) this.#table.notes.set("truce", truce?.words, answers);
    if (reaction !== before?.reaction) {
      this.#felt.reaction.textContent = reaction;
      if (reaction) this.#table.notes.announce(`${names[1 - seat]}: ${reaction}`);
    }
    this.#tools.memory.hidden = by_memory;
    this.#tools.react.hidden = !reactions.length;
    this.#tools.hint.hidden = !hints;
  }

  #describe(card) {
    const { hand, new_card, discards } = this.#scene;
    return [
      card === new_card && t("new card"),
      hand.melds.some((meld) => meld.includes(card)) && t("in a meld"),
      discards[card] && t("deadwood {points} after the discard", { points: discards[card].deadwood }),
    ];
  }

  #dress({ stock, upcard, mine }, chosen) {
    const [moves, scene, advice] = [this.#moves, this.#scene, this.#advice];
    stock?.marks.push(moves.includes("draw") && "offered", advice === "draw" && "advised");
    upcard?.marks.push((moves.includes("take") || chosen) && "offered", advice === "take" && "advised");
    for (const spot of mine) {
      const { card } = spot;
      spot.marks = [
        ...spot.marks,
        card === scene.new_card && "new",
        card === this.#lifted && "lifted",
        card && card === this.#hand.focused && "focused",
        advice?.endsWith(` ${card}`) && "advised",
        moves.includes(`knock ${card}`) && "knocks",
      ];
      if (card && card === chosen) spot.badge = scene.discards[card].deadwood;
    }
  }

  #lift(card) {
    if (!this.#moves.includes(`discard ${card}`)) {
      const isChoosing = this.#moves.length && this.#scene.new_card;
      if (isChoosing)
        this.#table.notes.toast(t("A card taken from the discards can't go back in the same turn."));
      else this.#nudge();
      return;
    }
    if (card === this.#lifted) {
      if (performance.now() - this.#liftedAt > SECOND_TAP_MS) this.#lower();
      return;
    }
    this.#ask(null);
    [this.#lifted, this.#liftedAt] = [card, performance.now()];
    haptic("selection");
    this.draw();
  }

  #lower() {
    this.#forgetChoice();
    this.draw();
  }

  #forgetChoice() {
    this.#lifted = null;
    this.#advice = null;
    this.#ask(null);
    this.#table.notes.set("hint");
  }

  /** Point at the words that say what to do. */
  #nudge() {
    if (!(prefersStillness() || this.#isSending)) this.#felt.prompt.animate({ scale: [1, 1.07, 1] }, 300);
  }

  #pickUp(move, byKey = Boolean(this.root.querySelector(":focus-visible"))) {
    if (this.#moves.includes(move)) this.#play(move, { byKey });
    else this.#nudge();
  }

  #discard(card) {
    const { warning } = this.#scene.discards[card];
    if (!warning) {
      this.#play(`discard ${card}`);
      return;
    }
    this.#lifted = card;
    haptic("warning");
    const yes = {
      title: t("Yes, discard {card}", { card: label(card) }),
      run: () => this.#play(`discard ${card}`, { sure: true }),
    };
    const no = {
      title: t("Cancel"),
      tone: "accent",
      run: () => {
        this.#lower();
        this.#hand.focus(card);
      },
    };
    this.#ask(note(warning, [yes, no], { role: "alertdialog", "aria-label": warning }));
    this.#question.querySelector(".accent").focus();
    this.draw();
  }

  #ask(question) {
    this.#question?.remove();
    this.#question = question;
    if (question) this.#felt.words.append(question);
  }

  /** The table shows the move at once, and takes it back if the server refuses. */
  async #play(move, { sure = false, byKey = false } = {}) {
    if (!this.#moves.includes(move)) return;
    const { number, names, seat } = this.#state;
    const hadFocus = this.root.querySelector(":focus-visible");
    this.#isSending = byKey ? "by key" : true;
    this.#scene = afterOwnMove(this.#scene, move);
    this.#forgetChoice();
    haptic(/knock|biggin/.test(move) ? "heavy" : "light");
    this.draw();
    if (move.startsWith("discard"))
      this.#felt.say("", t("⏳ {name} is to move", { name: `\u2068${names[1 - seat]}\u2069` }));
    if (hadFocus && !this.#scene.new_card) this.#felt.stock.focus();
    if (await this.#table.attempt(this.#table.link.move({ number, move, sure }))) return;
    haptic("error");
    if (this.#state.number === number && this.root.isConnected) this.#arrive(this.#state, this.#state, true);
  }

  #post(path, body) {
    this.#table.attempt(this.#table.link.post(path, body));
  }

  async #askForHint() {
    if (!this.#moves.length) return;
    const { number } = this.#state;
    const hint = await this.#table.attempt(this.#table.link.get(`hint?number=${number}`), { isSlow: true });
    if (!hint || this.#state.number !== number || !this.#moves.length) return;
    this.#forgetChoice();
    this.#advice = hint.move;
    this.#table.notes.set("hint", hint.words);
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
    const { hand } = this.#scene;
    this.#order.move(hand, card, this.#order.cards(hand).indexOf(card) + by);
    this.draw();
  }

  #dragTo(card, centre) {
    const slots = this.#felt.slots(this.#order.groups(this.#scene.hand));
    const home = slots.findIndex((slot) => slot.card === card);
    if (home < 0) return; // it has been played from the chat
    const isOverPiles = this.#felt.isOverPiles(centre);
    const distances = slots.map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y));
    const isOverHand = centre.y > slots[0].y - slots[0].width * 0.6;
    const place = isOverHand && !isOverPiles ? distances.indexOf(Math.min(...distances)) : home;
    if (place !== this.#drag?.place) haptic("selection");
    this.#drag = { card, centre, place, isOverPiles };
    this.draw();
  }

  /** The places stay as they were, and the cards shift among them. */
  #whileDragging(slots) {
    const { card: dragged, centre, place } = this.#drag;
    if (!slots.some(({ card }) => card === dragged)) return slots;
    return this.#order.moved(this.#scene.hand, dragged, place).map((card, index) => {
      const { marks } = slots.find((slot) => slot.card === card);
      const spot = { ...slots[index], card, marks };
      return card === dragged ? { ...spot, ...centre, turn: 0, marks: [...marks, "dragged"] } : spot;
    });
  }

  #drop(card, cancelled) {
    const drag = this.#drag;
    this.#drag = null;
    if (drag && !cancelled && this.#order.cards(this.#scene.hand).includes(card)) {
      if (!drag.isOverPiles) this.#order.move(this.#scene.hand, card, drag.place);
      else if (this.#moves.includes(`discard ${card}`)) this.#discard(card);
      else this.#lift(card);
    }
    this.draw();
  }
}
