"""What the operator is shown: the bot's figures, and an announcement's progress."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    DRAFT = "draft"
    LISTING = "listing"
    """Confirmed, and the running matches are being noted."""
    SENDING = "sending"
    DROPPED = "dropped"
    """A draft that was cancelled, or never confirmed."""
    STOPPED = "stopped"
    SENT = "sent"


class Progress(NamedTuple):
    reached: int = 0
    missed: int = 0
    matches_left: int = 0


@dataclass(frozen=True, slots=True)
class Broadcast:
    id: str
    operator: int
    text: str
    since: float
    """When it was drafted, and later when it was confirmed."""
    rev: int = 0
    stage: Status = Status.DRAFT
    status: int | None = None
    """The operator's message that shows the progress."""
    outcome: Progress | None = None

    @property
    def is_going(self) -> bool:
        return self.stage in (Status.LISTING, Status.SENDING)


class Activity(NamedTuple):
    day: date
    finished: int
    players: int
    """Those who began or finished a match."""


@dataclass(frozen=True, slots=True)
class Figures:
    players: int
    groups: int
    running: int
    finished: int
    days: list[Activity]
    """Today first."""
    is_complete: bool
    """False until the census has been through the matches that were stored without being counted."""
