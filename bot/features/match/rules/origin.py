"""Where a match came from. Whatever differs between the ways to play is a field here."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field


@dataclass(frozen=True, slots=True)
class Contest:
    """What a match is part of, for its screens to say."""

    kind: Annotated[Literal["league", "knockout", "daily"], Field(alias="event")]
    number: int
    """The tour, from 1, or the day, as `date.toordinal` counts."""
    of: int = 0
    """How many tours there are."""
    places: tuple[int, int] | None = None
    """The players' standing before the match, by seat."""
    wins: tuple[int, int] = (0, 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """How a match's source changes its rules. The defaults are those of a challenge."""

    subject: str | None = None
    """The stored subject that is told the result."""
    contest: Annotated[Contest | None, Field(alias="billing")] = None
    shows_seed: bool = True
    """Whether the seed is shown at the end. Not where other matches are dealt from the same seed."""
    hints: bool = True
    """Whether there are hints against the computer. Against a person there are never any."""
    rematch: bool = True
    call_off: bool = True
    """Whether the players may agree to stop with no result."""
    forfeits: bool = False
    """Whether a player who is out of time loses at once, and leaving is a loss even before the first move."""
    rated: bool = True
    """Whether the result counts in statistics and ratings. It is in the history either way."""
    public: bool = True
    """Whether the heading and the reveals are posted in the group. It can look the match up either way."""
    early_review: bool = True
    """Whether a round can be reviewed while the match goes on."""
    closes_at: float | None = None
    """When the match ends, finished or not. In Unix time, since it is the calendar that sets it."""
    has_scorecard: bool = False
    """Whether the last message is a scorecard that the subject fills in, in place of a verdict."""
    restored: bool = False
    """Whether its cards may be known, from play that a restore has undone."""


CHALLENGE = Origin()
