"""Phrases about time, and joining lines, for any screen."""

import math
from datetime import datetime

from babel.dates import format_date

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


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def dotted(*parts: str | None) -> str:
    """The parts that aren't empty, on one line."""
    return " · ".join(filter(None, parts))
