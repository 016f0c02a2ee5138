"""The moment that typed phrases name. Where they could name another, it asks, and never guesses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo
from enum import Enum, auto

from bot.features.people.rules.zones import zone_from
from bot.features.terms.chat.typed_terms import Clash
from bot.features.tournament.chat import start_phrases
from bot.features.tournament.chat.start_phrases import Phrase, Said, number
from bot.features.tournament.rules.start import FURTHEST_SECONDS, Start
from bot.game.rules import RANGES

USUAL_HOUR = 20
_SMALL_HOURS = 4
"""Until this hour, someone who hasn't slept may call the coming day «завтра»."""
_A_DAY, _A_WEEK, _AN_HOUR = timedelta(days=1), timedelta(weeks=1), timedelta(hours=1)


class Doubt(Enum):
    MORNING_OR_EVENING = auto()
    HOUR_OR_TARGET = auto()
    WHICH_DAY = auto()
    NO_HOUR = auto()
    NO_SUCH_TIME = auto()
    NO_SUCH_DAY = auto()
    NO_SUCH_ZONE = auto()
    SKIPPED = auto()
    DOUBLED = auto()
    PAST = auto()
    TOO_FAR = auto()


@dataclass
class UnclearStart(Exception):
    doubt: Doubt
    words: str = ""
    """The phrase in question."""
    options: tuple[datetime, ...] = ()
    """What may have been meant. Each can be set."""
    is_weekly: bool = False
    rest: str = ""
    """The command's other words, which each option keeps."""


def start_from(said: Said, now: float, zone: tzinfo, *, has_target: bool) -> Start | None:
    """Raises `UnclearStart`, or `Clash` for two days or two times."""
    if not said.phrases:
        return None
    is_weekly, named = any(map(start_phrases.repeats, said.phrases)), _one(said.of("zone"))
    try:
        zone = _zone(named) if named else zone
        at = _moment(said, datetime.fromtimestamp(now, zone), has_target)
    except UnclearStart as error:
        rest = f"{named.words} {said.rest}" if named and error.options else said.rest
        options = tuple(sorted({one for one in error.options if not objection(one, now)}))
        raise replace(error, options=options, is_weekly=is_weekly, rest=rest.strip()) from None
    return Start(int(at), str(zone), is_weekly)


def objection(moment: datetime, now: float) -> Doubt | None:
    """Why a time on the wall can't be a start, if so."""
    earlier, later = (moment.replace(fold=fold).timestamp() for fold in (0, 1))
    if earlier != later and max(earlier, later) > now:
        return Doubt.SKIPPED if earlier > later else Doubt.DOUBLED
    return _out_of_reach(earlier, now)


def _out_of_reach(at: float, now: float) -> Doubt | None:
    return Doubt.PAST if at <= now else Doubt.TOO_FAR if at > now + FURTHEST_SECONDS else None


def _zone(phrase: Phrase) -> tzinfo:
    if zone := zone_from(phrase.parts.get("offset", "мск")):
        return zone
    raise UnclearStart(Doubt.NO_SUCH_ZONE, phrase.words)


def _moment(said: Said, now: datetime, has_target: bool) -> float:
    days, hours = _days_and_hours(said, now.date())
    if after := _one(said.of("after")):
        _one([after, *days, *hours])
        at = now.timestamp() + start_phrases.seconds_ahead(after)
        if doubt := _out_of_reach(at, now.timestamp()):
            raise UnclearStart(doubt)
        return at
    day, hour = _one(days), _one(hours)
    part = next(filter(None, map(start_phrases.part_of_day, [*hours, *said.phrases])), None)
    times = _times(hour, part) if hour else [timedelta(hours=USUAL_HOUR)]
    if times == [timedelta()] and not day:
        times = [_A_DAY]
    moments = [one for since_midnight in times for one in _on_days(day, since_midnight, now)]
    # A time that has passed today may be tomorrow's.
    is_today = day is None or (day.kind == "near" and not start_phrases.days_ahead(day))
    options = tuple(one + _A_DAY if is_today and one <= now else one for one in moments)
    doubt = objection(moments[0], now.timestamp())
    if hour is None:
        raise UnclearStart(Doubt.NO_HOUR if is_today or not doubt else doubt, "", options)
    if not has_target and said.phrases == [hour] and _may_be_target(hour):
        raise UnclearStart(Doubt.HOUR_OR_TARGET, hour.words, options)
    if len(moments) > 1 and doubt is not Doubt.TOO_FAR:
        if len(times) > 1:
            raise UnclearStart(Doubt.MORNING_OR_EVENING, hour.words, options)
        raise UnclearStart(Doubt.WHICH_DAY, (day or hour).words, options)
    if doubt in (Doubt.SKIPPED, Doubt.DOUBLED):
        options = moments[0] - _AN_HOUR, moments[0] + _AN_HOUR
    if doubt:
        raise UnclearStart(doubt, hour.words, options)
    return moments[0].timestamp()


def _days_and_hours(said: Said, today: date) -> tuple[list[Phrase], list[Phrase]]:
    days, hours, dotted = said.of("near", "in_days", "date"), said.of("hour"), said.of("dotted")
    for phrase in dotted:  # «15.01» is a date, and «20.00» a time
        first, second = phrase.parts["hour"], phrase.parts["minute"]
        as_date = Phrase("date", phrase.words, {"date": first, "month": second})
        is_alone = len(dotted) == 1 and not hours and int(first) < 24
        may_be_date = not days and int(first) and 1 <= int(second) <= 12
        if may_be_date and (not is_alone or (not said.of("weekday") and _is_near(as_date, today))):
            days.append(as_date)
        else:
            hours.append(phrase)
    # In «пт, 8 января» the weekday adds nothing.
    named = {_date(day, today).weekday() for day in days}
    return days + [one for one in said.of("weekday") if start_phrases.weekday(one) not in named], hours


def _is_near(day: Phrase, today: date) -> bool:
    return 0 <= (_date(day, today) - today).total_seconds() <= FURTHEST_SECONDS


def _one(phrases: Iterable[Phrase]) -> Phrase | None:
    first, second, *_ = *phrases, None, None
    if first and second:
        raise Clash(first.words, second.words)
    return first


def _may_be_target(hour: Phrase) -> bool:
    return hour.parts.keys() == {"hour"} and number(hour.parts["hour"]) in RANGES["target"]


def _times(phrase: Phrase, part: str | None) -> list[timedelta]:
    """How long after its day begins a time may be. A whole day stands for the word "midnight"."""
    if named := phrase.parts.get("named"):
        return [_A_DAY if named in ("полночь", "midnight") else _A_DAY / 2]
    typed = phrase.parts["hour"]
    hour, minute = number(typed), number(phrase.parts.get("minute", "0"))
    if minute > 59 or (hour, minute) > (24, 0):
        raise UnclearStart(Doubt.NO_SUCH_TIME, phrase.words)
    if not 1 <= hour <= 12:
        hours = [hour]
    elif part is None:
        # «08:30» and «10:30» are on a 24-hour clock, but «8:30» and «в 10» may not be.
        is_exact = hour == 12 or typed[0] == "0" or (len(typed) == 2 and "minute" in phrase.parts)
        hours = [hour] if is_exact else [hour, hour + 12]
    elif hour == 12:
        hours = [{"morning": 0, "day": 12}.get(part, 24)]
    else:
        hours = [hour if part == "morning" or (part == "night" and hour < 7) else hour + 12]
    return [timedelta(hours=one, minutes=minute) for one in hours]


def _on_days(day: Phrase | None, since_midnight: timedelta, now: datetime) -> list[datetime]:
    """The moments that a time may be, on the day that is named."""
    today = now.date()
    first = datetime.combine(_date(day, today) if day else today, time(), now.tzinfo) + since_midnight
    if day is None:
        return [first]
    if day.kind == "weekday" and first <= now:
        return [first + _A_WEEK]
    if "next" in day.parts and start_phrases.weekday(day) >= today.weekday():
        return [first + _A_WEEK] if first.date() == today else [first, first + _A_WEEK]
    is_early = day.kind == "near" and start_phrases.days_ahead(day) and now.hour < _SMALL_HOURS
    # Midnight both begins a day and ends it.
    may_be_sooner = (is_early or since_midnight >= _A_DAY) and first - _A_DAY > now
    return [first - _A_DAY, first] if may_be_sooner else [first]


def _date(day: Phrase, today: date) -> date:
    if day.kind == "weekday":
        return today + _A_DAY * ((start_phrases.weekday(day) - today.weekday()) % 7)
    if day.kind != "date":
        return today + _A_DAY * min(start_phrases.days_ahead(day), 366)
    day_of_month, year = int(day.parts["date"]), day.parts.get("year")
    coming = today.month if day_of_month >= today.day else today.month % 12 + 1
    month = start_phrases.month(day.parts["month"]) if "month" in day.parts else coming
    # The nearest year, so that yesterday's date is past, and not a year away.
    nearest = today.year + round((today.month - month) / 12)
    try:
        return date(2000 + int(year) % 100 if year else nearest, month, day_of_month)
    except ValueError:
        raise UnclearStart(Doubt.NO_SUCH_DAY, day.words) from None
