"""/settings with its rules menu, and the settings that a table or a call offers."""

from datetime import datetime
from functools import partial
from html import escape
from typing import Literal
from zoneinfo import ZoneInfo

from aiogram import F
from aiogram.filters import CommandObject
from aiogram.filters.callback_data import CallbackData

from bot.features.match.chat.presses import MutePress, StylePress
from bot.features.people.chat.choices import changed, choices, look_choices, order_choices
from bot.features.people.chat.context import Context
from bot.features.people.rules import zones
from bot.features.people.rules.players import Profile
from bot.features.settings.service import Preferences
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.i18n import LANGUAGES
from bot.locale import Locale
from bot.phrases import city, lines, zone_name
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Button, Screen, button, paragraphs, rows, ticked
from bot.telegram.text import unlinked
from bot.text import clean


class SettingPress(CallbackData, prefix="set"):
    name: Literal["language", "by_suit", "look", "muted", "results_only"]
    value: str


class GroupPress(CallbackData, prefix="setchat"):
    """A setting that only a group has, or one of its two pages."""

    name: Literal["zone", "season_post", "zones", "home"]
    value: str = ""


DEFAULTS = "defaults"
_RUSSIA = (
    "Europe/Kaliningrad", "Europe/Moscow", "Europe/Samara", "Asia/Yekaterinburg", "Asia/Omsk",
    "Asia/Novosibirsk", "Asia/Irkutsk", "Asia/Yakutsk", "Asia/Vladivostok", "Asia/Magadan", "Asia/Kamchatka",
)  # fmt: skip
_NEIGHBOURS = ("Europe/Minsk", "Europe/Kyiv", "Asia/Tbilisi", "Asia/Yerevan", "Asia/Almaty", "Asia/Tashkent")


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
    top = [button(t("⚙️ Rules"), TermsPress(subject=DEFAULTS, page=terms_menu.PRESETS_PAGE))]
    last = []
    if in_group:
        podium = t("🏆 Season's podium: on") if profile.season_post else t("🏆 Season's podium: off")
        toggle = GroupPress(name="season_post", value=str(int(not profile.season_post)))
        # At the bottom, a second tap on «Часовой пояс» or on its «Назад» changes nothing.
        last = [[button(podium, toggle)], [button(t("🕗 Time zone"), GroupPress(name="zones"))]]
        legend = t("Should I show each round here, or only who won the match?")
        labels = {"0": t("Each round"), "1": t("Results only")}
        choice_rows = [languages, choices("results_only", str(int(prefs.results_only)), labels)]
    else:
        legend = t("Below: the language, the order of loose cards, and the hand as text or as a picture.")
        labels = {"0": t("🔔 Call me to play"), "1": t("🔕 Don't call")}
        muted = choices("muted", str(int(prefs.muted)), labels)
        choice_rows = [languages, order_choices(t, prefs), look_choices(t, prefs), muted]
    keyboard = [
        [button(label, SettingPress(name=name, value=value)) for label, name, value in row]
        for row in choice_rows
    ]
    return Screen(paragraphs(text, legend), [top, *keyboard, *last])


def zone_page(t: Locale, now: float) -> Screen:
    def choice(zone: str) -> Button:
        label = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M} {city(t, zone)}"
        return button(ticked(label, zone == str(t.zone)), GroupPress(name="zone", value=zone))

    cities = [row for part in (_RUSSIA, _NEIGHBOURS) for row in rows(list(map(choice, part)), 2)]
    text = paragraphs(_zone_now(t, now), _how_to_type_a_zone(t))
    return Screen(text, [*cities, [button(t("← Back"), GroupPress(name="home"))]])


def _zone_now(t: Locale, now: float) -> str:
    local = datetime.fromtimestamp(now, t.zone)
    return lines(
        t(
            "🕗 This chat's time zone: <b>{zone}</b>. It is {time} there.",
            zone=zone_name(t, local),
            time=local.strftime("%H:%M"),
        ),
        t(
            "Tournaments are set by it. If it changes, those already set keep their moment, and weekly ones "
            "their old zone."
        ),
    )


def _how_to_type_a_zone(t: Locale) -> str:
    return t(
        "An admin can type a large city or an offset: <code>{settings} Berlin</code>, "
        "<code>{settings} UTC+5</code>.",
        settings=t.command("settings", in_group=True),
    )


def register(routes: Routes) -> None:
    routes.command("settings настройки", show_settings)
    routes.press(SettingPress, change_setting, Pace.MENU)
    routes.press(GroupPress, change_group, Pace.MENU)
    routes.press(StylePress, restyle, Pace.MENU)
    routes.press(MutePress, mute, Pace.MENU)
    terms_menu.route(routes, TermsPress, change_defaults, F.subject == DEFAULTS)


async def show_settings(
    _: object, command: CommandObject, context: Context, preferences: Preferences
) -> None:
    """Show the settings. In a group, words after the command name its time zone."""
    t = context.t
    if not (command.args and context.club):
        context.say(settings(t, context.local, in_group=context.in_group))
    elif zone := zones.zone_from(command.args):
        profile = await preferences.set_zone(await _chat_to_change(context), zone.key)
        context.say(Screen(_zone_now(_locale(context, profile), context.now)))
    else:
        words = escape(unlinked(clean(command.args)), quote=False)
        unknown = t("“{words}”: I know no such time zone.", words=words)
        choose = button(t("🕗 Time zone"), GroupPress(name="zones"))
        context.say(Screen(lines(unknown, _how_to_type_a_zone(t)), [[choose]]))


async def change_group(
    _: object, callback_data: GroupPress, context: Context, preferences: Preferences
) -> None:
    if context.club is None:
        raise Refused(Why.OLD_BUTTON)
    club_id = await _chat_to_change(context)
    match callback_data.name, callback_data.value:
        case "home", _:
            _show(context, context.local)
        case "zones", _:
            context.show(zone_page(context.t, context.now))
        case "zone", zone if zone in _RUSSIA + _NEIGHBOURS:
            profile = await preferences.set_zone(club_id, zone)
            context.show(zone_page(_locale(context, profile), context.now))
        case "season_post", ("0" | "1") as value:
            _show(context, await preferences.set_season_post(club_id, is_on=value == "1"))
        case _:
            raise Refused(Why.OLD_BUTTON)


async def change_setting(
    _: object, callback_data: SettingPress, context: Context, preferences: Preferences
) -> None:
    edit = partial(changed, name=callback_data.name, value=callback_data.value)
    _show(context, await preferences.change_prefs(await _chat_to_change(context), edit))


async def change_defaults(
    _: object, callback_data: TermsPress, context: Context, preferences: Preferences
) -> None:
    edit = partial(terms_menu.pressed, press=callback_data)
    _show(context, await preferences.change_terms(await _chat_to_change(context), edit), callback_data.page)


async def restyle(_: object, callback_data: StylePress, context: Context, preferences: Preferences) -> None:
    """Change a setting from a table's menu."""
    edit = partial(changed, name=callback_data.name, value=callback_data.value)
    await preferences.change_prefs(context.user.id, edit)


async def mute(_: object, context: Context, preferences: Preferences) -> None:
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    t = context.t
    await preferences.change_prefs(context.user.id, partial(changed, name="muted", value="1"))
    context.answer(t("I won't call you to play any more. You can undo this in /settings."), alert=True)


async def _chat_to_change(context: Context) -> int:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    # Asked at each press: whoever opened the menu, and whatever their rights were then.
    if context.club and not await context.sender.api.is_admin(context.club.chat, context.user.id):
        raise Refused(Why.ADMINS_ONLY)
    return context.club.id if context.club else context.user.id


def _locale(context: Context, profile: Profile) -> Locale:
    return context.locales.of(profile.prefs.language, profile.zone)


def _show(context: Context, profile: Profile, page: str = "") -> None:
    context.show(settings(_locale(context, profile), profile, in_group=context.in_group, page=page))
