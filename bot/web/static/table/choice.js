// How a player comes to a move: the card that is lifted, dragged or advised, the hand's order, a slip's warning.

import { haptic } from "../bridge.js";
import { label } from "../cards/names.js";
import { t } from "../texts.js";
import { Drag, moved } from "./drag.js";
import { Hand } from "./hand.js";
import { note } from "./notes.js";
import { Order } from "./order.js";
import { prefs } from "./prefs.js";
import { UNSEEN } from "./scenes.js";

export class Choice {
  lifted = null;
  #hinted = null;
  #table;
  #play;
  #drag = null;

  constructor(table, play) {
    this.#table = table;
    this.#play = play;
    this.order = new Order(table.saved);
    this.hand = new Hand(table.sprites, {
      tap: (card, byKey) => this.#tap(card, byKey),
      drag: (card, centre) => this.#dragTo(card, centre),
      drop: (cancelled) => this.#drop(cancelled),
      shift: (card, by) => this.#shift(card, by),
      focus: () => play.root.isConnected && play.draw(),
    });
  }

  /** The move that a hint or the lesson has named. */
  get advice() {
    const { moves, state } = this.#play;
    return this.#hinted ?? (moves.includes(state.lesson?.move) ? state.lesson.move : null);
  }

  /** The card that the pile is about to get. */
  get card() {
    const drag = this.#drag;
    return drag?.isOverPiles && this.#canDiscard(drag.card) ? drag.card : this.lifted;
  }

  /** Lays the hand's buttons out, after giving its cards' spots to `place`, which has yet to measure the felt. */
  layOut(place) {
    const [slots, box] = [this.#slots, this.#table.sprites.boxOf(this.hand.root)];
    place((this.#drag?.spots ?? slots).map((spot) => this.#marked(spot)));
    const named = slots.filter(({ card }) => card !== UNSEEN);
    this.hand.show(named, box, this.lifted, this.#play.scene, this.#isQuick);
  }

  key({ code, target }) {
    if (code === "Escape") this.#lower();
    else if (code === "KeyS") this.#play.make("draw", { byKey: true });
    else if (code === "KeyD") this.usePile({ byKey: true });
    else if (/^Arrow(Left|Right)$/.test(code) && !this.hand.root.contains(target)) this.hand.enter();
  }

  forget() {
    this.lifted = null;
    this.#hinted = null;
    this.#play.felt.ask(null);
  }

  letGo() {
    this.#drag = null;
  }

  usePile(how) {
    if (this.lifted) this.discard(this.lifted);
    else this.#play.make("take", how);
  }

  discard(card) {
    const { warning } = this.#play.scene.discards[card];
    this.#throw("discard", card, warning, t("Yes, discard {card}", { card: label(card) }));
  }

  knock(card) {
    const { discards, knock_warnings } = this.#play.scene;
    const yes = discards[card].deadwood ? t("Yes, knock") : t("Yes, plain gin");
    this.#throw("knock", card, knock_warnings[card], yes);
  }

  /** With a warning, it asks first. */
  #throw(action, card, warning, yes) {
    const play = this.#play;
    if (!warning) {
      play.make(`${action} ${card}`);
      return;
    }
    const insist = () => play.make(`${action} ${card}`, { sure: true });
    const relent = () => {
      this.#lower();
      this.hand.focus(card);
    };
    const answers = [
      { title: yes, run: insist },
      { title: t("Cancel"), tone: "accent", run: relent },
    ];
    const question = note(warning, answers, { role: "alertdialog", "aria-label": warning });
    this.lifted = card;
    play.felt.ask(question);
    question.querySelector(".accent").focus();
    haptic("warning");
    play.draw();
  }

  async askForHint() {
    const play = this.#play;
    if (!play.moves.length) return;
    const { number } = play.state;
    const hint = await this.#table.think(`hint?number=${number}`);
    if (!hint || play.state.number !== number || !play.moves.length || !play.root.isConnected) return;
    this.#hinted = hint.move;
    this.lifted = hint.move.split(" ")[1] ?? null;
    play.tell(hint.words, "hint", hint.choices);
  }

  sort() {
    if (!this.order.isOwn)
      this.#table.notes.toast(t("The hand is sorted. Drag a card to put it where you like."));
    this.order.sort();
    haptic("light");
    this.#play.draw();
  }

  get #slots() {
    return this.#play.felt.slots(this.order.groups(this.#play.scene.hand));
  }

  #canDiscard(card) {
    return this.#play.moves.includes(`discard ${card}`);
  }

  #marked(spot) {
    const [{ card }, { scene, moves }] = [spot, this.#play];
    const marks = [
      card === scene.new_card && "new",
      card === this.lifted && "lifted",
      card === this.hand.focused && "focused",
      this.advice?.endsWith(` ${card}`) && "advised",
      moves.includes(`knock ${card}`) && "knocks",
    ];
    const badge = card === this.card ? scene.discards[card].deadwood : "";
    return { ...spot, marks: [...spot.marks, ...marks], badge };
  }

  /** Whether a tap on a card discards it. While the round could be ended, it lifts the card and offers both. */
  get #isQuick() {
    const { moves, state } = this.#play;
    const onlyDiscards = moves.length > 0 && moves.every((move) => move.startsWith("discard"));
    return Boolean(prefs.two_taps) && onlyDiscards && !state.lesson;
  }

  #tap(card, byKey) {
    if (this.#isQuick && !byKey && this.#canDiscard(card)) this.discard(card);
    else if (card !== this.lifted) this.#lift(card);
    else this.#lower();
  }

  #lift(card) {
    const play = this.#play;
    if (this.#canDiscard(card)) {
      this.lifted = card;
      play.felt.ask(null);
      haptic("selection");
      play.draw();
    } else if (play.moves.length && play.scene.new_card) {
      this.#table.notes.toast(t("A card taken from the discards can't go back in the same turn."));
    } else {
      play.felt.nudge();
    }
  }

  #lower() {
    this.forget();
    this.#play.draw();
  }

  #shift(card, by) {
    const { hand } = this.#play.scene;
    const cards = this.order.cards(hand);
    this.order.rearrange(hand, moved(cards, card, cards.indexOf(card) + by));
    this.#play.draw();
  }

  #dragTo(card, centre) {
    if (!this.#drag) {
      const slots = this.#slots;
      if (!slots.some((slot) => slot.card === card)) return; // it has just been played from the chat
      this.#drag = new Drag(card, slots, this.#play.felt.pilesEdge);
    }
    if (this.#drag.moveTo(centre)) {
      haptic("selection");
      this.#play.draw();
    } else {
      this.#table.sprites.move(card, centre);
    }
  }

  #drop(cancelled) {
    const drag = this.#drag;
    this.letGo();
    if (drag && !cancelled) {
      if (drag.isOverPiles && this.#canDiscard(drag.card)) this.discard(drag.card);
      else if (drag.isOverPiles || drag.isHome)
        this.#lift(drag.card); // or say why not
      else this.order.rearrange(this.#play.scene.hand, drag.cards);
    }
    this.#play.draw();
  }
}
