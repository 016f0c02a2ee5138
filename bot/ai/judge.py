"""What a move costs against each style of opponent, and what can be said without knowing the style."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from statistics import fmean, harmonic_mean

from bot.ai.evaluation import Evaluation, expected
from bot.game import Action, Move, View

AGREED = 1.8
"""The most that a cost may vary between styles. One figure is then within a third of them all."""
SURE = 1 / 3
"""A move is worse against anyone if against each style it costs this share of its cost against an equal."""
POINT_AS_CHANCE = 0.008
"""What stands for a point, where a cost is in the chance of winning the match."""
DECISIVE_ROUND = 0.2
"""With this chance that the round ends the match, points no longer tell what a move is worth."""


class Style(IntEnum):
    """The opponents that the judge's networks were fitted against, in the order of their inputs."""

    BASELINE = 0
    PATIENT = 1
    EQUAL = 2
    HASTY = 3
    EASY = 4
    HUNTER = 5
    DEFENSIVE = 6
    CARELESS = 7


class Depends(Enum):
    """The only kind of opponent against whom a move is the better one."""

    KNOCKS_EARLY = auto()
    WAITS_FOR_GIN = auto()


_KINDS = {
    Depends.KNOCKS_EARLY: (Style.BASELINE, Style.HASTY),
    Depends.WAITS_FOR_GIN: (Style.PATIENT, Style.HUNTER),
}
_STYLE_OF_LEVEL = {"easy": Style.EASY, "normal": Style.CARELESS, "strong": Style.EQUAL}


class _Against(Evaluation):
    """A position against a known style. What the style changes most is when to knock."""

    def __init__(self, view: View, scores: tuple[int, int], style: Style) -> None:
        super().__init__(view, scores)
        self.style = style

    def _price(self, move: Move) -> float:
        return super()._price(move) + (self._knock_shift if move.action is Action.KNOCK else 0)

    @cached_property
    def _knock_shift(self) -> float:
        """How much more the judge makes of a knock, against playing on, than the computer does."""
        knock, *discards = self._throws()
        if knock.action is not Action.KNOCK or not discards:
            return 0

        def shift(move: Move) -> float:
            told, untold = self.forecast(move, _told(self.style)), self.forecast(move)
            return expected(told, self.stakes.worth) - expected(untold, self.stakes.worth)

        return (shift(knock) - shift(max(discards, key=self.value))) * self.stakes.span


def evaluate(view: View, scores: tuple[int, int], opponent: str | None = None) -> Evaluation:
    """`opponent` is the computer's level, or None for a person, whose style is unknown."""
    return _Against(view, scores, _STYLE_OF_LEVEL[opponent]) if opponent else Evaluation(view, scores)


def _told(style: Style) -> list[bool]:
    return [style == each for each in Style]


@dataclass(frozen=True, slots=True)
class Verdict:
    """How much worse one move is than another, if the round is played on well after either."""

    costs: tuple[float, ...]
    """For each `Style`: in points or, if `chance` is set, in the chance of winning the match.

    Where the opponent's style is known, it stands in for them all.
    """
    chance: float | None
    """Only where points would mislead: the chance of the match after the better move, against an equal."""

    @classmethod
    def of(cls, evaluation: Evaluation, played: Move, better: Move) -> "Verdict":
        stakes = evaluation.stakes
        styles = [evaluation.style] * len(Style) if isinstance(evaluation, _Against) else list(Style)
        before, after = (
            [evaluation.forecast(move, _told(style)) for style in styles] for move in (played, better)
        )
        decides = [chance in (0, 1) for chance in stakes.chances]
        is_decisive = max(expected(each[Style.EQUAL], decides) for each in (before, after)) >= DECISIVE_ROUND
        figures = stakes.chances if is_decisive or evaluation.view.rules.target is None else stakes.points
        costs = tuple(
            expected(good, figures) - expected(bad, figures) for bad, good in zip(before, after, strict=True)
        )
        return cls(costs, expected(after[Style.EQUAL], figures) if figures is stakes.chances else None)

    @property
    def point(self) -> float:
        """A point's worth, in the units of `costs`."""
        return 1 if self.chance is None else POINT_AS_CHANCE

    def point_at(self, scale: float) -> float:
        """The same for a point at the usual stakes. A chance is the same at any."""
        return scale if self.chance is None else self.point

    @property
    def against_an_equal(self) -> float:
        return self.costs[Style.EQUAL]

    @property
    def on_average(self) -> float:
        return fmean(self.costs)

    @property
    def is_sure(self) -> bool:
        return min(self.costs) >= SURE * self.against_an_equal > 0

    @property
    def figure(self) -> float | None:
        """One cost that is near the truth against every style, if there is one."""
        least, most = min(self.costs), max(self.costs)
        return harmonic_mean((least, most)) if 0 < most <= AGREED * least else None

    @property
    def depends(self) -> Depends | None:
        gains = {kind: fmean(self.costs[style] for style in styles) for kind, styles in _KINDS.items()}
        best = max(gains, key=gains.__getitem__)
        return best if min(gains.values()) <= 0 and gains[best] >= self.point else None
