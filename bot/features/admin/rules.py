"""What the operator is shown: the bot's figures, an announcement's progress, and how the backups go."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Self

from bot.durations import DAY, HOUR

BACKUP_SECONDS = DAY + 2 * HOUR
"""From one nightly backup until the next is overdue. It allows for summer time, and for a slow night."""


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


@dataclass(frozen=True, slots=True)
class BackupFailure:
    at: float
    cause: str


@dataclass(frozen=True, slots=True)
class BackupState:
    id: str = "latest"
    rev: int = 0
    made: float | None = None
    """When the last good backup was made."""
    is_expected: bool = False
    """Whether backups are made on a schedule, so that the next one can be overdue."""
    deadline: float | None = None
    """For the next one. The bot sets it, so a restore's counts from the bot's start."""
    is_overdue: bool = False
    failure: BackupFailure | None = None
    """The latest since the last good backup."""
    told: frozenset[str] = frozenset()
    """Digests of the operators who know that it has failed, or else that it is overdue."""

    def afresh(self, made: float, *, is_expected: bool) -> "BackupState":
        return BackupState(self.id, self.rev, made, is_expected)

    def failed(self, at: float, cause: str) -> Self:
        return replace(
            self, failure=BackupFailure(at, cause), told=self.told if self.failure else frozenset()
        )

    def at(self, now: float, *, not_before: float) -> Self:
        """Set the deadline, or find it passed. Then none is expected until a schedule makes one."""
        if self.failure or not self.is_expected:
            return self
        deadline = max(self.deadline or now + BACKUP_SECONDS, not_before)
        if now >= deadline:
            return replace(self, is_overdue=True, is_expected=False, deadline=None)
        return self if deadline == self.deadline else replace(self, deadline=deadline)

    def heard(self, reader: str, news: "BackupState") -> Self:
        """Record that an operator has been told the `news`, unless there is other news by now."""
        is_same = self.made == news.made and bool(self.failure) == bool(news.failure)
        return replace(self, told=self.told | {reader}) if is_same else self
