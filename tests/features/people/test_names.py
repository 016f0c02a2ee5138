from itertools import product

import pytest

from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Player
from bot.i18n import Translator
from bot.text import LONGEST, clean

t = Translator("en")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("  Аня \n\t Б. ", "Аня Б."),
        ("\u202eАня\u200b\x00", "Аня"),
        ("<b>&</b>", "<b>&</b>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("я" * LONGEST, "я" * LONGEST),
        ("\u3164\u2800", ""),
        ("\u0301\u200d", ""),
        (None, ""),
    ],
)
def test_what_is_kept_of_a_name(text, kept):
    assert clean(text) == kept


@pytest.mark.parametrize("char", ["я", "😀"])
def test_a_long_name_is_cut_between_characters(char):
    name = clean(char * 64)

    assert set(name) == {char, "…"}
    assert LONGEST - 1 <= len(name.encode("utf-16-le")) // 2 <= LONGEST


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        (("Аня", "К"), ("Борис", "Л"), ["Аня", "Борис"]),
        (("Аня", "К"), ("аня", "Л"), ["Аня К", "аня Л"]),
        (("Аня", "К"), ("Аня", "К"), ["Аня (1)", "Аня (2)"]),
    ],
)
def test_namesakes_are_told_apart_by_surname_or_else_by_number(first, second, told):
    assert plain(t, [Player(1, *first), Player(2, *second)]) == told


def test_no_two_are_ever_called_the_same_and_no_one_is_nameless():
    computer = Player(level="easy")
    names = "", "A", "a", "A (1)", "A (2)", "A B", *plain(t, [computer, Player()])
    people = [computer, *(Player(1, name, aka) for name in names for aka in ("", "B"))]

    for three in product(people, repeat=3):
        assert len({name.casefold() for name in plain(t, three) if name}) == 3, three
