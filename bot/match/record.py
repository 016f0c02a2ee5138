"""A match as it is stored, from the challenge to the last round. Field names are part of the format."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.game import Line, Outcome, Result, Round, Rules, Seat, Seed, Sheet
from bot.match.notation import UNPLAYABLE, replay
from bot.store.codec import Damaged

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

TURN_CLOCKS = (2 * MINUTE, HOUR, DAY, None)

StoredSeat = Annotated[Seat, Field(ge=0, le=1)]


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenge proposes."""

    rules: Rules = field(default_factory=Rules)
    clock: int | None = DAY
    """Seconds for a turn."""


class Look(StrEnum):
    """How a player's own hand is shown."""

    TEXT = "text"
    TWO_COLOURS = "two"
    FOUR_COLOURS = "four"


@dataclass(frozen=True, slots=True)
class Prefs:
    language: str | None = None
    by_suit: bool = False
    look: Look = Look.TEXT


@dataclass(frozen=True, slots=True)
class Player:
    id: int | None = None
    """None for the computer, and for someone who asked to be forgotten."""
    name: str = ""
    aka: str = ""
    """A surname or username, shown only to tell namesakes apart."""
    level: str | None = None
    """Set for the computer."""
    prefs: Prefs = Prefs()
    """A copy of the profile's, so that drawing a table takes no second read."""


@dataclass(frozen=True, slots=True)
class Group:
    club: int
    """The chat's first id, which outlives its becoming a supergroup."""
    topic: int | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Inline:
    message: str


@dataclass(frozen=True, slots=True)
class Offer:
    """The part of a record that matters only until the challenge is accepted."""

    invitee: Player | None = None
    username: str | None = None
    """Who may accept, when all we have of them is an @mention."""
    solo: bool = False
    """Only the computer is invited."""
    rematch: bool = False
    edition: int = 0
    """Counts changes to the terms. An accept names the edition that its player saw."""
    page: str = ""
    """The open page of the rules menu."""

    @property
    def is_for_anyone(self) -> bool:
        return not (self.invitee or self.username or self.solo)

    def names(self, user_id: int | None, username: str | None) -> bool:
        if self.invitee:
            return self.invitee.id == user_id
        return bool(self.username and username and self.username.lower() == username.lower())


class Played(NamedTuple):
    """A finished round."""

    moves: str
    outcome: Outcome
    winner: StoredSeat | None
    points: tuple[int, int]


class Ending(StrEnum):
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    WON = "won"
    RESIGNED = "resigned"
    TIMED_OUT = "timed out"
    ABORTED = "aborted"
    """The late player never got their cards."""
    ABANDONED = "abandoned"


class Alarm(IntEnum):
    """How far the clocks have gone in this turn."""

    QUIET = 0
    NUDGED = 1
    REMINDED = 2
    OVERDUE = 3


@dataclass(frozen=True, kw_only=True)
class Record:
    id: str
    rev: int = 0
    terms: Terms
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=2)]
    """By seat. The challenger has seat 0."""
    venue: Group | Inline | None = None
    offer: Offer | None = None
    """None once the match has begun."""
    seed: str = field(default="", repr=False)
    played: tuple[Played, ...] = ()
    moves: str = ""
    """Those of the round in play."""
    ending: Ending | None = None
    winner: StoredSeat | None = None
    ended_at: float = 0
    """Unix time. The other times here are game time, which stands still while the bot is down."""
    since: float
    """When the challenge was made, or the turn began."""
    pressed: tuple[float, float] = (0, 0)
    alarm: Alarm = Alarm.QUIET
    rings: tuple[int, int] = (0, 0)
    """Goes up when a seat's table should come as a new message, which makes a sound."""
    slip: Annotated[int, Field(ge=0, lt=52)] | None = field(default=None, repr=False)
    """The card whose discard waits for a confirmation."""

    @property
    def is_open(self) -> bool:
        return self.offer is not None and self.ending is None

    @property
    def is_playing(self) -> bool:
        return self.offer is None and self.ending is None

    @property
    def is_finished(self) -> bool:
        return self.offer is None and self.ending is not None

    @property
    def club(self) -> int | None:
        return self.venue.club if isinstance(self.venue, Group) else None

    @property
    def against_computer(self) -> bool:
        return self.players[-1].level is not None

    @property
    def computer_to_move(self) -> bool:
        return self.is_playing and self.against_computer and self.round.turn == 1

    @property
    def number(self) -> int:
        """Grows with every move. A button names the number that it was drawn for."""
        return sum(len(played.moves) for played in self.played) + len(self.moves)

    @property
    def deals(self) -> Seed:
        return Seed(self.seed)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.terms.rules, tuple(Line(*played[1:]) for played in self.played))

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

    def names(self, user_id: int, username: str | None) -> bool:
        """Whether this person plays here, or is invited to."""
        return self.seat_of(user_id) is not None or bool(self.offer and self.offer.names(user_id, username))

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == user_id), None)
