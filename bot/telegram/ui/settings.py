"""/settings, for a player and for a chat."""

from collections.abc import Mapping
from dataclasses import replace

from bot.i18n import LANGUAGES
from bot.match.players import Look, Prefs
from bot.match.refusals import Refused, Why
from bot.store.people import Profile
from bot.telegram.ui import terms_menu
from bot.telegram.ui.presses import SettingPress, TermsPress
from bot.telegram.ui.screen import Screen, button, lines, paragraphs, ticked
from bot.words import terms
from bot.words.locale import Locale

DEFAULTS = "defaults"

Choice = tuple[str, str, str]
"""A label, ticked if it is in force, and the setting's name and value that choosing it sends."""

_BY_RANK, _BY_SUIT, _BY_PAIRS = "0", "1", "2"


def settings(t: Locale, profile: Profile, *, in_group: bool, page: str = "") -> Screen:
    title = (
        t("⚙️ <b>This chat's settings</b>\nOnly admins can change them.")
        if in_group
        else t("⚙️ <b>Your settings</b>")
    )
    text = paragraphs(title, lines(t("New challenges here start with:"), terms.brief(t, profile.terms)))
    if page:
        menu = terms_menu.keyboard(t, DEFAULTS, profile.terms, page)
        return Screen(paragraphs(text, terms_menu.prompt(t, profile.terms, page)), menu)

    prefs = profile.prefs
    languages = _choices("language", t.language, LANGUAGES)
    if in_group:
        legend = t("Should I show each round here, or only who won the match?")
        choices = [languages, _results_choices(t, prefs)]
    else:
        legend = t("Below: the language, the order of loose cards, and the hand as text or as a picture.")
        choices = [languages, order_choices(t, prefs), look_choices(t, prefs), _call_choices(t, prefs)]
    keyboard = [
        [button(label, SettingPress(name=name, value=value)) for label, name, value in row] for row in choices
    ]
    rules = button(t("⚙️ Rules"), TermsPress(subject=DEFAULTS, page=terms_menu.PRESETS_PAGE))
    return Screen(paragraphs(text, legend), [[rules], *keyboard])


def changed(prefs: Prefs, name: str, value: str) -> Prefs:
    """What a choice makes of the preferences. One that no button sends is refused."""
    match name:
        case "language" if value in LANGUAGES:
            return replace(prefs, language=value)
        case "by_suit" if value in (_BY_RANK, _BY_SUIT, _BY_PAIRS):
            return replace(prefs, by_rank=value == _BY_RANK, by_suit=value == _BY_SUIT)
        case "look" if value in list(Look):
            return replace(prefs, look=Look(value))
        case "muted" if value in ("0", "1"):
            return replace(prefs, muted=value == "1")
        case "results_only" if value in ("0", "1"):
            return replace(prefs, results_only=value == "1")
    raise Refused(Why.OLD_BUTTON)


def order_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    chosen = _BY_SUIT if prefs.by_suit else _BY_RANK if prefs.by_rank else _BY_PAIRS
    labels = {_BY_PAIRS: t("By pairs"), _BY_RANK: t("By rank"), _BY_SUIT: t("By suit")}
    return _choices("by_suit", chosen, labels)


def look_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    labels = {
        Look.TEXT.value: t("As text"),
        Look.TWO_COLOURS.value: t("🖼 2 colours"),
        Look.FOUR_COLOURS.value: t("🖼 4 colours"),
    }
    return _choices("look", prefs.look, labels)


def _call_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    labels = {"0": t("🔔 Call me to play"), "1": t("🔕 Don't call")}
    return _choices("muted", "1" if prefs.muted else "0", labels)


def _results_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    labels = {"0": t("Each round"), "1": t("Results only")}
    return _choices("results_only", "1" if prefs.results_only else "0", labels)


def _choices(name: str, chosen: str, labels: Mapping[str, str]) -> list[Choice]:
    return [(ticked(label, value == chosen), name, value) for value, label in labels.items()]
