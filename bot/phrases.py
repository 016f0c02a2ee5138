"""Phrases about time, and joining lines, for any screen."""

import math
from datetime import datetime

from babel.dates import format_date, get_timezone_location

from bot.durations import DAY, HOUR, MINUTE
from bot.locale import Locale


def lines(*parts: str | None) -> str:
    """The parts that aren't empty, one to a line."""
    return "\n".join(filter(None, parts))


def duration(t: Locale, seconds: float) -> str:
    if seconds >= 2 * DAY:
        return t.plural("{n} day", "{n} days", round(seconds / DAY))
    if seconds >= HOUR:
        return t.plural("{n} hour", "{n} hours", round(seconds / HOUR))
    if seconds >= MINUTE:
        return t.plural("{n} minute", "{n} minutes", round(seconds / MINUTE))
    return t.plural("{n} second", "{n} seconds", round(seconds))


def wait(t: Locale, seconds: float) -> str:
    """A time to wait. It is abbreviated, since the full words would have to be declined."""
    if seconds > 2 * MINUTE:
        return t("{n} min", n=math.ceil(seconds / MINUTE))
    return t("{n} s", n=math.ceil(seconds))


def date(t: Locale, moment: float) -> str:
    return format_date(datetime.fromtimestamp(moment, t.zone), "medium", t.language)


def zone_name(t: Locale, local: datetime) -> str:
    """A moment's zone: its city, if it has one, and its offset then."""
    digits = f"{local:%z}".replace("-", "−")
    hours, minutes = int(digits[1:3]), digits[3:5]
    offset = f"UTC{digits[0]}{hours}:{minutes}".removesuffix(":00").removesuffix("+0")
    zone = str(local.tzinfo)
    return offset if "/" not in zone or zone.startswith("Etc/") else f"{city(t, zone)}, {offset}"


def city(t: Locale, zone: str) -> str:
    return get_timezone_location(zone, t.language, return_city=True)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def dotted(*parts: str | None) -> str:
    """The parts that aren't empty, on one line."""
    return " · ".join(filter(None, parts))
