"""The ways to a table for an onlooker. A ticket admits whoever holds it, so only its group may be given one."""

from bot.locale import Locale
from bot.telegram.screen import Button, link

LINK = "w_"


def watch_button(t: Locale, ticket: str | None, suffix: str = "") -> list[Button]:
    """«Смотреть», with a suffix that says which match. None without a ticket or a Mini App."""
    label = t("👀 Watch")
    return _way_in(t, ticket, f"{label} {suffix}" if suffix else label)


def replay_button(t: Locale, ticket: str | None, label: str = "") -> list[Button]:
    """The same link, for a match that is over."""
    return _way_in(t, ticket, label or t("🎞 Replay"))


def _way_in(t: Locale, ticket: str | None, label: str) -> list[Button]:
    return [link(label, t.way_in(LINK + ticket))] if ticket and t.app_url else []
