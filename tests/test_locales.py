"""The catalogues are complete, current, and agree with the source on placeholders and markup."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import bot
from bot.i18n import LANGUAGES, Translator, catalogue_path
from scripts.update_locales import current

each_language = pytest.mark.parametrize("language", LANGUAGES)


def entries(language):
    with catalogue_path(language).open("rb") as file:
        return [message for message in read_po(file, language) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@each_language
def test_the_catalogue_is_up_to_date(language):
    stored = catalogue_path(language).read_text(encoding="utf-8")

    assert stored == current(language), "run: python -m scripts.update_locales"


@each_language
def test_no_translation_is_missing_or_fuzzy(language):
    unfinished = [entry.id for entry in entries(language) if entry.fuzzy or not all(forms(entry.string))]

    assert entries(language)
    assert not unfinished


@each_language
def test_a_translation_has_the_placeholders_and_tags_of_its_message(language):
    def marks(text):
        return placeholders(text), sorted(re.findall("</?[a-z][^>]*>", text))

    for entry in entries(language):
        for translation in forms(entry.string):
            assert marks(translation) == marks(forms(entry.id)[0]), entry.id


def test_each_use_of_a_message_is_a_literal_and_fills_its_placeholders():
    calls = [
        (path.name, node)
        for path in Path(bot.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("t", "t.plural")
    ]

    assert calls
    for name, call in calls:
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if len(call.args) == 3 else set())
        assert None in given or placeholders(ast.literal_eval(call.args[0])) == given, (name, call.lineno)


@pytest.mark.parametrize(
    ("n", "reach", "to"),
    [(21, "21 очко", "до 21 очка"), (22, "22 очка", "до 22 очков"), (111, "111 очков", "до 111 очков")],
)
def test_russian_plurals(n, reach, to):
    t = Translator("ru")

    assert reach in t.plural("The first to reach {n} point wins.", "The first to reach {n} points wins.", n)
    assert t.plural("to {n} point", "to {n} points", n) == to
