"""What each ending of a round is worth, under the rules and at the match score."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from bot.ai.endings import ENDINGS
from bot.ai.race import match_chance
from bot.game import Outcome, Rules

USUAL_SPAN = 144
"""The span of the stakes at the default rules."""


@dataclass(frozen=True, slots=True)
class Stakes:
    """Each tuple has a figure for each of `ENDINGS`."""

    points: tuple[float, ...]
    """What the player gains on the opponent."""
    wins_match: tuple[float, ...]
    """The chance that the ending wins the match outright."""
    worth: tuple[float, ...]
    """`chances`, scaled so that a void round is 0 and the span is 1."""
    chances: tuple[float, ...] = ()
    """The chance of winning the match afterwards."""

    @property
    def span(self) -> float:
        """The points between the best ending and the worst."""
        return max(self.points) - min(self.points)

    @property
    def scale(self) -> float:
        """How many points stand for one at the usual stakes. Bigger bonuses make for bigger errors."""
        return max(self.span / USUAL_SPAN, 1)


@lru_cache(maxsize=256)
def stakes(rules: Rules, multiplier: int, scores: tuple[int, int], deals: bool = False) -> Stakes:
    """`deals` tells whether the player dealt this round."""
    # A one-round match is a race to a single point.
    target, (mine, theirs) = (1, (0, 0)) if rules.target is None else (rules.target, scores)
    mine, theirs = min(mine, target - 1), min(theirs, target - 1)
    points, wins_match, chances = [], [], []
    for ending in ENDINGS:
        gains = ending.gains(rules, multiplier)
        needs = [(target - max(mine + own, 0), target - max(theirs + other, 0)) for own, other in gains]
        deals_next = deals == (ending.outcome is Outcome.VOID)
        points.append(fmean(own - other for own, other in gains))
        wins_match.append(fmean(own <= 0 for own, _ in needs))
        chances.append(fmean(match_chance(rules, own, other, deals_next) for own, other in needs))
    span = max(max(chances) - min(chances), 1e-9)
    worth = tuple((each - chances[-1]) / span for each in chances)
    return Stakes(tuple(points), tuple(wins_match), worth, tuple(chances))
