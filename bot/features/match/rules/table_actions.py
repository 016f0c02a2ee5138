"""What a player can do at the table besides moving. Each function returns the next record, or refuses."""

from dataclasses import replace

from bot.features.match.rules.outline import Ending, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.turns import end, playing_seat, with_seat
from bot.refusals import Refused, Why

REACTIONS = ("👍", "👏", "😮", "😅", "🤔")
REACTION_SECONDS = 15
"""Between one player's reactions. Each costs the opponent's chat an edit."""


def can_call_off(match: Outline) -> bool:
    return match.origin.call_off and not match.against_computer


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
    """Propose to stop with no result, or agree if the opponent has. Once a round, so as not to pester."""
    seat, number = playing_seat(record, user_id), len(record.played) + 1
    if not can_call_off(record):
        raise Refused(Why.OLD_BUTTON)
    if record.truce is not None:
        return record if record.truce == seat else answer_truce(record, user_id, agrees=True)
    if record.truce_round[seat] == number:
        raise Refused(MatchWhy.TRUCE_DECLINED)
    return replace(record, truce=seat, truce_round=with_seat(record.truce_round, seat, number))


def answer_truce(record: Record, user_id: int, *, agrees: bool) -> Record:
    seat = playing_seat(record, user_id)
    if record.truce == 1 - seat:
        return end(record, seat, Ending.AGREED) if agrees else replace(record, truce=None)
    if agrees:
        raise Refused(Why.OLD_BUTTON)
    return record
