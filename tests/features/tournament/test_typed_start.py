"""The start as it is typed after /tournament."""

import html
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.terms.chat.typed_terms import Clash
from bot.features.terms.rules import Terms
from bot.features.tournament.chat import start_words
from bot.features.tournament.chat.start_phrases import ANY_START
from bot.features.tournament.chat.typed_start import Doubt, UnclearStart
from bot.features.tournament.chat.typed_terms import tournament_from
from bot.locale import Locale

BERLIN = ZoneInfo("Europe/Berlin")
THURSDAY = "2026-12-31 15:00"


def read(text, now=THURSDAY):
    return tournament_from(
        text, Terms(), datetime.fromisoformat(now).replace(tzinfo=BERLIN).timestamp(), BERLIN
    )


def shown(start):
    return f"{datetime.fromtimestamp(start.at, BERLIN):%d.%m %H:%M}" + " weekly" * start.is_weekly


@pytest.mark.parametrize(
    ("moment", "texts"),
    [
        (
            "31.12 20:00",
            "в 20:00|20:00|20.00|в 20-00|в 8 вечера|В  Восемь вечера!|сегодня в 20|в 20 часов|в20:00",
        ),
        (
            "31.12 20:00",
            "at 8pm|8 PM|tonight at 8|сегодня вечером в 8|22:00 мск|в 22 по Москве|в четверг в 20",
        ),
        (
            "31.12 20:00",
            "на 20:00|в 20 00|начало в 20ч|at 8 in the evening|в 19:00 UTC|8 p.m.|вечером в восемь",
        ),
        ("31.12 20:10", "20.10|в 20.10|в 20 часов 10 минут|8:10 pm|8.10pm"),
        (
            "01.01 20:00",
            "завтра в 20|в пятницу 20:00|в пт, в 20|tomorrow at 20:00|on Friday 8 pm|20.00 завтра",
        ),
        (
            "01.01 20:00",
            "1 января в 20|January 1 at 8pm|at 20 Jan 1|пт, 1 янв. 2027 г. 20:00|на завтра на 20:00",
        ),
        (
            "01.01 20:00",
            "завтра 20|в пятницу 20|пт, 20|Friday 20|1-го в 20:00|1 числа в 20|on the 1st at 8pm",
        ),
        ("10.01 20:30", "10-го в 20:30|10го числа 20 30|the 10th of January at 20:30"),
        ("31.12 20:00", "31-го в 20:00|сегодня 20"),
        ("31.12 16:30", "через час 30|через 1 час 30"),
        ("01.01 15:00", "завтра в 3 дня|завтра днём в 3|завтра в 3 часа дня|через сутки|через 24 часа"),
        ("01.01 13:00", "завтра в час дня|завтра в 13|tomorrow 1pm"),
        ("01.01 12:00", "завтра в полдень|завтра в 12|tomorrow at noon|завтра в 12 дня"),
        ("01.01 00:00", "в полночь|сегодня в полночь|в 12 ночи|00:00|в 24:00|at midnight"),
        ("02.01 08:30", "послезавтра в 08:30|через 2 дня в 8:30 утра|в субботу в восемь тридцать утра"),
        ("05.01 19:00", "во вторник в 19|в следующий вторник в 7 вечера|next Tuesday 19:00"),
        ("07.01 10:00", "в четверг в 10:00|в следующий четверг 10:00|через неделю в 10 утра"),
        ("15.01 19:30", "15 января в 19:30|15.01 19:30|19.30 15.01|15.01.27 в 19.30|2027-01-15 19:30"),
        (
            "02.01 20:00 weekly",
            "каждую субботу в 20:00|по субботам в 20|every Saturday at 20:00|сб 20:00 weekly",
        ),
        (
            "31.12 15:30",
            "через 30 минут|через полчаса|через пол часа|in 30 minutes|in half an hour|через 30мин",
        ),
        ("31.12 16:00", "через час|через 1 час|через часик|in an hour|in 1h"),
        ("31.12 16:30", "через полтора часа|через 1,5 часа|через час 30 минут|in an hour and a half"),
        ("31.12 15:02", "через 2 минуты|через пару минут|in two minutes"),
    ],
)
def test_a_start(moment, texts):
    for text in texts.split("|"):
        system, terms, start = read(text)
        assert (shown(start), (system, terms)) == (moment, read("")[:2]), text


@pytest.mark.parametrize(
    "terms",
    [
        "на вылет до 50", "2 минуты на ход", "2 минуты", "100", "в 1 раунд", "в 20 очков", "30 секунд",
        "час на ход", "1 час", "ход в 3 дня", "3 дня", "в 24 часа", "в 2 минуты", "knock at 10 or less",
        "нок 5", "джин 20", "по переписке", "за вечер", "round robin", "в 100",
    ],
)  # fmt: skip
def test_a_start_and_terms_in_either_order(terms):
    *alone, no_start = read(terms)
    assert no_start is None
    assert not ANY_START.search(terms)
    for start in "завтра в 20", "в 20:00", "через 30 минут", "через час", "on Friday 8 pm", "15.01 19:30":
        for text in f"{start} {terms}", f"{terms} {start}":
            assert read(text) == (*alone, read(start)[2]), text


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize(
    ("text", "now", "doubt", "offered"),
    [
        ("в 8", THURSDAY, Doubt.MORNING_OR_EVENING, "31.12 20:00|01.01 08:00"),
        ("по субботам в 8:30", THURSDAY, Doubt.MORNING_OR_EVENING, "02.01 08:30 weekly|02.01 20:30 weekly"),
        ("в 20", THURSDAY, Doubt.HOUR_OR_TARGET, "31.12 20:00|"),
        ("сегодня", THURSDAY, Doubt.NO_HOUR, "31.12 20:00"),
        ("завтра 20 очков", THURSDAY, Doubt.NO_HOUR, "01.01 20:00"),
        ("31-го в 20", "2027-04-10 12:00", Doubt.NO_SUCH_DAY, "11.04 20:00"),
        ("15.01", THURSDAY, Doubt.NO_HOUR, "15.01 20:00"),
        ("в следующую пятницу в 20", THURSDAY, Doubt.WHICH_DAY, "01.01 20:00|08.01 20:00"),
        ("в субботу в полночь", THURSDAY, Doubt.WHICH_DAY, "02.01 00:00|03.01 00:00"),
        ("завтра в 20", "2027-01-01 00:20", Doubt.WHICH_DAY, "01.01 20:00|02.01 20:00"),
        ("в 20:00", "2026-12-31 21:00", Doubt.PAST, "01.01 20:00"),
        ("в 16:00 мск", THURSDAY, Doubt.PAST, "01.01 14:00"),
        ("30 декабря в 20", "2027-01-01 12:00", Doubt.PAST, "02.01 20:00"),
        ("15 февраля в 20", THURSDAY, Doubt.TOO_FAR, "01.01 20:00"),
        ("через 999999 часов", THURSDAY, Doubt.TOO_FAR, "01.01 20:00"),
        ("в 25:00", THURSDAY, Doubt.NO_SUCH_TIME, "01.01 20:00"),
        ("30 февраля в 20", THURSDAY, Doubt.NO_SUCH_DAY, "01.01 20:00"),
        ("в 20:00 utc+40", THURSDAY, Doubt.NO_SUCH_ZONE, "01.01 20:00"),
        ("завтра в 02:30", "2027-03-27 12:00", Doubt.SKIPPED, "28.03 01:30|28.03 03:30"),
        ("завтра в 02:30", "2027-10-30 12:00", Doubt.DOUBLED, "31.10 01:30|31.10 03:30"),
    ],
)
def test_a_doubt_is_answered_with_commands_that_work(language, text, now, doubt, offered):
    with pytest.raises(UnclearStart) as raised:
        read(f"вылет {text}", now)
    question = start_words.question(Locale(language, "bot", BERLIN), raised.value).text
    commands = [read(html.unescape(one), now) for one in re.findall("/tournament@bot (.*)</code>", question)]

    assert raised.value.doubt is doubt
    assert "|".join(shown(start) if start else "" for *_, start in commands) == offered
    assert {system for system, *_ in commands} == {read("вылет")[0]}


@pytest.mark.parametrize(
    "text", ["в 19:00 в 20:00", "завтра в субботу в 20", "через час в 20:00", "в 19 в 20"]
)
def test_two_times_clash(text):
    with pytest.raises(Clash):
        read(text)
