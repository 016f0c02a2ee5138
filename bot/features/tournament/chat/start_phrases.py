"""Finds the phrases about a start among a command's other words. It knows no calendar."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from bot.durations import DAY, HOUR, MINUTE
from bot.features.people.rules.zones import OFFSET

T = TypeVar("T")

# Everything here is matched in any case, with «е» for «ё», and with single spaces.
_NUMBERS = {
    "один|одну|час|one|an?": 1, "две|два|пару|two": 2, "три|three": 3, "четыре|four": 4, "пять|five": 5,
    "шесть|six": 6, "семь|seven": 7, "восемь|eight": 8, "девять|nine": 9, "десять|ten": 10,
    "одиннадцать|eleven": 11, "двенадцать|twelve": 12, "пятнадцать|fifteen": 15, "восемнадцать": 18,
    "девятнадцать": 19, "двадцать|twenty": 20, "тридцать|thirty": 30, "сорок|forty": 40,
    "сорок пять": 45, "пол|half an?": 0.5, "полтора|полторы": 1.5,
}  # fmt: skip
_UNITS = {
    "минут(?:к?[уы]|ок|а)?|мин|м|minutes?|mins?|m": MINUTE,
    "час(?:а|ов|ик|ика)?|ч|hours?|hrs?|h": HOUR,
    "сут(?:ки|ок)": DAY,
}
_DAY_UNITS = {"день|дня|дней|days?": 1, "недел[юиь]|weeks?": 7, "месяц(?:а|ев)?|months?": 30}
_NEAR_DAYS = {
    "сегодня|today|tonight": 0,
    "завтра|tomorrow": 1,
    "после ?завтра|(?:the )?day after tomorrow": 2,
}
_WEEKDAYS = (
    "понедельник(?:ам)?|пн|mon(?:days?)?", "вторник(?:ам)?|вт|tue(?:s|sdays?)?",
    "сред(?:[ау]|ам)|ср|wed(?:nesdays?)?", "четверг(?:ам)?|чт|thu(?:rs?|rsdays?)?",
    "пятниц(?:[ау]|ам)|пт|fri(?:days?)?", "суббот(?:[ау]|ам)|сб|sat(?:urdays?)?",
    "воскресень(?:е|ям)|вс|sun(?:days?)?",
)  # fmt: skip
_MONTHS = (
    "янв(?:аря)?|jan(?:uary)?", "фев(?:р|раля)?|feb(?:ruary)?", "мар(?:та)?|mar(?:ch)?",
    "апр(?:еля)?|apr(?:il)?", "мая|may", "июня?|june?", "июля?|july?", "авг(?:уста)?|aug(?:ust)?",
    "сен(?:т|тября)?|sep(?:t|tember)?", "окт(?:ября)?|oct(?:ober)?", "ноя(?:б|бря)?|nov(?:ember)?",
    "дек(?:абря)?|dec(?:ember)?",
)  # fmt: skip
_PARTS = {
    "утра|утром|a\\.?m|morning": "morning",
    "дня|днем|afternoon|p\\.?m": "day",
    "вечера|вечером|evening|tonight": "evening",
    "ночи|ночью|night": "night",
}

_N = f"[0-9]{{1,6}}(?:[.,]5)?|сорок пять|{'|'.join(_NUMBERS)}"
_HOUR = f"[01]?[0-9]|2[0-3]|{'|'.join(words for words, n in _NUMBERS.items() if 1 < n < 24 and n % 1 == 0)}"
_AT = "(?:(?:начало|старт|start(?:s|ing)?) )?(?:в|к|at)"
_PART = f"(?: ?(?:in the |at )?(?P<part>{'|'.join(_PARTS)}))"
_A_TURN = "(?! ?(?:на|за|/|an?|per) ?(?:ход|turn|move))"
_O_CLOCK = f"(?: ?(?P<unit>час(?:а|ов)?|ч|o['’]?clock)\\b{_A_TURN})"
_NOT_A_TERM = "(?! ?(?:сек|с\\b|s\\b|sec|очк|po?i?n?ts))"
_NO_UNIT = f"{_NOT_A_TERM}(?! ?(?:{'|'.join(_UNITS)})\\b)"
_MINUTES = (
    f"(?: (?P<minute>00|(?:15|30|45|пятнадцать|тридцать|thirty){_NOT_A_TERM}"
    "|[0-5][05](?= ?мин))(?: ?минут| ?мин)?)"
)
_MONTH, _YEAR = f"(?P<month>{'|'.join(_MONTHS)})\\.?", "(?: (?P<year>20[0-9]{2})(?: года| г)?)?"
_DATE, _TH = "(?:the )?(?P<date>[0-9]{1,2})", "(?:-?о?го|-?о?е|st|nd|rd|th)"

# Each is taken out of the text before the next is looked for.
_PLAIN = [
    ("weekly", "каждую неделю|еженедельн(?:о|ый)|раз в неделю|every week|weekly"),
    ("in_days", f"(?:через|in) (?:(?P<n>{_N}) ?)?(?P<unit>{'|'.join(_DAY_UNITS)})"),
    # «Через час 2 минуты» ends with the time for a turn.
    (
        "after",
        f"(?:через|in) (?:(?P<n>{_N}) ?)??(?P<unit>{'|'.join(_UNITS)})(?P<half> and a half)?"
        f"(?:(?<![нтуыmse]) (?:и |and )?(?!2 ?[мm]|две|two)(?P<more>{_N})"
        f"(?: ?(?:{next(iter(_UNITS))})\\b{_A_TURN}|(?<= 15| 30| 45){_NO_UNIT}))?",
    ),
    ("date", "(?P<year>20[0-9]{2})-(?P<month>[0-9]{2})-(?P<date>[0-9]{2})"),
    ("date", "(?P<date>[0-9]{1,2})[./](?P<month>[0-9]{1,2})[./](?P<year>(?:20)?[0-9]{2})"),
    ("hour", f"(?:{_AT} ?)?(?P<hour>[0-9]{{1,2}})[:-](?P<minute>[0-9]{{2}}){_O_CLOCK}?{_PART}?"),
    ("hour", f"{_AT} ?(?P<hour>[0-9]{{1,2}})\\.(?P<minute>[0-9]{{2}}){_O_CLOCK}?{_PART}?"),
    ("hour", f"(?P<hour>[0-9]{{1,2}})\\.(?P<minute>[0-9]{{2}}){_PART}"),
    ("date", f"(?<!\\bat |\\bto ){_DATE}{_TH}? ?(?:of )?{_MONTH}{_YEAR}"),
    ("date", f"{_MONTH} {_DATE}{_TH}?{_YEAR}"),
    ("date", f"(?<!до ){_DATE}(?:{_TH}? числ[ао]|{_TH})"),
    ("hour", f"(?:{_AT} )?(?P<named>полдень|noon|midday|полночь|midnight)"),
    # «3 дня» is a time for a turn, and «вечером» after a bare number is a pace.
    (
        "hour",
        f"(?!(?:{_AT} )?(?:[13]|три) ?дня|(?:{_HOUR}|one) ?(?:дня|вечером|evening))(?:{_AT} ?)?"
        f"(?P<hour>{_HOUR}|час|one){_O_CLOCK}?{_MINUTES}?{_PART}(?<!дня(?= на ход))",
    ),
    ("near", "(?P<day>" + "|".join(reversed(_NEAR_DAYS)) + ")"),
    (
        "weekday",
        "(?:во? )?(?:(?P<every>кажд(?:ый|ую|ое)|every|each) |(?P<next>след(?:ующ(?:ий|ую|ее))?\\.?|next) "
        f"|(?:эт(?:от|у|о)|ближайш(?:ий|ую|ее)|this) )?(?P<day>{'|'.join(_WEEKDAYS)})",
    ),
    ("dotted", "(?P<hour>[0-9]{1,2})[./](?P<minute>[0-9]{2})(?! ?(?:мин|min))"),
]
# These can be terms too: «в 20 очков», «в 1 раунд», «в 2 минуты», "knock at 10".
_BARE_HOUR = (
    f"(?<!нок )(?<!нока )(?<!knock ){_AT} ?(?!(?:2|две|два|two) ?(?:мин|м\\b|min|m\\b)"
    "|(?:3|три|three) ?(?:д|сут|d)(?!о)"
    f"|1 ?(?:раунд|раздач|round(?!.robin)|час|ч\\b|h|сут|день|day))(?P<hour>{_HOUR})(?![.,]?[0-9])"
    f"(?!(?:-?ти)? ?(?:очк|points|pts|карт|or less)){_O_CLOCK}?{_MINUTES}?"
)
_HOUR_OR_CLOCK = f"(?<!ход )в (?P<hour>3(?= дня)|три(?= дня)|час|1(?= час))(?: час| (?P<part>дня))?{_A_TURN}"
# A day needs an hour, so in «завтра 20» the number can't be the target.
_HOUR_AFTER_DAY = f"(?:(?<=; )|(?<=;, ))(?P<hour>1[0-9]|2[0-3])(?![.,]?[0-9]){_NO_UNIT}{_MINUTES}?"
_LONE_PART = "(?:in the |this |at )?(?P<part>утром|днем|вечером|ночью|morning|afternoon|evening|night)"
_ZONE = f"(?:по )?(?:(?P<offset>{OFFSET})|москве|московскому(?: времени)?|moscow time)"


def _whole(phrase: str) -> str:
    return f"(?<!\\w)(?<![0-9][.:])(?:{phrase})(?!\\w)"


ANY_START = re.compile(_whole(re.sub(r"\?P<\w+>", "?:", "|".join(phrase for _, phrase in _PLAIN))), re.I)
"""A phrase that can only be about a start."""


@dataclass(frozen=True, slots=True)
class Phrase:
    kind: str
    words: str
    """As they were typed."""
    parts: dict[str, str]
    """The pattern's groups that matched, in lower case."""


@dataclass(slots=True)
class Said:
    rest: str
    """The words that aren't about the start."""
    phrases: list[Phrase] = field(default_factory=list)

    def of(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def take(self, kind: str, pattern: str) -> None:
        def note(found: re.Match[str]) -> str:
            parts = {name: part.lower() for name, part in found.groupdict().items() if part}
            self.phrases.append(Phrase(kind, found[0], parts))
            return ";"  # so that its neighbours don't make a phrase of their own

        self.rest = re.sub(_whole(pattern), note, self.rest, flags=re.I)


def read(text: str) -> Said:
    said = Said(" ".join(text.replace("ё", "е").replace("Ё", "Е").split()))
    for kind, pattern in _PLAIN:
        said.take(kind, pattern)
    said.take("hour", _BARE_HOUR)
    for pattern in _HOUR_OR_CLOCK, _HOUR_AFTER_DAY:
        if said.phrases and not said.of("hour", "after", "dotted"):
            said.take("hour", pattern)
    if said.phrases:
        said.take("zone", _ZONE)
    if said.phrases and not said.of("after"):
        said.take("part", _LONE_PART)
    said.rest = " ".join(re.sub(r"(?i)(\b(на|с|on) )?;[,.]?", " ", said.rest).split())
    return said


def number(word: str) -> float:
    return float(word.replace(",", ".")) if word[0].isdigit() else _meaning(word, _NUMBERS)


def seconds_ahead(phrase: Phrase) -> float:
    parts = phrase.parts
    count = number(parts.get("n", "1")) + 0.5 * ("half" in parts)
    return count * _meaning(parts["unit"], _UNITS) + number(parts.get("more", "0")) * MINUTE


def days_ahead(phrase: Phrase) -> int:
    if phrase.kind == "near":
        return _meaning(phrase.parts["day"], _NEAR_DAYS)
    return round(number(phrase.parts.get("n", "1")) * _meaning(phrase.parts["unit"], _DAY_UNITS))


def weekday(phrase: Phrase) -> int:
    return _meaning(phrase.parts["day"], {words: day for day, words in enumerate(_WEEKDAYS)})


def repeats(phrase: Phrase) -> bool:
    is_plural = phrase.parts.get("day", "").endswith(("ам", "ям", "days"))
    return phrase.kind == "weekly" or "every" in phrase.parts or is_plural


def month(word: str) -> int:
    return int(word) if word.isdigit() else _meaning(word, {words: n for n, words in enumerate(_MONTHS, 1)})


def part_of_day(phrase: Phrase) -> str | None:
    word = phrase.parts.get("part") or ("tonight" if phrase.parts.get("day") == "tonight" else None)
    return _meaning(word, _PARTS) if word else None


def _meaning(word: str, table: dict[str, T]) -> T:
    return next(meaning for words, meaning in table.items() if re.fullmatch(words, word, re.I))
