"""What a front end is given of a puzzle. Until it is answered, that is only what its solver could know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from bot.ai import Advice
from bot.ai.puzzles import Theme
from bot.features.coach.rules import Spot
from bot.features.match.rules.view import MatchView
from bot.game import Layout, Move, Result, View

SET = 5
"""The puzzles in a day's set."""


class PuzzleWhy(Enum):
    GONE = auto()
    DEAL_IS_OPEN = auto()


class Source(StrEnum):
    """The values are part of the stored format."""

    STOCK = "stock"
    OWN = "own"
    """A mistake of the player's."""
    AGAIN = "again"
    """One that they have missed before."""
    REVIEW = "review"
    """A review's mistake whose answer isn't sure enough for a puzzle. It counts in nothing."""


@dataclass(frozen=True, slots=True)
class Verdict:
    move: Move
    """The solver's."""
    is_right: bool
    best: Move
    at_even_score: Move | None
    """The answer at 0 : 0, if that is another."""
    theme: Theme | None
    """None for `Source.REVIEW`."""
    advice: Advice
    """Why the best move, or the solver's if it is as good, is right; and the moves to compare."""
    played: Move
    """What was really played."""
    is_own: bool
    """Whether it was the solver who played it."""
    opponent: Layout
    """Their hand at the question."""
    result: Result
    returns_in: int | None
    """The days until a missed puzzle is asked again."""
    closes_set: bool


@dataclass(frozen=True, slots=True)
class Sitting:
    """One asking of a puzzle. If it is asked again, it has another id."""

    id: str
    match: MatchView
    """A stand-in for a table to draw. Its sheet has at most one line, which only carries the score."""
    view: View = field(repr=False)
    """The position at the question, also once it is answered."""
    source: Source
    asked: Theme | None
    """The theme that the player asked for. The puzzle's own would be a hint, so it waits for the verdict."""
    spot: Spot | None
    """The review's mistake by which the player came."""
    marks: tuple[bool, ...]
    """The day's set so far, with this one once it is answered."""
    is_extra: bool
    """Whether it is outside the day's set."""
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Progress:
    themes: Mapping[Theme, tuple[int, int]]
    """How many were solved, and how many tried, in each theme that has been."""
    marks: tuple[bool, ...]
    """Today's set so far."""
    waiting: int
    """The own mistakes and the missed puzzles that are due."""
    level: int

    @property
    def solved(self) -> int:
        return sum(solved for solved, _ in self.themes.values())

    @property
    def tried(self) -> int:
        return sum(tried for _, tried in self.themes.values())
