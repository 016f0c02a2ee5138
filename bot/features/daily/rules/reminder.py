"""A player's wish to be reminded of the deal, and when it falls due."""

from dataclasses import dataclass

from bot.durations import HOUR
from bot.features.daily.rules.daily import QUIET_DAYS

_EARLIEST, _LATEST = 6 * HOUR, 3 * HOUR
"""Before the day's end: from 18:00, and after an outage until 21:00."""


@dataclass(frozen=True, slots=True)
class Reminder:
    """Stored under the player's Telegram id, for as long as it is on. Its field names never change."""

    id: str
    rev: int = 0
    since: int = 0
    """The day on which it was asked for."""
    done: int = 0
    """The last day whose message was begun or given up."""

    def time_on(self, ends_at: float) -> float:
        """When it is due on the day that ends then. Each player has their own moment within an hour."""
        return ends_at - _EARLIEST + int(self.id) % HOUR

    def is_in_time(self, ends_at: float, now: float) -> bool:
        return self.time_on(ends_at) <= now < ends_at - _LATEST

    def is_last(self, day: int, last_played: int) -> bool:
        return day - max(self.since, last_played) >= QUIET_DAYS
