"""/settings with its rules menu, and the settings that a table or a call offers."""

from typing import Literal

from aiogram import F
from aiogram.filters.callback_data import CallbackData

from bot.features.match.chat.presses import MutePress, StylePress
from bot.features.people.chat.choices import changed, choices, look_choices, order_choices
from bot.features.people.chat.context import Context
from bot.features.people.rules.players import Profile
from bot.features.settings.service import Preferences
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.i18n import LANGUAGES
from bot.locale import Locale
from bot.phrases import lines
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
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


def register(routes: Routes) -> None:
    routes.command("settings настройки", show_settings)
    routes.press(SettingPress, change_setting, Pace.MENU)
    routes.press(StylePress, restyle, Pace.MENU)
    routes.press(MutePress, mute, Pace.MENU)
    terms_menu.route(routes, TermsPress, change_defaults, F.subject == DEFAULTS)


async def show_settings(_: object, context: Context) -> None:
    context.say(settings(context.t, context.local, in_group=context.in_group))


async def change_setting(
    _: object, callback_data: SettingPress, context: Context, preferences: Preferences
) -> None:
    prefs = changed(context.local.prefs, callback_data.name, callback_data.value)
    _show(context, await preferences.save(await _chat_to_change(context), prefs=prefs))


async def change_defaults(
    _: object, callback_data: TermsPress, context: Context, preferences: Preferences
) -> None:
    terms = terms_menu.pressed(context.local.terms, callback_data)
    _show(context, await preferences.save(await _chat_to_change(context), terms=terms), callback_data.page)


async def restyle(_: object, callback_data: StylePress, context: Context, preferences: Preferences) -> None:
    """Change a setting from a table's menu."""
    prefs = changed(context.profile.prefs, callback_data.name, callback_data.value)
    await preferences.save(context.user.id, prefs=prefs)


async def mute(_: object, context: Context, preferences: Preferences) -> None:
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    t = context.t
    await preferences.save(context.user.id, prefs=changed(context.profile.prefs, "muted", "1"))
    context.answer(t("I won't call you to play any more. You can undo this in /settings."), alert=True)


async def _chat_to_change(context: Context) -> int:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    # Asked at each press: whoever opened the menu, and whatever their rights were then.
    if context.club and not await context.sender.api.is_admin(context.club.chat, context.user.id):
        raise Refused(Why.ADMINS_ONLY)
    return context.club.id if context.club else context.user.id


def _show(context: Context, profile: Profile, page: str = "") -> None:
    t = context.locales.of(profile.prefs.language)
    context.show(settings(t, profile, in_group=context.in_group, page=page))
