"""How a round ended, and what the rules pay for it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from bot.game.cards import Card
from bot.game.melds import Layout
from bot.game.rules import Rules

T = TypeVar("T")

Seat = int
"""0 or 1."""


def by_seat(seat: Seat, own: T, other: T) -> tuple[T, T]:
    """A pair indexed by seat, with `own` at `seat`."""
    return (own, other) if seat == 0 else (other, own)


class Outcome(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "biggin"
    UNDERCUT = "undercut"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    closer: Seat
    """Who made the last move: the knocker, unless the round is void."""
    discard: Card | None
    """The last card thrown. Big gin has none."""
    layouts: tuple[Layout, Layout]
    """Both hands, by seat."""
    rules: Rules
    multiplier: int

    @property
    def winner(self) -> Seat | None:
        if self.outcome is Outcome.VOID:
            return None
        return 1 - self.closer if self.outcome is Outcome.UNDERCUT else self.closer

    @property
    def bonus(self) -> int:
        """The winner's bonus, before doubling."""
        match self.outcome:
            case Outcome.GIN:
                return self.rules.gin_bonus
            case Outcome.BIG_GIN:
                return self.rules.big_gin_bonus or 0
            case Outcome.UNDERCUT:
                return self.rules.undercut_bonus
            case _:
                return 0

    @property
    def points(self) -> tuple[int, int]:
        """By seat. An undercut penalty is negative; the score sheet keeps the total from falling below 0."""
        if self.winner is None:
            return 0, 0
        won = abs(self.layouts[0].deadwood - self.layouts[1].deadwood) + self.bonus
        lost = self.rules.undercut_penalty if self.outcome is Outcome.UNDERCUT else 0
        return by_seat(self.winner, won * self.multiplier, -lost * self.multiplier)
