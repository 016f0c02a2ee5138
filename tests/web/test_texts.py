"""The page is sent exactly the messages that its scripts use."""

import json
import re
from datetime import UTC
from pathlib import Path

import pytest

import bot
from bot.i18n import LANGUAGES
from bot.locale import Locale
from bot.web.texts import texts

SCRIPTS = sorted((Path(bot.__file__).parent / "web/static").rglob("*.js"))
CALL = re.compile(r"(?<![\w.#$])(t|plural)\(\s*")
LITERAL = re.compile(r'"(?:[^"\\\n]|\\.)*"')


def calls():
    """Each one's function, message and other arguments. They are found without the catalogues' extractor."""
    for script in SCRIPTS:
        source = script.read_text(encoding="utf-8")
        for call in CALL.finditer(source):
            message = LITERAL.match(source, call.end())
            assert message, f"{script.name}: no literal in {source[call.start() :][:60]}"
            yield call[1], json.loads(message[0]), arguments(LITERAL.sub("", source[message.end() :]))


def arguments(source):
    depth = 1
    for end, char in enumerate(source):
        depth += {"(": 1, ")": -1}.get(char, 0)
        if not depth:
            return source[:end]
    raise AssertionError("a call doesn't end")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing_or_unused(language):
    sent = texts(Locale(language, "gin_bot", UTC))["messages"]

    kinds = {message: "plural" if isinstance(words, dict) else "t" for message, words in sent.items()}
    assert kinds == {message: function for function, message, _ in calls()}
    assert sent["My matches"] == {"ru": "Мои матчи", "en": "My matches"}[language]


def test_each_use_fills_its_placeholders():
    for function, message, given in calls():
        wanted = set(re.findall(r"\{(\w+)\}", message)) - ({"n"} if function == "plural" else set())
        is_spelt_out = not re.match(r",\s*\w+\(", given)
        assert not is_spelt_out or wanted <= set(re.findall(r"\w+", given)), message


@pytest.mark.parametrize(("language", "forms"), [("ru", {"one", "few", "many"}), ("en", {"one", "other"})])
def test_a_plural_has_each_form_that_a_browser_asks_for(language, forms):
    sent = texts(Locale(language, "gin_bot", UTC))["messages"].values()

    assert {frozenset(words) for words in sent if isinstance(words, dict)} == {frozenset(forms)}
