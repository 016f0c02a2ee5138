"""The page of a sign-up's menu that sets its start.

It keeps its shape whatever is pressed, so a second tap repeats the first. A button names its whole moment,
so an old one can't mean another day.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from enum import Enum, auto

from babel.dates import format_date

from bot.durations import DAY, HOUR
from bot.features.terms.chat.terms_menu import TermsPress
from bot.features.tournament.chat.typed_start import (
    USUAL_HOUR,
    objection,
)
from bot.features.tournament.rules.start import FURTHEST_SECONDS, Start
from bot.locale import Locale
from bot.phrases import lines, zone_name
from bot.refusals import Refused, Why
from bot.telegram.screen import Button, Keyboard, rows, ticked

PAGE = "day_"
"""A day's ordinal may follow. Without one it shows the start's day, or today."""
RULES = ("start", "after", "weekly")

_HOURS, _QUARTERS = range(10, 24), (0, 15, 30, 45)
_DELAYS = (HOUR // 2, HOUR)
_LAST_DAY = FURTHEST_SECONDS // DAY - 1


class MenuWhy(Enum):
    NO_TIME_TO_REPEAT = auto()


def refused(t: Locale, _: MenuWhy) -> str:
    return t("Choose a day and an hour first.")


def prompt(t: Locale, start: Start | None, page: str, now: float) -> str:
    day = format_date(_day(t, start, page, now), "EEEE, d MMMM", t.language)
    return lines(
        t("🕗 Choose the hour, or another day. Shown: <b>{day}</b>.", day=day),
        t(
            "Time zone: {zone}. An admin can change it in {settings}.",
            zone=zone_name(t, datetime.fromtimestamp(now, t.zone)),
            settings=t.command("settings", in_group=True),
        ),
    )


def keyboard(
    t: Locale, start: Start | None, page: str, now: float, choice: Callable[..., Button]
) -> Keyboard:
    """`choice` makes a button from a label, the next page, and perhaps a rule and its value."""
    today, day = datetime.fromtimestamp(now, t.zone).date(), _day(t, start, page, now)
    here, chosen = _page(day), start and datetime.fromtimestamp(start.at, t.zone)
    hour = chosen.hour if chosen and chosen.date() == day else None

    def setting(label: str, hour: int, minutes: tuple[int, ...], is_chosen: bool) -> Button:
        moments = (datetime.combine(day, time(hour, minute), t.zone) for minute in minutes)
        first = next((one for one in moments if not objection(one, now)), None)
        if first is None:
            return choice("·", here)
        return choice(f"✓{label}" if is_chosen else label, here, "start", int(first.timestamp()))

    week = min((day - today).days // 7 * 7, _LAST_DAY - 6)
    days = [today + timedelta(week + number) for number in range(7)]
    later = today if week + 6 == _LAST_DAY else today + timedelta(min(week + 7, _LAST_DAY))
    day_buttons = [
        choice(("▸ " if one == day else "") + format_date(one, "EEE d", t.language), _page(one))
        for one in days
    ]
    shown = USUAL_HOUR if hour is None else hour
    minute = chosen.minute if chosen and hour is not None else None
    is_weekly = bool(start and start.is_weekly)
    soon = zip((t("In half an hour"), t("In an hour")), _DELAYS, strict=True)
    return [
        [choice(label, PAGE, "after", seconds) for label, seconds in soon],
        *rows([*day_buttons, choice("⇤" if later == today else "→", _page(later))], 4),
        *rows([setting(str(one), one, _QUARTERS, one == hour) for one in _HOURS], 7),
        [setting(f"{shown:02}:{one:02}", shown, (one,), one == minute) for one in _QUARTERS],
        [
            choice(ticked(t("Every week"), is_weekly), here, "weekly", int(not is_weekly)),
            choice(ticked(t("By hand"), start is None), here, "start"),
        ],
    ]


def pressed(start: Start | None, press: TermsPress, now: float, zone: tzinfo) -> Start | None:
    """The start after a press of one of `RULES`. Refuses what no button sends."""
    match press.rule, int(press.value) if re.fullmatch("[0-9]{1,12}", press.value) else press.value:
        case "start", "":
            return None
        case "weekly", (0 | 1) as is_weekly if start:
            return replace(start, is_weekly=bool(is_weekly))
        case "weekly", 0 | 1:
            raise Refused(MenuWhy.NO_TIME_TO_REPEAT)
        case "after", int(seconds) if seconds in _DELAYS:
            at = int(now) + seconds
        case "start", int(at):
            pass  # the rules refuse one that has passed
        case _:
            raise Refused(Why.OLD_BUTTON)
    return Start(at, str(zone), bool(start and start.is_weekly))


def _page(day: date) -> str:
    return f"{PAGE}{day.toordinal()}"


def _day(t: Locale, start: Start | None, page: str, now: float) -> date:
    today, named = datetime.fromtimestamp(now, t.zone).toordinal(), page.removeprefix(PAGE)
    day = (
        int(named)
        if named.isdigit()
        else datetime.fromtimestamp(start.at if start else now, t.zone).toordinal()
    )
    return date.fromordinal(min(max(day, today), today + _LAST_DAY))
