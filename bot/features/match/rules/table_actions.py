"""What a player can do at the table besides moving. Each function returns the next record, or refuses."""

from dataclasses import replace

from bot.features.match.rules.outline import Ending, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.turns import call_to_table, end, playing_seat, using_chat, with_seat
from bot.refusals import Refused, Why

REACTIONS = ("👍", "👏", "😮", "😅", "🤔")
REACTION_SECONDS = 15
"""Between one player's reactions. Each costs the opponent's chat an edit."""
_SECOND_TAP_SECONDS = 1.0


def can_call_off(match: Outline) -> bool:
    return match.origin.call_off and not match.against_computer


def show_menu(record: Record, user_id: int, is_open: bool, now: float) -> Record:
    seat = playing_seat(record, user_id)
    # The second tap on a pick-up lands on the menu's button, and so does the second tap on that button.
    picked_up_at = record.pressed[seat] if is_open and record.round.view(seat).new_card else 0
    if record.menus[seat] == is_open or now - max(picked_up_at, record.menu_at[seat]) < _SECOND_TAP_SECONDS:
        return record
    return replace(
        using_chat(record, seat, now),
        menus=with_seat(record.menus, seat, is_open),
        menu_at=with_seat(record.menu_at, seat, now),
    )


def react(record: Record, user_id: int, reaction: int, now: float) -> Record:
    seat = playing_seat(record, user_id)
    if reaction >= len(REACTIONS) or record.against_computer:
        raise Refused(Why.OLD_BUTTON)
    if record.reactions[1 - seat] == REACTIONS[reaction]:
        return record
    if now - record.reacted_at[seat] < REACTION_SECONDS:
        raise Refused(MatchWhy.REACTING_TOO_FAST)
    return replace(
        record,
        reactions=with_seat(record.reactions, 1 - seat, REACTIONS[reaction]),
        reacted_at=with_seat(record.reacted_at, seat, now),
    )


def propose_truce(record: Record, user_id: int) -> Record:
    """Propose to stop with no result, or agree if the opponent has. Once a round, since it makes a sound."""
    seat, number = playing_seat(record, user_id), len(record.played) + 1
    if not can_call_off(record):
        raise Refused(Why.OLD_BUTTON)
    if record.truce is not None:
        return record if record.truce == seat else answer_truce(record, user_id, agrees=True)
    if record.truce_round[seat] == number:
        raise Refused(MatchWhy.TRUCE_DECLINED)
    return replace(
        call_to_table(record, 1 - seat), truce=seat, truce_round=with_seat(record.truce_round, seat, number)
    )


def answer_truce(record: Record, user_id: int, *, agrees: bool) -> Record:
    seat = playing_seat(record, user_id)
    if record.truce == 1 - seat:
        return end(record, seat, Ending.AGREED) if agrees else replace(record, truce=None)
    if agrees:
        raise Refused(Why.OLD_BUTTON)
    return record
