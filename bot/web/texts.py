"""The page's own words: those messages of the catalogue that its scripts use."""

from functools import cache
from typing import Any

from babel import Locale as Grammar
from babel.messages.pofile import read_po

from bot.i18n import Translator, catalogue_path
from bot.locale import Locale

_PAGE = "web/static/"


def texts(t: Locale) -> dict[str, Any]:
    return {"language": t.language, "messages": _messages(t.language), "bot_link": t.deep_link("app")}


@cache
def _messages(language: str) -> dict[str, str | dict[str, str]]:
    """The page's translations. A plural's forms are named as in a browser's `Intl.PluralRules`."""
    with catalogue_path(language).open("rb") as source:
        catalogue = read_po(source, language)
    compiled = Translator(language).catalogue
    examples = {Grammar(language).plural_form(n): n for n in range(10)}
    messages: dict[str, str | dict[str, str]] = {}
    for message in catalogue:
        if not any(path.startswith(_PAGE) for path, _ in message.locations):
            continue
        if isinstance(message.id, str):
            messages[message.id] = compiled.gettext(message.id)
        else:
            one, many = message.id
            messages[one] = {form: compiled.ngettext(one, many, n) for form, n in examples.items()}
    return messages
