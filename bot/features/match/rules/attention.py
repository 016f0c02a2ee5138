"""Which of a player's matches has the bottom of their private chat, where their finger is.

The table at the bottom gives way only to the player's own press, or when they have no move to make on it.
Until then another match waits behind it, as a line and a button on that table.
"""

from enum import Enum, auto

from bot.durations import MINUTE
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView

AT_HAND_SECONDS = 2 * MINUTE
"""For how long after its turn came, or was pressed on, a table is in use though messages have buried it."""


class Need(Enum):
    """Why a match wants its player to look at it. The most pressing come first."""

    MOVE = auto()
    TRUCE = auto()
    CLAIM = auto()
    CHALLENGE = auto()
    RESULT = auto()
    NOTHING = auto()


def need_of(match: MatchView) -> Need:
    if match.offer:
        return Need.CHALLENGE if match.is_open and match.seat == 1 else Need.NOTHING
    if match.ending:
        return Need.RESULT
    if match.turn == match.seat:
        return Need.MOVE
    if match.truce not in (None, match.seat):
        return Need.TRUCE
    return Need.CLAIM if match.alarm is Alarm.OVERDUE else Need.NOTHING


def is_at_hand(match: MatchView, now: float, *, is_last_message: bool) -> bool:
    """Whether the player's finger may be on this table."""
    return is_last_message or now - max(match.since, match.pressed[match.seat or 0]) < AT_HAND_SECONDS


def has_move(match: MatchView) -> bool:
    """Whether the player is at work on this table. The computer's turn is over before they look up."""
    return match.is_playing and (match.turn == match.seat or match.against_computer)


def may_take_bottom(front: MatchView | None, *, is_own_press: bool, is_waiting: bool) -> bool:
    """Whether a match may post below `front`, the table of another match that is now at the bottom.

    One that is waiting already comes in its turn, when that table hands over.
    """
    return front is None or is_own_press or not (has_move(front) or is_waiting)
