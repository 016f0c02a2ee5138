"""The buttons of a table.

A chat is anchored at the bottom, so a second tap lands on the row that is as far from the bottom as the one
just pressed. No press may bring a discard, a knock or a resignation to its own place. So the pick-up is the
bottom row, which in mid-turn holds only the menu's button, and what is added to a hand is added above it.
"""

from collections.abc import Sequence
from typing import Literal

from bot.features.match.chat.presses import (
    ClaimPress,
    HintPress,
    HowToPlayPress,
    MovePress,
    StylePress,
    TablePress,
)
from bot.features.match.chat.screens import other_matches
from bot.features.match.rules.hands import near_melds
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.table_actions import REACTIONS, can_call_off
from bot.features.match.rules.view import MatchView
from bot.features.match.words.first_use import is_first_turn
from bot.features.match.words.play import confirmation, move_label
from bot.features.people.chat.choices import look_choices, order_choices
from bot.game import Action, Card, Layout, Move, Phase, View
from bot.game.moves import BIG_GIN
from bot.locale import Locale
from bot.telegram.screen import Button, button, opening_app, rows

ROW = 5

Rows = list[Sequence[Button]]


def keyboard(
    t: Locale,
    match: MatchView,
    view: View,
    layout: Layout,
    waiting: Sequence[MatchView],
    *,
    is_newcomer: bool,
) -> Rows:
    stem = MovePress(match=match.id, number=match.number).pack()
    above, menu = [*_truce(t, match), _claim(t, match)], _menu(t, match, view)
    if not match.slip:  # its confirmation is to be the top button
        # Below those two, so that neither comes to a spot where a way to another match has just been.
        above += ([other_matches.open_button(t, other)] for other in waiting)
    app = [opening_app(t("🃏 To the table"), f"{t.app_url}?match={match.id}")] if t.app_url else []
    if app and view.new_card is None:
        menu[-1] = [*app, *menu[-1]]
    elif app and not match.slip:
        above.insert(0, app)  # at the bottom it would meet the second tap of the pick-up
    if is_newcomer and is_first_turn(match, view) and view.new_card is None and not match.menu:
        above.append([how_to_play(t, match)])  # below what comes and goes, so that it keeps its place
    if view.turn != view.seat:
        return [*above, *menu]
    if view.phase is not Phase.DISCARD:
        return [*above, *menu, *moves(t, view, layout, stem)]
    closing = _endings(t, view, stem, "success")
    if match.slip_knocks:
        closing[-1] = [_confirm_above(t, match)]
    return [*above, *_hand(t, match, view, layout, stem), *closing, *menu]


def moves(t: Locale, view: View, layout: Layout, stem: str) -> Rows:
    """A button for each move, with none recommended. Its data is `stem` and the move."""
    if view.phase is not Phase.DISCARD:
        return [[button(move_label(t, view, move), f"{stem}{move}") for move in view.legal_moves()]]
    return [*(_cards(t, view, row, stem) for row in hand_rows(layout)), *_endings(t, view, stem)]


def how_to_play(t: Locale, match: MatchView) -> Button:
    return button(t("📖 How to play"), HowToPlayPress(match=match.id))


def card_label(t: Locale, card: Card, new_card: Card | None) -> str:
    return f"🆕{t.card(card)}" if card == new_card else t.card(card)


def hand_rows(layout: Layout) -> list[Sequence[Card]]:
    """A row of buttons per meld, and then the loose cards."""
    return [*(row for meld in layout.melds for row in rows(meld, ROW)), *_loose_rows(layout.loose)]


def _loose_rows(loose: Sequence[Card]) -> list[Sequence[Card]]:
    """Even rows, unless uneven ones, and no more of them, would keep pairs and neighbours together."""
    even, groups = rows(loose, ROW), near_melds(loose)
    packed: list[Sequence[Card]] = [()]
    for group in groups:
        if len(packed[-1]) + len(group) > ROW:
            packed.append(())
        packed[-1] = (*packed[-1], *group)
    is_in_order = [card for row in packed for card in row] == list(loose)
    splits = any(not any(set(group) <= set(row) for row in even) for group in groups)
    fits = len(packed) == len(even) and all(0 < len(row) <= ROW for row in packed)
    return packed if is_in_order and splits and fits else even


def _cards(t: Locale, view: View, row: Sequence[Card], stem: str) -> list[Button]:
    new, discard = view.new_card, f"{stem}{Action.DISCARD}"
    return [
        button(card_label(t, card, new), f"{discard} {card}", "primary" if card == new else None)
        for card in row
    ]


def _endings(t: Locale, view: View, stem: str, style: Literal["success"] | None = None) -> Rows:
    endings = [BIG_GIN] if view.has_big_gin() else []
    if knock := view.best_knock():
        endings.append(Move(Action.KNOCK, knock[0]))
    return [[button(move_label(t, view, move), f"{stem}{move}", style)] for move in endings]


def _hand(t: Locale, match: MatchView, view: View, layout: Layout, stem: str) -> Rows:
    made: Rows = []
    for row in hand_rows(layout):
        made.append(_cards(t, view, row, stem))
        if match.slip in row and not match.slip_knocks:
            made.append([_confirm_above(t, match)])
    if match.slip:
        held = Move(Action.KNOCK if match.slip_knocks else Action.DISCARD, match.slip)
        sure = MovePress(match=match.id, number=match.number, sure=True, move=str(held))
        # Not "danger": a red suit can't be seen on red.
        made.insert(0, [button(confirmation(t, view, held), sure, "primary")])
    return made


def _confirm_above(t: Locale, match: MatchView) -> Button:
    """A pointer to the confirmation, in the place of the row that was pressed."""
    return button(t("☝️ Not a slip? Confirm above"), TablePress(match=match.id, action="notice"))


def _truce(t: Locale, match: MatchView) -> Rows:
    if match.truce in (None, match.seat):
        return []
    agree, decline = (TablePress(match=match.id, action=action) for action in ("agree", "decline"))
    return [[button(t("🤝 Agree"), agree), button(t("Keep playing"), decline)]]


def _claim(t: Locale, match: MatchView) -> list[Button]:
    can_claim = match.alarm is Alarm.OVERDUE and match.turn != match.seat
    return [button(t("🏁 Claim the win"), ClaimPress(match=match.id))] if can_claim else []


def _menu(t: Locale, match: MatchView, view: View) -> Rows:
    """The «Ещё» menu. Its choices leave it open, so that nothing moves under the finger."""

    def press(label: str, action: str, value: int = 0) -> Button:
        return button(label, TablePress(match=match.id, action=action, value=value))

    hint = match.hints and view.turn == view.seat
    last = [button(t("💡 Hint"), HintPress(match=match.id, number=match.number))] if hint else []
    if not match.menu:
        return [[*last, press(t("⋯ More"), "open")]]
    prefs = match.players[view.seat].prefs
    reactions = (
        [] if match.against_computer else [press(one, "react", index) for index, one in enumerate(REACTIONS)]
    )
    truce = [press(t("🤝 Call it off"), "truce")] if can_call_off(match) else []
    styles = (
        [button(label, StylePress(name=name, value=value)) for label, name, value in choices]
        for choices in (order_choices(t, prefs), look_choices(t, prefs))
    )
    return [
        reactions,
        *styles,
        truce,
        [how_to_play(t, match), press(t("🏳 Resign"), "resign")],
        [*last, press(t("⌃ Less"), "close")],
    ]
