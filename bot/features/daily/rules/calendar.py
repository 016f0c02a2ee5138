"""Which day's deal is on, and what it is dealt from."""

import hmac
from dataclasses import dataclass, field
from datetime import tzinfo

from bot.durations import HOUR, day_at, time_of

SHORTEST_DAY = 23 * HOUR
"""The least that a day lasts, as when summer time begins.

After a move east, the days catch up with midnight by an hour each.
"""
ZONE_DAYS = 2
"""The most by which the dates of two time zones differ."""


def seed_for(day: int, secret: bytes) -> str:
    """A day's seed. It depends on nothing stored, so a day that is lost is dealt the same again."""
    return hmac.new(secret, f"the seed of the daily deal {day}".encode(), "sha256").hexdigest()


@dataclass(slots=True)
class Calendar:
    """Tells the days. One ends when it was announced to, even if the time zone has changed since."""

    zone: tzinfo
    announced: dict[int, float] = field(default_factory=dict)
    """When each of the latest days that were dealt ends."""

    def day_at(self, now: float) -> int:
        local = day_at(now, self.zone)
        dealt = [day for day in self.announced if day <= local + ZONE_DAYS]
        if running := [day for day in dealt if now < self.announced[day]]:
            return min(running)
        day = max(local - ZONE_DAYS, max(dealt, default=0) + 1)
        while self.end_of(day) <= now:
            day += 1
        return day

    def end_of(self, day: int) -> float:
        if day in self.announced:
            return self.announced[day]
        midnight = time_of(day + 1, self.zone)
        last = max((one for one in self.announced if one < day), default=None)
        return midnight if last is None else max(midnight, self.announced[last] + (day - last) * SHORTEST_DAY)
