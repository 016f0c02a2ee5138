"""A player's table. Of the round it is given only that seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from bot.art import draw_hand
from bot.game import Action, Card, Layout, Move, Phase, Sheet, View
from bot.game.moves import BIG_GIN
from bot.match.alarms import REMINDER_SHARE
from bot.match.record import Alarm, Look, Prefs
from bot.match.turns import Slip, slip_in
from bot.telegram.ui import phrases, terms
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import ClaimPress, HintPress, MovePress
from bot.telegram.ui.screen import Button, Picture, Screen, button, lines, paragraphs, rows

ROW = 5


@dataclass(frozen=True, slots=True)
class Table:
    """All that a table shows. Nothing here leads to the other hand or the stock."""

    match: str
    number: int
    view: View
    sheet: Sheet
    names: Sequence[str]
    prefs: Prefs
    clock: int | None
    alarm: Alarm
    slip: Card | None
    hints: bool


def table(t: Locale, at: Table) -> Screen:
    view, layout = at.view, _sorted(at.view.layout(), at.prefs)
    text = paragraphs(
        lines(_last_round(t, at), _heading(t, at), _house_rules(t, view), _news(t, at)),
        lines(*map(t.cards, layout.melds), phrases.deadwood(t, layout)),
        lines(_prompt(t, at), _clock(t, at), _warning(t, view, at.slip)),
    )
    return Screen(text, _keyboard(t, at, layout), _picture(t, at, layout))


def move_label(t: Locale, view: View, move: Move) -> str:
    """The label of any move but a plain discard, whose button is the card itself."""
    if move.action is Action.TAKE and view.upcard:
        return t("Take {card}", card=t.card(view.upcard))
    if move.action is Action.KNOCK and move.card:
        left, card = view.deadwood_by_discard()[move.card], t.card(move.card)
        if left:
            return t("✊ Knock: discard {card}, deadwood {points}", card=card, points=left)
        return t("🎉 Gin: discard {card}", card=card)
    if move.action is Action.BIG_GIN:
        return t("🏆 Big gin: all 11 cards")
    return t("Pass") if move.action is Action.PASS else t("From the stock")


def card_label(t: Locale, card: Card, new_card: Card | None) -> str:
    return f"🆕{t.card(card)}" if card == new_card else t.card(card)


def hand_rows(layout: Layout) -> list[Sequence[Card]]:
    """A row of buttons per meld, and then the loose cards."""
    return [row for cards in (*layout.melds, layout.loose) for row in rows(cards, ROW)]


def _sorted(layout: Layout, prefs: Prefs) -> Layout:
    return replace(layout, loose=tuple(sorted(layout.loose))) if prefs.by_suit else layout


def _heading(t: Locale, at: Table) -> str:
    number = t("Round {number}", number=len(at.sheet.lines) + 1)
    return f"<b>{number} · {phrases.standing(t, at.names, at.sheet.scores, at.sheet.rules)}</b>"


def _last_round(t: Locale, at: Table) -> str | None:
    """Shown until the player's first discard."""
    view = at.view
    if not at.sheet.lines or any(
        step.seat == view.seat and step.action is Action.DISCARD for step in view.history
    ):
        return None
    return f"<i>{phrases.round_result(t, len(at.sheet.lines), at.sheet.lines[-1], at.names)}</i>"


def _house_rules(t: Locale, view: View) -> str | None:
    special = []
    if view.rules.knock_limit != 10:
        special.append(terms.knock_limit(t, view.knock_limit))
    if view.multiplier > 1:
        special.append(t("points count double"))
    return t("In this round: {rules}", rules=", ".join(special)) if special else None


def _news(t: Locale, at: Table) -> str | None:
    """The card that the player has just picked up, or what the opponent did last."""
    view = at.view
    if view.new_card:
        card = t.card(view.new_card)
        return t("You take {card}", card=card) if view.just_taken else t("You draw {card}", card=card)
    if not view.history:
        return t("{name} deals", name=at.names[view.dealer])
    name = at.names[1 - view.seat]
    theirs = list(takewhile(lambda step: step.seat != view.seat, reversed(view.history)))
    if not theirs or view.turn != view.seat:
        return None
    if theirs[0].card is None:
        return t("{name} passes", name=name)
    thrown = t.card(theirs[0].card)
    if taken := theirs[1].card:
        return t("{name} takes {taken} and discards {thrown}", name=name, taken=t.card(taken), thrown=thrown)
    return t("{name} draws from the stock and discards {thrown}", name=name, thrown=thrown)


def _prompt(t: Locale, at: Table) -> str:
    view = at.view
    piles = phrases.piles(t, view)
    if view.turn != view.seat:
        return lines(piles, t("⏳ {name} is to move.", name=at.names[view.turn]))
    match view.phase:
        case Phase.FIRST_UPCARD:
            ask = t("Your turn: take the upcard or pass.")
        case Phase.STOCK_ONLY:
            ask = t("Your turn: both passed, so draw from the stock.")
        case Phase.PICK_UP:
            ask = t("Your turn: pick up a card.")
        case _ if view.stock_size <= view.rules.wall:
            ask = t("The last discard: without a knock, the cards are dealt again.")
        case _:
            ask = t("Now discard a card.")
    return lines(piles, f"<b>{ask}</b>")


def _clock(t: Locale, at: Table) -> str | None:
    moving = at.view.turn == at.view.seat
    if at.alarm is Alarm.OVERDUE:
        if moving:
            return t("⏰ Your time is up. Move before your opponent claims the win.")
        return t("⏰ Your opponent's time is up. You can claim the win, or wait.")
    if at.alarm is Alarm.REMINDED and moving and at.clock:
        return t(
            "⏰ Time left for this turn: {duration} at most.",
            duration=phrases.duration(t, at.clock * REMINDER_SHARE),
        )
    return None


def _warning(t: Locale, view: View, slip: Card | None) -> str | None:
    if slip is None:
        return None
    if slip_in(view, slip) is Slip.GIVES_UP_GIN:
        return t("⚠️ You have gin! A plain discard of {card} gives it up.", card=t.card(slip))
    left = view.deadwood_by_discard()
    return t(
        "⚠️ {card} is part of a meld. Without it your deadwood is {points}, and it could be {best}.",
        card=t.card(slip),
        points=left[slip],
        best=min(left.values()),
    )


def _keyboard(t: Locale, at: Table, layout: Layout) -> list[Sequence[Button]]:
    view = at.view
    if view.turn != view.seat:
        claim = (
            [button(t("🏁 Claim the win"), ClaimPress(match=at.match))] if at.alarm is Alarm.OVERDUE else []
        )
        return [claim]
    stem = MovePress(match=at.match, number=at.number).pack()
    keyboard: list[Sequence[Button]]
    if view.phase is not Phase.DISCARD:
        keyboard = [[button(move_label(t, view, move), f"{stem}{move}") for move in view.legal_moves()]]
    else:
        new, discard = view.new_card, f"{stem}{Action.DISCARD}"
        keyboard = [
            [
                button(card_label(t, card, new), f"{discard} {card}", "primary" if card == new else None)
                for card in row
            ]
            for row in hand_rows(layout)
        ]
        endings = [BIG_GIN] if view.has_big_gin() else []
        if knock := view.best_knock():
            endings.append(Move(Action.KNOCK, knock[0]))
        keyboard += ([button(move_label(t, view, move), f"{stem}{move}", "success")] for move in endings)
    if at.slip:
        confirm = MovePress(
            match=at.match, number=at.number, sure=True, move=str(Move(Action.DISCARD, at.slip))
        )
        keyboard.append([button(t("Yes, discard {card}", card=t.card(at.slip)), confirm, "danger")])
    if at.hints:
        keyboard.append([button(t("💡 Hint"), HintPress(match=at.match, number=at.number))])
    return keyboard


def _picture(t: Locale, at: Table, layout: Layout) -> Picture | None:
    if at.prefs.look is Look.TEXT:
        return None
    new_card = at.view.new_card
    upcard = None if new_card else at.view.upcard
    four_colours = at.prefs.look is Look.FOUR_COLOURS
    draw = partial(
        draw_hand, layout, new_card=new_card, upcard=upcard, four_colours=four_colours, lettering=t.lettering
    )
    return Picture(f"{layout} {new_card} {upcard} {four_colours} {t.language}", draw)
