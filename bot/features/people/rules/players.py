"""Who plays, how they like their table, and the groups that they play in."""

from dataclasses import dataclass, field
from datetime import tzinfo
from enum import StrEnum
from typing import Literal
from zoneinfo import ZoneInfo

from bot.features.terms.rules import Terms

Tag = int | Literal["aka"] | None
"""How a group tells a person from namesakes: by their `aka`, or by a number, of which 1 is not shown."""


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
    by_rank: bool = False
    """With neither this nor `by_suit`, loose cards go in pairs and neighbours."""
    muted: bool = False
    """The player isn't told of challenges in private."""
    results_only: bool = False
    """A group's: it is told who won, and shown no reveals."""
    two_taps: bool = False
    """In the Mini App, a tap on a card discards it."""
    soundless: bool = False
    """The Mini App's table makes no sounds."""

    @property
    def order(self) -> str:
        return "suit" if self.by_suit else "rank" if self.by_rank else "pairs"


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
    tag: Tag = None
    """From the group's roster. None outside a group."""


@dataclass(frozen=True, slots=True)
class Profile:
    """A player's settings, or a chat's. Of the preferences, a chat has the language and `results_only`."""

    prefs: Prefs = field(default_factory=Prefs)
    terms: Terms = field(default_factory=Terms)
    zone: str | None = None
    """A chat's time zone, by its IANA name. None for the bot's."""
    season_post: bool = True
    """Whether a chat is sent its season's podium."""


@dataclass(frozen=True, slots=True)
class Club:
    id: int
    """The chat's first id, under which everything about it is stored."""
    chat: int
    """The chat's id today."""
    profile: Profile
    is_banned: bool = False

    def zone(self, default: tzinfo) -> tzinfo:
        return ZoneInfo(self.profile.zone) if self.profile.zone else default


@dataclass(frozen=True, slots=True)
class Group:
    club: int
    """The chat's first id, which outlives its becoming a supergroup."""
    topic: int | None = None
    title: str = ""
    reply_to: int | None = None
    """The message to reply to, so as to stay among the comments under a channel's post."""
