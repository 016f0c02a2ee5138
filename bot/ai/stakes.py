"""The ways in which a round can end, and what each is worth under the rules and at the match score."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import exp, sqrt
from statistics import fmean

from bot.game import Outcome, Rules


@dataclass(frozen=True, slots=True)
class Ending:
    outcome: Outcome
    won: bool
    margins: range
    """The difference in deadwood. The last range of an outcome stands for any larger margin too."""


_MARGINS = {
    Outcome.GIN: (1, 5, 11, 21, 36, 60),
    Outcome.UNDERCUT: (0, 4, 9),
    Outcome.KNOCK: (1, 5, 11, 19, 29, 43, 62),
}
ENDINGS = (
    *(
        Ending(outcome, won, range(low, high))
        for won in (True, False)
        for outcome, edges in _MARGINS.items()
        for low, high in pairwise(edges)
    ),
    Ending(Outcome.VOID, False, range(1)),
)


@dataclass(frozen=True, slots=True)
class Stakes:
    """Each tuple has a figure for each of `ENDINGS`."""

    points: tuple[float, ...]
    """What the player gains on the opponent."""
    wins_match: tuple[float, ...]
    """The chance that the ending wins the match outright."""
    worth: tuple[float, ...]
    """The chance of winning the match afterwards, scaled so that a void round is 0 and the span is 1."""

    @property
    def span(self) -> float:
        """The points between the best ending and the worst."""
        return max(self.points) - min(self.points)


@lru_cache(maxsize=256)
def stakes(rules: Rules, multiplier: int, scores: tuple[int, int]) -> Stakes:
    # A one-round match is a race to a single point.
    target, (mine, theirs) = (1, (0, 0)) if rules.target is None else (rules.target, scores)
    mine, theirs = min(mine, target - 1), min(theirs, target - 1)
    points, wins_match, chances = [], [], []
    for ending in ENDINGS:
        gains = [_gains(ending, margin, rules, multiplier) for margin in ending.margins]
        needs = [(target - max(mine + own, 0), target - max(theirs + other, 0)) for own, other in gains]
        points.append(fmean(own - other for own, other in gains))
        wins_match.append(fmean(own <= 0 for own, _ in needs))
        chances.append(fmean(_match_chance(own, other, rules) for own, other in needs))
    span = max(chances) - min(chances)
    return Stakes(tuple(points), tuple(wins_match), tuple((each - chances[-1]) / span for each in chances))


def _gains(ending: Ending, margin: int, rules: Rules, multiplier: int) -> tuple[int, int]:
    bonus = {Outcome.GIN: rules.gin_bonus, Outcome.UNDERCUT: rules.undercut_bonus}.get(ending.outcome, 0)
    penalty = rules.undercut_penalty if ending.outcome is Outcome.UNDERCUT else 0
    winner, loser = (margin + bonus) * multiplier, -penalty * multiplier
    return (winner, loser) if ending.won else (loser, winner)


def _match_chance(my_need: int, their_need: int, rules: Rules) -> float:
    """The chance of getting the points needed first, as a race in rounds won between equal players."""
    if my_need <= 0 or their_need <= 0:
        return float(my_need <= 0)
    usual_win = 14 + 0.3 * (rules.gin_bonus + rules.undercut_bonus)
    mine, theirs = my_need / usual_win + 0.6, their_need / usual_win + 0.6
    return 1 / (1 + exp(1.5 * (mine - theirs) / sqrt(mine + theirs)))
