"""The moment for which a tournament is set."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.durations import DAY, MINUTE
from bot.features.people.rules import zones

FURTHEST_SECONDS = 31 * DAY
CALL_SECONDS = 10 * MINUTE
"""How long before the start those who joined are called."""
LATE_SECONDS = 15 * MINUTE
"""A start that is later than this is put to the organiser."""
MOST_SCHEDULED = 3
"""How many sign-ups with a time a chat or topic may have."""
MOST_UNFILLED = 2
"""After so many in a row with too few players, a weekly tournament stops."""


@dataclass(frozen=True, slots=True)
class Start:
    at: float
    """Unix time."""
    zone: str
    """The chat's time zone when it was set. A weekly one keeps its hour there, whatever the summer time."""
    is_weekly: bool = False
    usual: float | None = None
    """A moment with a weekly one's usual day and hour. `at` may be put off, or fall in a skipped hour."""

    @property
    def local(self) -> datetime:
        return datetime.fromtimestamp(self.at, zones.known(self.zone) or UTC)

    def moved_to(self, at: float) -> "Start":
        """The same, with only this week's moment changed."""
        return replace(self, at=at, usual=(self.usual or self.at) if self.is_weekly else None)

    def following(self, now: float) -> "Start":
        """A weekly one's next start that leaves time to call its players.

        An hour that the clocks skip comes an hour later, and of one that they repeat, the first counts.
        """
        usual = datetime.fromtimestamp(self.usual or self.at, self.local.tzinfo)
        weeks = ((usual + timedelta(weeks=number)).timestamp() for number in count(1))
        return self.moved_to(next(at for at in weeks if at > max(self.at, now + CALL_SECONDS)))
