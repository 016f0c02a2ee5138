"""The words after /play, or in an inline query: `оклахома 200`, `до 150 очков блиц`, `round gin 20`.

Both languages are understood everywhere, and so is whatever `terms.brief` and the rules menu write.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.durations import DAY, HOUR, MINUTE
from bot.features.terms import words as terms
from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.game import PRESETS, OutOfRange, Shutout
from bot.locale import Locale
from bot.telegram.text import unlinked
from bot.text import clean


class UnknownWord(ValueError):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = clean(word)


class NoSuchClock(UnknownWord):
    """A time for a turn that isn't among `TURN_CLOCKS`."""


class Clash(UnknownWord):
    """Two phrases give one setting different values."""

    def __init__(self, earlier: str, word: str) -> None:
        super().__init__(word)
        self.earlier = clean(earlier)


# The phrases below are written without these, in lower case, and with «е» for «ё».
_FILLER = re.compile(
    "очк(о|а|ов|и)|правил(а|ам)|свои|од(ин|на|ну|ни)|со?|против|на|по|в|и|при|ход|время|часы|бонус|матча?"
    "|бонусом|конце|игр[ау]|(по|с)?[иы]гра(ем|ть|й)|сыгранем|парт(и[яю]|ейку|ийку)|ти|давай(те)?(-ка)?|пожалуйста"
    "|го|ну|а|что|может|кто(-нибудь|-то)?|хочу|хочет|хочешь|будет|мной|(джин-?)?рамм?и|(gin-?)?rummy"
    "|points?|pts|rules|custom|one|with|vs|against|an?|the|of|on|at|by|and|time|turn('s)?|move|bonus|match"
    "|end|please|let'?s|play|game|up|anyone|me"
)
_GIN = re.compile("джинн?(а|у|чик)?|gin")
_COMPUTER = re.compile(
    r"(?i)\b(комп(ьютер)?(ом|а|у)?|(ро)?бот(ом|а)?|ии|тобой|тебя|мастер(ом|а)?|любител(ь|ем|я)|нович(ок|ком|ка)"
    r"|computer|cpu|(ro)?bot|ai|you|master|amateur|novice|beginner)\b"
)
_NUMERALS = {
    **dict.fromkeys(("два", "две", "двух", "двое", "two"), "2"),
    **dict.fromkeys(("три", "трое", "three"), "3"),
    **dict.fromkeys(("пять", "five"), "5"),
    **dict.fromkeys(("десять", "десяти", "ten"), "10"),
    **dict.fromkeys(("тридцать", "thirty"), "30"),
    **dict.fromkeys(("пятьдесят", "пятидесяти", "fifty"), "50"),
    **dict.fromkeys(("сто", "ста", "hundred"), "100"),
    **dict.fromkeys(("двести", "двухсот"), "200"),
    **dict.fromkeys(("пятьсот", "пятисот"), "500"),
}
_UNITS = {
    "сек(унд[аыу]?)?|s|secs?|seconds?": 1,
    "мин(ут(к?[ауы]|ки)?)?|м|m|mins?|minutes?": MINUTE,
    "час(а|ов|у|ик)?|ч|h|hrs?|hours?": HOUR,
    "сут(ки|ок|кам)?|день|дн(я|ей|ю)?|д|d|days?": DAY,
    "недел[яиюь]|weeks?": 7 * DAY,
}

_N = "(?P<n>[-+]?[0-9]+)"
_TO = "((до|to) )*"
_FOR = "((за|for|per) )?"
_OFF = "(выкл|нет|off)"
_ON = "( (вкл|да|yes))?"
_BIG_GIN = "(большой|биг|big) (джин|gin)"
_KNOCK = "(порог( нока)?|нок|knock( limit)?|limit for knock)"
_UNDERCUT = "(андеркат|undercut)"
_SPADES = "(пики( удваивают)?|spades( double)?|spade upcard doubles)"
_EACH_ROUND = "(за( каждый)?( выигранный)? раунд|(for|per)( each)? round( won)?)"
_WINNER = "(за победу(?! всухую)|to winner)"
_SHUTOUT = "((за )?(победу )?всухую|(for )?shutout)"
_MEMORY = "(памят[иь]|memory)"
# Unsigned, the 150 in «150 за победу 50» is the target.
_BONUS_FIRST = r"(?P<n>\+[0-9]+|[0-9]+(?= \D*$))"
# So it is in «150 час», which isn't how one says 150 hours.
_COUNT = r"(?!(?!24 |72 )[0-9]{2,} (час|сутки|день|hour|day) )(?P<n>[0-9]{1,9}(\.[0-9]+)?)"

# Where «джин» means the hand, going by the words before it or after it. Anywhere else it names the game.
_BEFORE_THE_HAND = re.compile(r"\b(больш(ой|ого|им)|биг|big|только|only|за|for|бонус|bonus) $")
_AFTER_THE_HAND = re.compile(r"only |(бонус|bonus) [-+]?[0-9]|[-+][0-9]")
_BEFORE_THE_GAME = re.compile(r"\b(в|(по|с)?[иы]гра(ем|ть)|play|of) $")
# «Джин 20» is a bonus, but «джин 100» and «джин 2 минуты» are not.
_BARE_BONUS = re.compile(f"(?!{_COUNT} ({'|'.join(_UNITS)}) |1 (раунд|round) )[0-9]{{1,2}} ")

Value = Callable[[str], object] | str | int | None
"""What a phrase sets, or how to get that from its number."""


def _number(digits: str) -> int:
    # Anything longer is out of every range, and int() refuses thousands of digits.
    return int(digits) if len(digits) < 20 else -1


def _times(unit: int) -> Value:
    return lambda count: round(float(count or 1) * unit)


# The first that fits is taken.
_PHRASES: list[tuple[str, str, Value]] = [
    ("preset", "обычн(ые|ая|ый|ую|ым)|стандарт(ные|ная|ный|ным)?|standard", "standard"),
    ("preset", "турнир(ные|ная|ный|ную|ным)?|tournament", "tournament"),
    ("preset", "класси(к[аеу]|ческ(ие|ая|ий|ую|им))|classic", "classic"),
    ("preset", "оклахом[аеуы]|oklahoma", "oklahoma"),
    ("clock", "блиц|быстр(о|ая|ую|ый)|blitz|quick|fast", 2 * MINUTE),
    ("clock", "пуля|bullet|полминуты|half minute", 30),
    ("clock", "полчаса|half hour", HOUR // 2),
    ("clock", "переписке|correspondence", DAY),
    ("clock", "без (часов|таймера|времени|(ограничени[яй]|лимита|контроля)( времени)?)|не ограничено", None),
    ("clock", "(no|without) (clock|timer|limit)|untimed|unlimited", None),
    *(("clock", f"({_COUNT} )?({unit})", _times(seconds)) for unit, seconds in _UNITS.items()),
    ("by_memory", f"(не|not) {_MEMORY}|{_MEMORY} {_OFF}|без памяти|списками|lists", False),
    ("by_memory", f"{_MEMORY}{_ON}", True),
    ("by_memory", "без списков( сброшенных взятых карт)?|no lists( discarded or taken cards)?", True),
    ("knock_limit", f"({_KNOCK} )?(только джин|gin only|only gin)|без нока|no knock(s|ing)?", 0),
    ("knock_limit", f"({_KNOCK} )?((первой )?открытой( карте)?|upcard)", None),
    ("knock_limit", f"{_KNOCK} {_TO}{_N}( or less)?", _number),
    ("big_gin_bonus", f"без большого джина|(no|without) big gin|{_BIG_GIN} {_OFF}", None),
    ("big_gin_bonus", f"{_BIG_GIN} {_N}", _number),
    ("big_gin_bonus", f"{_BIG_GIN}|большим джином", PRESETS["tournament"].big_gin_bonus),
    ("gin_bonus", f"(джин|gin) {_TO}{_N}", _number),
    ("gin_bonus", f"{_BONUS_FIRST} (за|for) (джин|gin)", _number),
    ("undercut_bonus", f"{_UNDERCUT} {_TO}{_N}", _number),
    (
        "undercut_penalty",
        f"({_UNDERCUT} )?(штраф|penalty) ({_FOR}{_UNDERCUT} )?{_TO}-?(?P<n>[+]?[0-9]+)",
        _number,
    ),
    ("undercut_penalty", "без штрафа|(no|without) penalty", 0),
    ("spades_double", f"{_SPADES} {_OFF}|без пик", False),
    ("spades_double", f"{_SPADES}{_ON}", True),
    ("wall", f"(карт колоде пересдаче|пересдача|cards left new deal|wall) {_N}( картах)?( колоде)?", _number),
    ("wall", "last 2 cards aren't drawn", 2),
    ("shutout", f"{_SHUTOUT} {_OFF}", Shutout.NONE),
    ("shutout", f"{_SHUTOUT} (вдвое|раундов удваиваются|double|doubles( round)?)", Shutout.DOUBLE),
    ("shutout", rf"{_SHUTOUT} \+?100|\+100 {_SHUTOUT}", Shutout.HUNDRED),
    ("box_bonus", f"{_BONUS_FIRST} {_EACH_ROUND}", _number),
    ("box_bonus", f"{_EACH_ROUND} {_N}", _number),
    ("game_bonus", f"{_BONUS_FIRST} {_WINNER}", _number),
    ("game_bonus", f"{_WINNER} {_N}", _number),
    ("target", "((цель|target) )?(1 )?(раунд|раздач[ау]|round)", None),
    ("target", f"((цель|target) )?{_TO}{_N}", _number),
    ("", "до|за|to|for|per", None),
]
_GRAMMAR = [(setting, re.compile(f"(?:{phrase}) "), value) for setting, phrase, value in _PHRASES]


@dataclass(frozen=True, slots=True)
class _Said:
    setting: str
    value: Any
    words: str
    """As they were typed."""


def terms_from(text: str, defaults: Terms) -> Terms:
    """Read terms from phrases in any order. Raises a kind of `UnknownWord`, or `OutOfRange`."""
    if "·" in text:
        # Copied from the bot, which leaves out whatever is switched off.
        defaults = Terms(clock=defaults.clock)
    found: dict[str, _Said] = {}
    for said in _read(text):
        if said.setting == "clock" and said.value not in TURN_CLOCKS:
            raise NoSuchClock(said.words)
        if (earlier := found.setdefault(said.setting, said)).value != said.value:
            raise Clash(earlier.words, said.words)
    changes = {setting: said.value for setting, said in found.items()}
    own = {setting: changes.pop(setting) for setting in ("clock", "by_memory") if setting in changes}
    rules = PRESETS[changes.pop("preset")] if "preset" in changes else defaults.rules
    return replace(defaults, rules=replace(rules, **changes), **own)


def without_computer(text: str) -> str:
    """The text less any word that asks for the computer or for one of its levels."""
    return _COMPUTER.sub(" ", text)


def names_target(text: str) -> bool:
    """Whether the words set the target themselves, rather than through a preset."""
    return any(said.setting == "target" for said in _read(text))


def _read(text: str) -> Iterator[_Said]:
    typed = _words(text)
    plain = list(map(_plain, typed))
    kept = [
        (at, word) for at, word in enumerate(plain) if not (_FILLER.fullmatch(word) or _names_game(plain, at))
    ]
    rest = "".join(f"{word} " for _, word in kept)
    while kept:
        fitting = ((setting, phrase.match(rest), value) for setting, phrase, value in _GRAMMAR)
        setting, found, value = next((one for one in fitting if one[1]), ("", None, None))
        if found is None:
            raise UnknownWord(typed[kept[0][0]])
        length = found[0].count(" ")
        if setting:
            words = " ".join(typed[kept[0][0] : kept[length - 1][0] + 1])
            yield _Said(setting, value(found["n"]) if callable(value) else value, words)
        kept, rest = kept[length:], rest[found.end() :]


def _names_game(words: list[str], at: int) -> bool:
    if not _GIN.fullmatch(words[at]):
        return False
    before, after = (" ".join(part) + " " for part in (words[:at][-1:], words[at + 1 : at + 4]))
    if _BEFORE_THE_HAND.search(before) or _AFTER_THE_HAND.match(after):
        return False
    return bool(_BEFORE_THE_GAME.search(before) or not _BARE_BONUS.match(after))


def _words(text: str) -> list[str]:
    """Split a text into words, without punctuation or emoji, and with a number apart from its word."""
    text = "".join(" " if unicodedata.category(char) == "So" else char for char in text)
    text = re.sub(r"(?i)/(?=ход|turn|move)", " ", text.replace("\N{MINUS SIGN}", "-"))
    text = re.sub(r"(?i)(?<=\w)-(?=джин|gin)", " ", text)
    # Elsewhere «с» means "with", as in «до 30 с @другом».
    text = re.sub(r"(?i)(?<=[0-9])с\b|(?<=[0-9] )с(?=\.? (на )?ход)|(?<=ход [0-9]{2} )с\b", "сек", text)
    text = re.sub(r"(?<=[0-9])-?(?=[^\W\d_])|(?<=[^\W\d_])-?(?=\+?[0-9])", " ", text)
    words = (word.strip(".") for word in re.split(r'[\s,;:=!?…·•—–()«»"“”]+', text))
    return [word for word in words if any(map(str.isalnum, word))]


def _plain(word: str) -> str:
    word = word.lower().replace("ё", "е").replace("’", "'")
    return _NUMERALS.get(word, word)


def out_of_range(t: Locale, error: OutOfRange) -> str:
    if error.allowed.step > 1:
        low, high = error.allowed
        return t("{rule}: either {low} or {high}.", rule=terms.rule_title(t, error.rule), low=low, high=high)
    allowed = t(
        "{rule}: the value can be from {low} to {high}.",
        rule=terms.rule_title(t, error.rule),
        low=error.allowed[0],
        high=error.allowed[-1],
    )
    return f"{allowed} " + t("For a one-round match, write “round”.") if error.rule == "target" else allowed


def unknown_word(t: Locale, error: UnknownWord) -> str:
    match error:
        case Clash():
            return t(
                "“{first}” or “{second}”? Leave just one.",
                first=unlinked(error.earlier),
                second=unlinked(error.word),
            )
        case NoSuchClock():
            return t(
                "There is no such time for a turn. Choose one of these: {clocks}, or “no clock”.",
                clocks=terms.clocks(t),
            )
    return t(
        "I don't understand “{word}”. After the command you can put a target from 10 to 500, "
        "“round”, a variant (standard, tournament, classic, oklahoma), a time for a turn such as "
        "“2 minutes”, or “by memory”.",
        word=unlinked(error.word),
    )
