"""An onlooker's ways to a table. A ticket admits whoever holds it, so only its group may be given one."""

from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Button, Screen, link, opening_app

LINK = "w_"


def watch_button(t: Locale, ticket: str | None, suffix: str = "") -> list[Button]:
    """«Смотреть», with a suffix that says which match. None without a ticket or a Mini App."""
    label = t("👀 Watch")
    return _way_in(t, ticket, f"{label} {suffix}" if suffix else label)


def replay_button(t: Locale, match: MatchView, label: str = "") -> list[Button]:
    """The same link, for a match that is over. None if no round was played out."""
    return _way_in(t, match.ticket, label or t("🎞 Replay")) if match.sheet.lines else []


def door(t: Locale, match: MatchView) -> Screen:
    """The answer to a link that came to the private chat, as it does without a Main Mini App."""
    if not t.app_url:
        return Screen(t("Matches are watched in the app, and it is turned off now."))
    score = phrases.marked_score(match, names.shown(t, match.players))
    label = t("🎞 Replay") if match.ending else t("👀 Watch")
    way = opening_app(label, f"{t.app_url}?page=watch/{match.ticket}")
    return Screen(lines(score, contests.title(t, match)), [[way]])


def _way_in(t: Locale, ticket: str | None, label: str) -> list[Button]:
    return [link(label, t.way_in(LINK + ticket))] if ticket and t.app_url else []
