"""/settings, the rules menu, and /forget."""

from dataclasses import replace

from aiogram import F

from bot.game import OutOfRange
from bot.match.refusals import Refused, Why
from bot.match.terms import Terms
from bot.service.erasure import Erasure
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.store.people import Profile
from bot.store.store import Store
from bot.telegram.api import Api
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.outbound import menus
from bot.telegram.ui import questions, terms_menu
from bot.telegram.ui.presses import ForgetPress, SettingPress, TermsPress
from bot.telegram.ui.screen import Screen
from bot.telegram.ui.settings import DEFAULTS, changed, settings


def register(routes: Routes) -> None:
    routes.command("settings", show_settings)
    routes.press(SettingPress, change_setting, Pace.MENU)
    routes.press(TermsPress, change_terms, when=~F.page & ~F.rule)  # a menu can always be closed
    routes.press(TermsPress, change_terms, Pace.MENU)
    routes.despite_ban.command("forget", forget)
    routes.despite_ban.press(ForgetPress, forget_with_menu, Pace.COMMAND)


async def show_settings(_: object, context: Context) -> None:
    context.say(settings(context.t, context.local, in_group=context.in_group))


async def change_setting(
    _: object, callback_data: SettingPress, context: Context, store: Store, matches: Matches, api: Api
) -> None:
    prefs = changed(context.local.prefs, callback_data.name, callback_data.value)
    await _save(context, store, api, replace(context.local, prefs=prefs))
    if context.club:
        await matches.catch_up_club(context.club.id)
    else:
        await matches.restyle(context.user.id, prefs)
    if callback_data.name == "language" and context.chat:
        menus.translate(
            api,
            context.replies,
            context.locales.of(prefs.language),
            context.chat.id,
            in_group=context.in_group,
        )


async def change_terms(
    _: object, callback_data: TermsPress, context: Context, store: Store, lobby: Lobby, api: Api
) -> None:
    def edit(terms: Terms) -> Terms:
        try:
            return terms_menu.edited(terms, callback_data.rule, callback_data.value)
        except OutOfRange:
            raise
        except ValueError:
            raise Refused(Why.OLD_BUTTON) from None

    if callback_data.subject == DEFAULTS:
        await _save(
            context, store, api, replace(context.local, terms=edit(context.local.terms)), callback_data.page
        )
    else:
        await lobby.amend(callback_data.subject, context.user.id, edit, callback_data.page)
        context.answer()


async def forget(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(questions.in_private(t, t("You can erase your data in the private chat."), "forget"))
    else:
        context.say(questions.forget(t, context.user.id))


async def forget_with_menu(
    query: object, callback_data: ForgetPress, context: Context, erasure: Erasure, api: Api
) -> None:
    """The chosen language is also kept by Telegram, as the private chat's command menu."""
    await forget_confirmed(query, callback_data, context, erasure)
    menus.reset(api, context.replies, context.user.id)


async def forget_confirmed(_: object, callback_data: ForgetPress, context: Context, erasure: Erasure) -> None:
    context.must_be(callback_data.user)
    await erasure.request(context.user.id, context.user.username)
    await context.bottoms.forget_matches(context.user.id)
    t = context.t
    context.show(
        Screen(
            t("Done. Your data is erased as soon as your opponents have their results, usually in seconds.")
        )
    )
    context.answer()


async def _save(context: Context, store: Store, api: Api, profile: Profile, page: str = "") -> None:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    # Asked at each press: whoever opened the menu, and whatever their rights were then.
    if context.club and not await api.is_admin(context.club.chat, context.user.id):
        raise Refused(Why.ADMINS_ONLY)
    if profile != context.local:
        await store.people.save(context.owner, profile)
    context.show(
        settings(context.locales.of(profile.prefs.language), profile, in_group=context.in_group, page=page)
    )
    context.answer()
