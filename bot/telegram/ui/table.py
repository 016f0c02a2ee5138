"""A player's table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from bot.art import draw_hand
from bot.game import Action, Card, Layout, Move, Phase, Sheet, View
from bot.game.moves import BIG_GIN
from bot.match.alarms import REMINDER_SHARE
from bot.match.outline import Alarm
from bot.match.players import Look, Prefs
from bot.match.turns import Slip, slip_in
from bot.match.view import MatchView
from bot.telegram.ui import names, phrases, terms
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import ClaimPress, HintPress, MovePress
from bot.telegram.ui.screen import Button, Picture, Screen, button, lines, paragraphs, rows

ROW = 5


def table(t: Locale, match: MatchView) -> Screen:
    assert match.round
    view, shown = match.round, names.shown(t, match.players)
    prefs = match.players[view.seat].prefs
    layout = _sorted(view.layout(), prefs)
    text = paragraphs(
        lines(
            _last_round(t, match.sheet, view, shown),
            _heading(t, match.sheet, shown),
            _house_rules(t, view),
            _news(t, view, shown),
        ),
        lines(*map(t.cards, layout.melds), phrases.deadwood(t, layout)),
        lines(_prompt(t, view, shown), _clock(t, match), _warning(t, view, match.slip)),
    )
    return Screen(text, _keyboard(t, match, view, layout), _picture(t, view, prefs, layout))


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


def _heading(t: Locale, sheet: Sheet, shown: Sequence[str]) -> str:
    number = t("Round {number}", number=len(sheet.lines) + 1)
    return f"<b>{number} · {phrases.standing(t, shown, sheet.scores, sheet.rules)}</b>"


def _last_round(t: Locale, sheet: Sheet, view: View, shown: Sequence[str]) -> str | None:
    """Shown until the player's first discard."""
    if not sheet.lines or any(
        step.seat == view.seat and step.action is Action.DISCARD for step in view.history
    ):
        return None
    return f"<i>{phrases.round_result(t, len(sheet.lines), sheet.lines[-1], shown)}</i>"


def _house_rules(t: Locale, view: View) -> str | None:
    special = []
    if view.rules.knock_limit != 10:
        special.append(terms.knock_limit(t, view.knock_limit))
    if view.multiplier > 1:
        special.append(t("points count double"))
    return t("In this round: {rules}", rules=", ".join(special)) if special else None


def _news(t: Locale, view: View, shown: Sequence[str]) -> str | None:
    """The card that the player has just picked up, or what the opponent did last."""
    if view.new_card:
        card = t.card(view.new_card)
        return t("You take {card}", card=card) if view.just_taken else t("You draw {card}", card=card)
    if not view.history:
        return t("{name} deals", name=shown[view.dealer])
    name = shown[1 - view.seat]
    theirs = list(takewhile(lambda step: step.seat != view.seat, reversed(view.history)))
    if not theirs or view.turn != view.seat:
        return None
    if theirs[0].card is None:
        return t("{name} passes", name=name)
    thrown = t.card(theirs[0].card)
    if taken := theirs[1].card:
        return t("{name} takes {taken} and discards {thrown}", name=name, taken=t.card(taken), thrown=thrown)
    return t("{name} draws from the stock and discards {thrown}", name=name, thrown=thrown)


def _prompt(t: Locale, view: View, shown: Sequence[str]) -> str:
    piles = phrases.piles(t, view)
    if view.turn != view.seat:
        return lines(piles, t("⏳ {name} is to move.", name=shown[view.turn]))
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


def _clock(t: Locale, match: MatchView) -> str | None:
    moving = match.turn == match.seat
    if match.alarm is Alarm.OVERDUE:
        if moving:
            return t("⏰ Your time is up. Move before your opponent claims the win.")
        return t("⏰ Your opponent's time is up. You can claim the win, or wait.")
    if match.alarm is Alarm.REMINDED and moving and match.terms.clock:
        return t(
            "⏰ Time left for this turn: {duration} at most.",
            duration=phrases.duration(t, match.terms.clock * REMINDER_SHARE),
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


def _keyboard(t: Locale, match: MatchView, view: View, layout: Layout) -> list[Sequence[Button]]:
    if view.turn != view.seat:
        claim = (
            [button(t("🏁 Claim the win"), ClaimPress(match=match.id))]
            if match.alarm is Alarm.OVERDUE
            else []
        )
        return [claim]
    stem = MovePress(match=match.id, number=match.number).pack()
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
    if match.slip:
        confirm = MovePress(
            match=match.id, number=match.number, sure=True, move=str(Move(Action.DISCARD, match.slip))
        )
        keyboard.append([button(t("Yes, discard {card}", card=t.card(match.slip)), confirm, "danger")])
    if match.hints:
        keyboard.append([button(t("💡 Hint"), HintPress(match=match.id, number=match.number))])
    return keyboard


def _picture(t: Locale, view: View, prefs: Prefs, layout: Layout) -> Picture | None:
    if prefs.look is Look.TEXT:
        return None
    new_card = view.new_card
    upcard = None if new_card else view.upcard
    four_colours = prefs.look is Look.FOUR_COLOURS
    draw = partial(
        draw_hand, layout, new_card=new_card, upcard=upcard, four_colours=four_colours, lettering=t.lettering
    )
    return Picture(f"{layout} {new_card} {upcard} {four_colours} {t.language}", draw)
