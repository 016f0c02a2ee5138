"""What anyone may know of a match: who plays, where, on what terms, and how far it has got."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Annotated

from pydantic import Field

from bot.features.match.rules.origin import CHALLENGE, Origin
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.game import Seat

StoredSeat = Annotated[Seat, Field(ge=0, le=1)]


@dataclass(frozen=True, slots=True)
class Inline:
    message: str


@dataclass(frozen=True, slots=True)
class LastMatch:
    """What a rematch's offer says of the match that it follows."""

    mark: int
    scores: tuple[int, int]
    authors_seat: StoredSeat
    """The seat that the offer's author had there."""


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
    called: bool = False
    """The invitee is told in private, and that counts against the author's calls."""
    aside: bool = False
    """Its author has chosen another opponent. It stays open, since its link may have been sent."""
    by_admin: bool = False
    """An admin of its group has cancelled it."""
    follows: str = ""
    """The match that it is a rematch of."""
    last: LastMatch | None = None

    @property
    def told_in_private(self) -> Player | None:
        """Who gets a copy of the challenge in their private chat."""
        return self.invitee if self.rematch or self.called else None

    @property
    def is_for_anyone(self) -> bool:
        return not (self.invitee or self.username or self.solo)

    def names(self, user_id: int | None, username: str | None) -> bool:
        if self.invitee:
            return self.invitee.id == user_id
        return bool(self.username and username and self.username.lower() == username.lower())


class Ending(StrEnum):
    CANCELLED = "cancelled"
    """A challenge, or a match along with the event that it was part of."""
    DECLINED = "declined"
    EXPIRED = "expired"
    WON = "won"
    """Played out. In a match of so many rounds, that can be a draw."""
    RESIGNED = "resigned"
    TIMED_OUT = "timed out"
    ABORTED = "aborted"
    """The late player never got their cards."""
    ABANDONED = "abandoned"
    AGREED = "agreed"
    """The players called it off."""
    LEFT = "left"
    """A resignation before both had moved."""
    NO_SHOW = "no show"
    """Time ran out before both had moved."""
    DISQUALIFIED = "disqualified"
    """Whoever runs the event has removed the loser from it."""
    CLOSED = "closed"
    """It was still running at its origin's `closes_at`."""


class Alarm(IntEnum):
    """How far the clocks have gone in this turn."""

    QUIET = 0
    NUDGED = 1
    REMINDED = 2
    OVERDUE = 3


@dataclass(frozen=True, slots=True)
class Summary:
    """What a decided match did to its players' records. All goes by seat."""

    ratings: tuple[int, int] | None = None
    changes: tuple[int, int] = (0, 0)
    head_to_head: tuple[int, int] | None = None
    """Matches won, this one included."""
    is_repeat: bool = False
    """It doesn't count: no round was played out, and the pair has had one such win that day."""


@dataclass(frozen=True, slots=True)
class Scorecard:
    """How a finished match compares with others that had the same cards."""

    par: int | None = None
    streak: int = 0
    place: tuple[int, int] | None = None
    """And out of how many, when it ended."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    """The part that a stored record and a seat's view have in common."""

    id: str
    terms: Terms
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=2)]
    """By seat. The challenger has seat 0."""
    origin: Origin = CHALLENGE
    venue: Group | Inline | None = None
    offer: Offer | None = None
    """None once the match has begun."""
    ending: Ending | None = None
    winner: StoredSeat | None = None
    ended_by: StoredSeat | None = None
    """Who resigned, claimed the win or agreed to stop."""
    by_ban: bool = False
    """The player who resigned, left or was disqualified did so by being banned from the bot."""
    ended_at: float = 0
    """Unix time. The other times are game time, which stands still while the bot is down."""
    since: float = 0
    """When the challenge was made, or the turn began."""
    pressed: tuple[float, float] = (0, 0)
    """When each seat last moved."""
    mark: int = 0
    """Which of `MARKS` tells it from its players' other running matches."""
    alarm: Alarm = Alarm.QUIET
    recalled_at: float = 0
    """When the mover was last called again after a break in this turn. 0 if they weren't."""
    truce: StoredSeat | None = None
    """Who proposes to call the match off."""
    reactions: tuple[str, str] = ("", "")
    """What each seat has been sent by the other."""
    summary: Summary | None = None
    scorecard: Scorecard | None = None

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
    def needs_summary(self) -> bool:
        counts = self.winner is not None and self.origin.rated and not self.against_computer
        return counts and self.summary is None

    @property
    def club(self) -> int | None:
        return self.venue.club if isinstance(self.venue, Group) else None

    @property
    def against_computer(self) -> bool:
        return self.players[-1].level is not None

    @property
    def people(self) -> tuple[Player, ...]:
        """The players, and the friend who is invited."""
        return (*self.players, self.offer.invitee) if self.offer and self.offer.invitee else self.players

    def names(self, user_id: int, username: str | None) -> bool:
        """Whether this person plays here, or is invited to."""
        return self.seat_of(user_id) is not None or bool(self.offer and self.offer.names(user_id, username))

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == user_id), None)
