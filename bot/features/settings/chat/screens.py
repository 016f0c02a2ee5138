"""/settings, for a player and for a chat."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.people.chat.choices import choices, look_choices, order_choices
from bot.features.people.rules.players import Profile
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.presses import TermsPress
from bot.i18n import LANGUAGES
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, button, paragraphs


class SettingPress(CallbackData, prefix="set"):
    name: Literal["language", "by_suit", "look", "muted", "results_only"]
    value: str


DEFAULTS = "defaults"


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
    languages = choices("language", t.language, LANGUAGES)
    if in_group:
        legend = t("Should I show each round here, or only who won the match?")
        labels = {"0": t("Each round"), "1": t("Results only")}
        rows = [languages, choices("results_only", str(int(prefs.results_only)), labels)]
    else:
        legend = t("Below: the language, the order of loose cards, and the hand as text or as a picture.")
        labels = {"0": t("🔔 Call me to play"), "1": t("🔕 Don't call")}
        muted = choices("muted", str(int(prefs.muted)), labels)
        rows = [languages, order_choices(t, prefs), look_choices(t, prefs), muted]
    keyboard = [
        [button(label, SettingPress(name=name, value=value)) for label, name, value in row] for row in rows
    ]
    rules = button(t("⚙️ Rules"), TermsPress(subject=DEFAULTS, page=terms_menu.PRESETS_PAGE))
    return Screen(paragraphs(text, legend), [[rules], *keyboard])
