"""Lengths of time in seconds, and days as dates' ordinals."""

from datetime import date, datetime, time, tzinfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def day_at(now: float, zone: tzinfo) -> int:
    return datetime.fromtimestamp(now, zone).toordinal()


def time_of(day: int, zone: tzinfo, hour: int = 0) -> float:
    return datetime.combine(date.fromordinal(day), time(hour), zone).timestamp()
