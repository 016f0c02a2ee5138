"""A match as it is stored, from the challenge to the last round. Field names are part of the format."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.errors import Damaged
from bot.features.match.rules.chat_fields import ChatFields
from bot.features.match.rules.notation import UNPLAYABLE, replay
from bot.features.match.rules.outline import Outline, StoredSeat
from bot.game import Line, Outcome, Result, Round, Seed, Sheet
from bot.ids import id_from

_TICKET_SECRET = len(id_from(""))


def match_id_in(ticket: str) -> str:
    """The match that a ticket claims to be for."""
    return ticket[:-_TICKET_SECRET]


class Played(NamedTuple):
    """A finished round."""

    moves: str
    outcome: Outcome
    winner: StoredSeat | None
    points: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Record(ChatFields, Outline):
    rev: int = 0
    seed: str = field(default="", repr=False)
    played: tuple[Played, ...] = ()
    moves: str = ""
    """Those of the round in play."""
    slip: Annotated[int, Field(ge=0, lt=52)] | None = field(default=None, repr=False)
    """The card whose discard waits for a confirmation."""
    slip_knocks: bool = field(default=False, repr=False)
    """Whether that discard is a knock's."""
    reacted_at: tuple[float, float] = (0, 0)
    truce_round: tuple[int, int] = (0, 0)
    """The round, from 1, in which each seat last proposed to stop."""
    hinted: tuple[tuple[int, int], ...] = ()
    """The moves before which a hint was asked for: the round, and the place in it, both from 0."""

    @property
    def can_be_lost(self) -> bool:
        """Whether resigning or running out of time is a loss. Until both have moved it isn't."""
        return self.origin.forfeits or self.is_under_way

    @property
    def is_under_way(self) -> bool:
        """Whether both have moved, or a round is over."""
        return bool(self.played) or len({step.seat for step in self.round.history}) == 2

    @property
    def has_hints(self) -> bool:
        return self.against_computer and self.origin.hints

    @property
    def computer_to_move(self) -> bool:
        return self.is_playing and self.against_computer and self.round.turn == 1

    @property
    def number(self) -> int:
        """The number of the move that is next. A button names the one that it was drawn for."""
        return sum(len(played.moves) for played in self.played) + len(self.moves)

    @property
    def ticket(self) -> str | None:
        """What admits an onlooker. Only a group's match has one, and its id alone doesn't give it."""
        if self.club is None or self.offer or (self.origin.contest and self.origin.contest.kind == "daily"):
            return None
        return self.id + id_from(f"onlooker {self.id} {self.seed}")

    @property
    def deals(self) -> Seed:
        return Seed(self.seed)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.terms.rules, tuple(Line(*played[1:]) for played in self.played), self.terms.rounds)

    @cached_property
    def round(self) -> Round:
        """The round in play."""
        return replay(self.seed, self.sheet, self.moves)

    def result(self, index: int) -> Result:
        """How a finished round ended. Rounds count from 0 here.

        Raises `Damaged`: loading a record replays only the round in play.
        """
        with suppress(*UNPLAYABLE):
            if result := replay(self.seed, self.sheet.after(index), self.played[index].moves).result:
                return result
        raise Damaged(f"round {index + 1} of match:{self.id}")
