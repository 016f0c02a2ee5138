"""The computer player and the coach. They see one seat's view, and keep nothing between calls.

Only `analysis` and `luck`, which are for a match that is over, look at both hands.
"""

from bot.ai import reasons
from bot.ai.coach import (
    Advice,
    Assessment,
    Grade,
    Mistake,
    Option,
    Praise,
    advise,
    assess,
    compare,
    review,
    worst,
)
from bot.ai.judge import Depends
from bot.ai.levels import LEVELS, Strategy, strategy
from bot.ai.reasons import Reason

__all__ = [
    "LEVELS",
    "Advice",
    "Assessment",
    "Depends",
    "Grade",
    "Mistake",
    "Option",
    "Praise",
    "Reason",
    "Strategy",
    "advise",
    "assess",
    "compare",
    "reasons",
    "review",
    "strategy",
    "worst",
]
