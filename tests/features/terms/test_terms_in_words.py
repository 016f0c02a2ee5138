"""What people type of the terms is understood, and so is whatever the bot writes of them."""

import random
from dataclasses import fields, replace
from datetime import UTC

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.chat import tickets
from bot.features.match.chat.presses import TicketPress
from bot.features.match.chat.tickets import InlineChallenge
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.features.terms.chat.typed_terms import Clash, NoSuchClock, UnknownWord, terms_from
from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.game import PRESETS, OutOfRange, Rules, Shutout
from bot.game.rules import RANGES
from bot.locale import Locale, Locales
from bot.telegram.signer import Signer

LOCALES = Locales(Locale("ru", "some_bot", UTC)).all


def random_terms(dice):
    choices = {
        rule: [*allowed[:: max(len(allowed) // 20, 1)], dice.choice(allowed)]
        for rule, allowed in RANGES.items()
    }
    for rule in "target", "knock_limit", "big_gin_bonus":
        choices[rule] += [None] * 5
    choices |= {"spades_double": [False, True], "shutout": list(Shutout)}
    changed = dice.sample(sorted(choices), dice.choice([0, 1, 3, len(choices)]))
    rules = replace(
        dice.choice(list(PRESETS.values())), **{rule: dice.choice(choices[rule]) for rule in changed}
    )
    return Terms(rules, dice.choice(TURN_CLOCKS), dice.random() < 0.5)


def buttons(t, agreed, page):
    keyboard = terms_menu.keyboard(t, "a" * 16, agreed, page)
    return [(one["text"], TermsPress.unpack(one["callback_data"])) for row in keyboard for one in row]


@pytest.mark.parametrize("t", LOCALES.values(), ids=LOCALES)
def test_the_terms_as_the_bot_writes_them_read_back_whatever_the_defaults(t):
    dice = random.Random(1)
    for _ in range(400):
        agreed, defaults = random_terms(dice), random_terms(dice)
        for text in terms.brief(t, agreed), terms.summary(t, agreed), terms.brief(t, agreed).upper():
            assert terms_from(text, defaults) == agreed, text


@pytest.mark.parametrize("t", LOCALES.values(), ids=LOCALES)
def test_the_labels_of_the_menu_read_back(t):
    dice = random.Random(2)
    for _ in range(100):
        agreed, defaults = random_terms(dice), random_terms(dice)
        labels = {press.page: label for label, press in buttons(t, agreed, "details")}
        for rule in (field.name for field in fields(Rules)):
            expected = replace(defaults.rules, **{rule: getattr(agreed.rules, rule)})
            assert terms_from(labels[rule], defaults).rules == expected, labels[rule]

    for label, press in buttons(t, Terms(), terms_menu.PRESETS_PAGE):
        if press.rule:
            assert terms_from(label, Terms()) == terms_menu.edited(Terms(), press.rule, press.value), label


@pytest.mark.parametrize(
    ("clock", "texts"),
    [
        (30, "30 сек|30 сек.|30с|30 с на ход|30 с/ход|на ход 30 с"),
        (
            30,
            "30 СЕКУНД на ход|полминуты|30s|thirty seconds|пуля",
        ),
        (
            2 * MINUTE,
            "2 минуты|2мин|2 мин/ход|быстрая игра|блиц!|по две минуты на ход|120 секунд|2 min per turn|Blitz",
        ),
        (HOUR, "час|1 ч|один час|по часу|60 минут|an hour|1h"),
        (DAY, "сутки|день|24 часа|1 день|по переписке|24 hour|a day"),
        (3 * DAY, "3 дня|трое суток|72 часа|3д|three days"),
        (None, "без часов|без ограничения времени|без таймера|no clock|no time limit"),
    ],
)
def test_a_clock(clock, texts):
    for text in texts.split("|"):
        assert terms_from(text, Terms(clock=1)) == Terms(clock=clock), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("до 150.", Terms(Rules(target=150))),
        ("давай до ста))", Terms()),
        ("до150очков 🙂", Terms(Rules(target=150))),
        ("в джин-рамми до 150-ти", Terms(Rules(target=150))),
        ("30 с", Terms(Rules(target=30))),
        ("1 раунд", Terms(Rules(target=None))),
        ("150, час на ход", Terms(Rules(target=150), HOUR)),
        ("150 150", Terms(Rules(target=150))),
        ("только джин 50", Terms(Rules(knock_limit=0, target=50))),
        ("большой джин 31", Terms(Rules(big_gin_bonus=31))),
        ("большой джин до 50", Terms(Rules(big_gin_bonus=31, target=50))),
        ("нок-5; джин+20", Terms(Rules(knock_limit=5, gin_bonus=20))),
        ("150 за победу 50", Terms(Rules(target=150, game_bonus=50))),
        ("20 за раунд", Terms(Rules(box_bonus=20))),
        ("в оклахому по памяти, блиц", Terms(PRESETS["oklahoma"], 2 * MINUTE, by_memory=True)),
        ("Gin only, by memory", Terms(Rules(knock_limit=0), by_memory=True)),
    ],
)
def test_words_as_people_type_them(text, expected):
    assert terms_from(text, Terms()) == expected


def test_words_leave_the_rest_of_the_defaults():
    defaults = Terms(PRESETS["classic"], HOUR, by_memory=True)
    assert terms_from("обычные", defaults) == replace(defaults, rules=Rules())
    assert terms_from("не по памяти", defaults) == replace(defaults, by_memory=False)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("50", "раунд"),
        ("раунд", "до 50"),
        ("блиц", "без часов"),
        ("только джин", "нок 5"),
        ("классика", "Оклахома"),
    ],
)
def test_a_conflict_names_both_sides(first, second):
    with pytest.raises(Clash) as error:
        terms_from(f"{first} {second}", Terms())
    assert (error.value.earlier, error.value.word) == (first, second)


@pytest.mark.parametrize("text", ["5 минут", "минута", "полчаса", "1.5 часа", "неделя", "0 сек", "48 hours"])
def test_a_clock_that_is_not_offered(text):
    with pytest.raises(NoSuchClock):
        terms_from(text, Terms())


def test_any_jumble_is_read_or_refused():
    dice = random.Random(3)
    words = " ".join(terms.brief(t, random_terms(dice)) for t in [*LOCALES.values()] * 9).split()
    words += ["9" * 5000, "İ", "²", "-", "1.", ".5", "٣"]
    read = 0
    for _ in range(2000):
        try:
            terms_from(" ".join(dice.sample(words, 3)), Terms())
            read += 1
        except (UnknownWord, OutOfRange):
            pass
    assert 0 < read < 2000


@pytest.mark.parametrize(
    ("target", "targets"), [(100, [100, 150, 100]), (150, [150] * 3), (77, [77] * 3), (None, [None] * 3)]
)
def test_presets_keep_a_chosen_target(target, targets):
    agreed, page = Terms(Rules(target=target)), terms_menu.PRESETS_PAGE
    for name, expected in zip(("standard", "oklahoma", "classic"), targets, strict=True):
        press = next(press for _, press in buttons(LOCALES["ru"], agreed, page) if press.value == name)
        agreed, page = terms_menu.edited(agreed, press.rule, press.value), press.page
        assert agreed.rules == replace(PRESETS[name], target=expected)


def test_any_terms_come_back_from_a_ticket_that_fits_a_button():
    dice, signer = random.Random(4), Signer("1:a")
    for _ in range(100):
        ticket = InlineChallenge(2**52 - 1, 2**32 - 1, random_terms(dice))
        data = TicketPress(action="a", ticket=tickets.write(signer, ticket)).pack()
        assert len(data.encode()) <= 64
        assert tickets.read(signer, TicketPress.unpack(data).ticket) == ticket


def test_a_ticket_of_the_first_release_still_reads():
    assert tickets.read(Signer("1:a"), "AAAAAAAAAAUAAAPoAwCW_xkZAP8CAQAAAAC5qv0IozM") == InlineChallenge(
        5, 1000, Terms(PRESETS["oklahoma"], None)
    )
