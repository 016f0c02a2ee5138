from dataclasses import replace

import pytest

from bot.features.terms.chat.typed_terms import UnknownWord, terms_from
from bot.features.terms.rules import Terms
from bot.game import PRESETS, OutOfRange, Rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("", Rules(wall=2)),
        ("  150  ", Rules(wall=2, target=150)),
        ("до 101 очка", Rules(wall=2, target=101)),
        ("ОкЛаХоМа 200", replace(PRESETS["oklahoma"], target=200)),
        ("200, Oklahoma", replace(PRESETS["oklahoma"], target=200)),
        ("обычные", Rules()),
        ("один раунд", Rules(wall=2, target=None)),
        (
            "нок до 5 джин +20 штраф 10 50",
            Rules(wall=2, knock_limit=5, gin_bonus=20, undercut_penalty=10, target=50),
        ),
    ],
)
def test_words_change_the_defaults(text, rules):
    assert terms_from(text, Terms(Rules(wall=2))).rules == rules


@pytest.mark.parametrize("text", ["9", "501", "-100", "9" * 5000, "джин +101"])
def test_a_number_out_of_range(text):
    with pytest.raises(OutOfRange):
        terms_from(text, Terms())


@pytest.mark.parametrize(
    ("text", "word"), [("abc", "abc"), ("100 200", "200"), ("за джин", "джин"), ("²⁰", "²⁰"), ("1.5", "1.5")]
)
def test_an_unknown_word_is_named(text, word):
    with pytest.raises(UnknownWord) as error:
        terms_from(text, Terms())

    assert error.value.word == word
