"""/rules is true of the rules in force, and the tutorial's old buttons mean what they meant."""

import random
import re
from dataclasses import fields
from datetime import UTC

import pytest

from bot.features.guide.chat import pages, tutorial
from bot.features.terms.chat import rules_code
from bot.features.terms.rules import Terms
from bot.game import PRESETS, Rules, Shutout
from bot.game.rules import RANGES
from bot.locale import Locale

t = Locale("ru", "gin_bot", UTC)

WIDEST = Rules(
    **{rule: allowed[-1] for rule, allowed in RANGES.items()}, spades_double=True, shutout=Shutout.DOUBLE
)


def house_rules(count):
    dice = random.Random(1)
    for _ in range(count):
        numbers = {rule: dice.choice(allowed) for rule, allowed in RANGES.items()}
        unset = dice.sample(["target", "knock_limit", "big_gin_bonus"], dice.randrange(4))
        yield Rules(
            **numbers | dict.fromkeys(unset),
            spades_double=dice.random() < 0.5,
            shutout=dice.choice(list(Shutout)),
        )


def test_any_rules_survive_the_deep_link():
    assert len(rules_code.write(WIDEST).split("-")) == len(fields(Rules))
    for rules in WIDEST, *PRESETS.values(), *house_rules(200):
        [[more]] = pages.short_rules(t, Terms(rules)).keyboard
        payload = more["url"].partition("?start=")[2]
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", payload)
        assert rules_code.read(payload.removeprefix("rules_")) == rules


def test_a_link_in_a_chat_keeps_its_meaning():
    assert rules_code.read("150-x-25-25-0-x-2-0-0-d-n") == PRESETS["oklahoma"]


@pytest.mark.parametrize(
    "code", ["", "150", "5-x-25-25-0-x-2-0-0-d-n", "150-x-x-25-0-x-2-0-0-d-n", "150-x-25-25-0-x-2-0-0-d-q"]
)
def test_what_is_no_code_gives_no_rules(code):
    assert rules_code.read(code) is None


@pytest.mark.parametrize(
    ("rules", "sums"),
    [
        (Rules(), ["27 − 8 = 19", "8 − 5 + 25 = 28", "27 + 25 = 52"]),
        (Rules(knock_limit=5), ["27 − 5 = 22", "5 − 2 + 25 = 28", "27 + 25 = 52"]),
        (Rules(knock_limit=1), ["27 − 1 = 26", "1 − 1 + 25 = 25", "27 + 25 = 52"]),
        (Rules(knock_limit=0, gin_bonus=20), ["27 + 20 = 47"]),
        (Rules(undercut_penalty=10), ["= 19", "= 28. А вам штраф: −10", "= 52"]),
        (PRESETS["tournament"], ["= 19", "= 28", "= 52", "27 + 31 = 58"]),
        (
            PRESETS["oklahoma"],
            ["8♦️, значит, для нока нужен остаток не больше 8", "= 19", "= 28", "= 52", "(27 + 25) × 2 = 104"],
        ),
    ],
)
def test_the_examples_follow_the_rules(rules, sums):
    examples = pages.full_rules(t, Terms(rules)).text.partition("Примеры</b>\n")[2].partition("\n\n")[0]
    for example, sum_ in zip(examples.splitlines(), sums, strict=True):
        assert example.endswith(f"{sum_}.")


def test_where_only_gin_ends_a_round_nothing_advises_a_knock():
    for rules, is_advised in (Rules(), True), (Rules(knock_limit=0), False):
        text = pages.full_rules(t, Terms(rules)).text
        for words in "ранний нок", "тоже андеркат", "цепочкой":
            assert (words in text) == is_advised


def test_the_rules_have_the_routine_for_a_turn_and_fit_a_message():
    text = pages.full_rules(t, Terms(WIDEST)).text
    assert re.search(r"1\. .*сразу улучшает.*\n2\. .*пары и соседние.*\n3\. .*самую дорогую", text)
    assert len(text.encode("utf-16-le")) // 2 <= 4096


RELEASED_LESSONS = [
    ("9♠️ 9♥️ | К♣️ Д♦️ К♥️ | 7♣️ 7♦️ 7♥️", 2),
    ("4♠️ 5♥️ 6♠️ | 4♠️ 5♠️ 6♠️ | 8♦️ 9♦️ В♦️", 1),
    ("Т♥️ 2♥️ 3♥️ | Д♥️ К♥️ Т♥️ | К♥️ Т♥️ 2♥️", 0),
    ("18 | 20 | 28 | 54", 0),
    ("Взять 3♠️ | Из колоды", 0),
    ("7♣️ | 7♦️ | 7♥️ | 🆕3♠️ | 4♠️ | 5♠️ | 6♠️ | Д♣️ | 5♥️ | 2♦️ | Т♣️", 3),
    ("7♣️ | 7♦️ | 7♥️ | 🆕3♠️ | 4♠️ | 5♠️ | 6♠️ | Д♣️ | 5♥️ | 2♦️ | Т♣️", 7),
    ("✊ Нок: сбросить 5♥️, остаток 13 | ✊ Нок: сбросить Д♣️, остаток 8 | ✊ Нок: сбросить 2♦️, остаток 16", 1),
    ("К♦️ | Д♠️ | 9♦️ | 4♦️", 1),
    ("Мне: +3 | Сопернику: +3 | Сопернику: +28", 2),
    ("7♣️ | 7♦️ | 7♥️ | 8♦️ | 9♦️ | 🆕10♦️ | 3♠️ | 4♠️ | 5♠️ | 6♠️ | 2♦️", 10),
]
"""Each lesson's buttons in the first release, and the place of the right one."""


@pytest.mark.parametrize("number", range(len(RELEASED_LESSONS)))
def test_a_released_tutorial_button_means_what_it_meant(number):
    labels, right = RELEASED_LESSONS[number]
    for place, label in enumerate(labels.split(" | ")):
        answer = tutorial.judge(t, number, str(place))
        assert (answer.label, answer.right) == (label, place == right)


def test_the_released_last_lesson_still_ends_the_tutorial():
    assert "Вот и вся игра" in tutorial.passed(t, len(RELEASED_LESSONS) - 1, "…").text
