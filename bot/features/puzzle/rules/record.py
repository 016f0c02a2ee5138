"""A player's puzzles as they are stored. Field names and defaults are part of the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from bot.ai.puzzles import Problem, Theme
from bot.features.coach.rules import Spot
from bot.features.puzzle.rules.views import Source

MOST_SAVED = 40
MOST_DEALT = 8
MOST_SEEN = 1000


def _readable(text: str) -> str:
    try:
        Problem.loads(text)
    except (KeyError, TypeError) as error:
        raise ValueError("not a puzzle") from error
    return text


@dataclass(frozen=True, kw_only=True)
class Entry:
    text: Annotated[str, AfterValidator(_readable)] = field(repr=False)
    """The whole puzzle, with its one deck, so it needs neither its match nor today's stock."""
    is_own: bool = False
    """Whether it is from the player's own match."""

    @cached_property
    def problem(self) -> Problem:
        return Problem.loads(self.text)


@dataclass(frozen=True, kw_only=True)
class Saved(Entry):
    """An own mistake, or a missed puzzle, that is yet to be solved."""

    due: float = 0
    """It isn't asked before this Unix time."""
    misses: int = 0


@dataclass(frozen=True, slots=True)
class Answer:
    move: str
    marks: tuple[bool, ...]
    """The day's set after it."""
    is_extra: bool
    returns_in: int | None = None


@dataclass(frozen=True, kw_only=True)
class Dealt(Entry):
    """A puzzle that has been put to the player."""

    id: str
    """Random, so that no old button fits a new puzzle, even after /forget or a restore."""
    source: Source
    asked: Theme | None = None
    spot: Spot | None = None
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class Notebook:
    dealt: tuple[Dealt, ...] = ()
    """The latest last, as in the next two."""
    saved: tuple[Saved, ...] = ()
    seen: tuple[str, ...] = ()
    """The ids of the puzzles that have been answered."""
    skill: float = 1
    """On the scale of the puzzles' levels."""
    day: int = 0
    marks: tuple[bool, ...] = ()
    """The set of that day."""
    themes: Mapping[Theme, tuple[int, int]] = field(default_factory=dict)
    """How many were solved, and how many tried."""
