"""Phrases in Telegram's HTML that several screens share."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from babel.dates import format_datetime

from bot.durations import DAY, HOUR
from bot.features.match.rules.outline import Alarm, Outline
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.rules.players import Group
from bot.locale import Locale
from bot.telegram.screen import moment
from bot.telegram.text import html


def chat(t: Locale, match: MatchView) -> str | None:
    """Which group a match is played in, for a private chat, where several can meet."""
    title = match.venue.title if isinstance(match.venue, Group) else ""
    return t("Chat: {title}", title=html(title)) if title else None


def verdict(t: Locale, match: MatchView, names: Sequence[str]) -> str:
    return phrases.verdict(t, match, names, "<b>{}</b>")


def deadline(t: Locale, match: MatchView) -> str | None:
    """The turn's deadline, which Telegram counts down to. The words inside are for clients that can't."""
    if match.deadline is None or match.alarm is Alarm.OVERDUE:
        return None
    clock = match.terms.clock or 0
    pattern = "d MMM, HH:mm" if clock >= DAY else "HH:mm" if clock >= HOUR else "HH:mm:ss"
    return _countdown(t, int(match.deadline), pattern)


@lru_cache(maxsize=16)
def _countdown(t: Locale, at: int, pattern: str) -> str:
    """Most tables that are drawn within one second have the same."""
    words = format_datetime(datetime.fromtimestamp(at, t.zone), pattern, locale=t.language)
    return f'<tg-time unix="{at}" format="r">{words}</tg-time>'


def conditions(t: Locale, match: Outline) -> str | None:
    """Until when a match can be played, if its origin sets that."""
    if (closes_at := match.origin.closes_at) is None:
        return None
    return t(
        "It can be played until {when}. After that, /daily has the key that checks the deals.",
        when=moment(t, closes_at),
    )
