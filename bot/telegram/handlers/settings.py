"""/settings, the rules menu, and /forget."""

from dataclasses import replace

from bot.game import OutOfRange
from bot.i18n import LANGUAGES
from bot.service.erasure import Erasure
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.store.people import Profile
from bot.store.record import Look, Prefs, Terms
from bot.store.store import Store
from bot.telegram import menus
from bot.telegram.api import Api
from bot.telegram.handlers.routes import Routes
from bot.telegram.presses import ForgetPress, SettingPress, TermsPress
from bot.telegram.reception import Pace
from bot.telegram.screen import Screen
from bot.telegram.screens import questions, terms_menu
from bot.telegram.screens.settings import DEFAULTS, settings
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.command("settings", show_settings)
    routes.press(SettingPress, change_setting, Pace.MENU)
    routes.press(TermsPress, change_terms, Pace.MENU)
    routes.command("forget", forget)
    routes.press(ForgetPress, forget_confirmed, Pace.COMMAND)


async def show_settings(_: object, visit: Visit) -> None:
    visit.say(settings(visit.t, visit.local, in_group=visit.in_group))


async def change_setting(
    _: object, callback_data: SettingPress, visit: Visit, store: Store, matches: Matches, api: Api
) -> None:
    prefs = _changed(visit.local.prefs, callback_data)
    await _save(visit, store, api, replace(visit.local, prefs=prefs))
    if visit.club:
        await matches.catch_up_club(visit.club.id)
    else:
        await matches.restyle(visit.user.id, prefs)
    if callback_data.name == "language" and visit.chat:
        menus.translate(
            api, visit.outbox, visit.voices.of(prefs.language), visit.chat.id, in_group=visit.in_group
        )


async def change_terms(
    _: object, callback_data: TermsPress, visit: Visit, store: Store, lobby: Lobby, api: Api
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
            visit, store, api, replace(visit.local, terms=edit(visit.local.terms)), callback_data.page
        )
    else:
        await lobby.amend(callback_data.subject, visit.user.id, edit, callback_data.page)
        visit.answer()


async def forget(_: object, visit: Visit) -> None:
    t = visit.t
    if visit.in_group:
        visit.say(questions.in_private(t, t("You can erase your data in the private chat."), "forget"))
    else:
        visit.say(questions.forget(t, visit.user.id))


async def forget_confirmed(_: object, callback_data: ForgetPress, visit: Visit, erasure: Erasure) -> None:
    visit.must_be(callback_data.user)
    await erasure.request(visit.user.id, visit.user.username)
    t = visit.t
    visit.show(
        Screen(
            t("Done. Your data is erased as soon as your opponents have their results, usually in seconds.")
        )
    )
    visit.answer()


async def _save(visit: Visit, store: Store, api: Api, profile: Profile, page: str = "") -> None:
    if visit.chat is None:
        raise Refused(Why.OLD_BUTTON)
    # Asked at each press: whoever opened the menu, and whatever their rights were then.
    if visit.club and not await api.is_admin(visit.club.chat, visit.user.id):
        raise Refused(Why.ADMINS_ONLY)
    if profile != visit.local:
        await store.people.save(visit.owner, profile)
    visit.show(settings(visit.voices.of(profile.prefs.language), profile, in_group=visit.in_group, page=page))
    visit.answer()


def _changed(prefs: Prefs, press: SettingPress) -> Prefs:
    match press.name:
        case "language" if press.value in LANGUAGES:
            return replace(prefs, language=press.value)
        case "by_suit":
            return replace(prefs, by_suit=press.value == "1")
        case "look" if press.value in list(Look):
            return replace(prefs, look=Look(press.value))
    raise Refused(Why.OLD_BUTTON)
