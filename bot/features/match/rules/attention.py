"""What a match needs from one of its players."""

from enum import Enum, auto

from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView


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
