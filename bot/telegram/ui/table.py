"""A player's table. Its first line is what a notification shows."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from bot.art import draw_hand
from bot.game import Action, Card, Layout, Phase, Sheet, View
from bot.match import hands
from bot.match.alarms import REMINDER_SHARE
from bot.match.outline import Alarm
from bot.match.players import Look, Prefs
from bot.match.turns import Slip, slip_in
from bot.match.view import MatchView
from bot.telegram.ui import names, rich
from bot.telegram.ui.screen import Picture, Screen, lines, paragraphs
from bot.telegram.ui.table_buttons import keyboard
from bot.words import billing, phrases, terms
from bot.words.locale import Locale

_CARDS_BESIDE_DEADWOOD = 5
"""More would wrap on a phone."""


def table(t: Locale, match: MatchView) -> Screen:
    assert match.round
    view, shown = match.round, names.shown(t, match.players)
    prefs, opponent = match.players[view.seat].prefs, shown[1 - view.seat]
    layout, reaction = hands.ordered(view.layout(), prefs), match.reactions[view.seat]
    deadline = rich.deadline(t, match)
    text = paragraphs(
        lines(
            _truce(t, match, opponent),
            _prompt(t, match, view, opponent),
            _heading(t, match, shown),
            billing.title(t, match),
            None if match.sheet.lines else billing.standing(t, match, shown),
            _last_round(t, match.sheet, view, shown),
            _house_rules(t, view),
            _their_move(t, view, shown),
            reaction and f"💬 {opponent}: {reaction}",
            _own_card(t, view),
        ),
        lines(*map(t.cards, layout.melds), _loose(t, view, layout)),
        lines(
            None if match.terms.by_memory else _memory(t, view),
            phrases.piles(t, view),
            deadline and t("Deadline: {when}", when=deadline),
            _clock(t, match),
            _warning(t, view, match.slip),
        ),
    )
    return Screen(text, keyboard(t, match, view, layout), _picture(t, view, prefs, layout))


def _truce(t: Locale, match: MatchView, opponent: str) -> str | None:
    if match.truce is None:
        return None
    if match.truce == match.seat:
        return t("🤝 You propose to call the match off. Waiting for an answer.")
    return t("🤝 <b>{name} proposes to call the match off, with no result.</b>", name=opponent)


def _prompt(t: Locale, match: MatchView, view: View, opponent: str) -> str:
    if view.turn != view.seat:
        if match.alarm is Alarm.OVERDUE:
            return t("⏰ Your opponent's time is up. You can claim the win, or wait.")
        if not (match.sheet.lines or view.history):
            return t("⏳ The match has begun. {name} is to move", name=opponent)
        return t("⏳ {name} is to move", name=opponent)
    match view.phase:
        case Phase.FIRST_UPCARD:
            ask = t("Your turn: take the upcard or pass")
        case Phase.STOCK_ONLY:
            ask = t("Your turn: both passed, so draw from the stock")
        case Phase.PICK_UP:
            ask = t("Your turn: pick up a card")
        case _ if view.stock_size <= view.rules.wall and match.terms.rounds:
            ask = t("Your turn: the last discard. Without a knock, no one scores in this round")
        case _ if view.stock_size <= view.rules.wall:
            ask = t("Your turn: the last discard. Without a knock, the cards are dealt again")
        case _:
            ask = t("Your turn: discard a card")
    return f"<b>{ask}</b>"


def _heading(t: Locale, match: MatchView, shown: Sequence[str]) -> str:
    sheet = match.sheet
    number = t("Round {number}", number=len(sheet.lines) + 1)
    standing = phrases.standing(t, shown, sheet.scores, sheet.rules, sheet.rounds)
    return f"{phrases.mark(match)} {number} · {standing}"


def _last_round(t: Locale, sheet: Sheet, view: View, shown: Sequence[str]) -> str | None:
    """Shown until the player's first discard."""
    if not sheet.lines or any(
        step.seat == view.seat and step.action is Action.DISCARD for step in view.history
    ):
        return None
    return f"<i>{phrases.round_result(t, len(sheet.lines), sheet.lines[-1], shown, sheet.rounds)}</i>"


def _house_rules(t: Locale, view: View) -> str | None:
    special = []
    if view.rules.knock_limit != 10:
        special.append(terms.knock_limit(t, view.knock_limit))
    if view.multiplier > 1:
        special.append(t("points count double"))
    return t("In this round: {rules}", rules=", ".join(special)) if special else None


def _their_move(t: Locale, view: View, shown: Sequence[str]) -> str | None:
    """What the opponent did last, for the whole of the player's turn."""
    history = view.history[:-1] if view.new_card else view.history
    if not history:
        return t("{name} deals", name=shown[view.dealer])
    name = shown[1 - view.seat]
    theirs = list(takewhile(lambda step: step.seat != view.seat, reversed(history)))
    if not theirs or view.turn != view.seat:
        return None
    if theirs[0].card is None:
        return t("{name} passes", name=name)
    thrown = t.card(theirs[0].card)
    if taken := theirs[1].card:
        return t("{name} takes {taken} and discards {thrown}", name=name, taken=t.card(taken), thrown=thrown)
    return t("{name} draws from the stock and discards {thrown}", name=name, thrown=thrown)


def _own_card(t: Locale, view: View) -> str | None:
    if view.new_card is None:
        return None
    card = t.card(view.new_card)
    return t("You take {card}", card=card) if view.just_taken else t("You draw {card}", card=card)


def _loose(t: Locale, view: View, layout: Layout) -> str:
    points = hands.least_deadwood(view)
    if view.new_card and points:
        deadwood = t("deadwood from {points} after the discard", points=points)
    elif view.new_card:
        deadwood = t("no deadwood after the discard")
    else:
        deadwood = t("deadwood {points}", points=points)
    cards = t.cards(layout.loose)
    fits = 0 < len(layout.loose) <= _CARDS_BESIDE_DEADWOOD and not view.new_card
    return f"{cards} · {deadwood}" if fits else lines(cards, deadwood.capitalize())


def _memory(t: Locale, view: View) -> str:
    taken = hands.taken_by_opponent(view)
    # A lone upcard is named in a line of its own.
    discards = view.discards if view.new_card or len(view.discards) > 1 else ()
    return lines(
        t("Your opponent took: {cards}", cards=t.cards(taken)) if taken else None,
        t("Discards: {cards}", cards=t.cards(reversed(discards))) if discards else None,
    )


def _clock(t: Locale, match: MatchView) -> str | None:
    if match.turn != match.seat:
        return None
    if match.alarm is Alarm.OVERDUE:
        return t("⏰ Your time is up. Move before your opponent claims the win.")
    if match.alarm is Alarm.REMINDED and match.terms.clock:
        left = phrases.duration(t, match.terms.clock * REMINDER_SHARE)
        return t("⏰ Time left for this turn: {duration} at most.", duration=left)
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


def _picture(t: Locale, view: View, prefs: Prefs, layout: Layout) -> Picture | None:
    if prefs.look is Look.TEXT:
        return None
    new_card, deadwood = view.new_card, hands.least_deadwood(view)
    upcard = None if new_card else view.upcard
    four_colours = prefs.look is Look.FOUR_COLOURS
    draw = partial(
        draw_hand,
        layout,
        new_card=new_card,
        upcard=upcard,
        four_colours=four_colours,
        lettering=t.lettering,
        deadwood=deadwood,
    )
    return Picture(f"{layout} {new_card} {upcard} {deadwood} {four_colours} {t.language}", draw)
