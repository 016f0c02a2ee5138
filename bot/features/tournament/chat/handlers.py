"""/tournament and its buttons."""

from aiogram import F
from aiogram.filters import CommandObject
from aiogram.types import Message

from bot.features.people.chat import names
from bot.features.people.chat.context import Context
from bot.features.terms.chat import terms_menu
from bot.features.terms.rules import Terms
from bot.features.tournament import words
from bot.features.tournament.chat import menus, notices, private_news, sign_up, start_menu, start_words, tours
from bot.features.tournament.chat.notices import SchedulePress
from bot.features.tournament.chat.presses import (
    TournamentPress,
    TournamentsPress,
    TournamentTermsPress,
    TournamentYesPress,
)
from bot.features.tournament.chat.typed_start import UnclearStart
from bot.features.tournament.chat.typed_terms import tournament_from
from bot.features.tournament.rules import schedule
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.features.tournament.service.tournaments import Caller, Tournaments
from bot.locale import Locale
from bot.phrases import lines
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen, paragraphs

CHAMPIONS = 3


def register(routes: Routes) -> None:
    routes.command("tournament турнир", tournament_command)
    routes.link("t_", arrive)
    terms_menu.route(routes, TournamentTermsPress, change_terms, F.subject)
    routes.press(TournamentYesPress, confirm, Pace.MENU)
    routes.press(SchedulePress, act_on_time, Pace.COMMAND)
    routes.press(TournamentsPress, list_finished, Pace.MENU)
    for handler, pace, actions in (
        (join_or_leave, Pace.COMMAND, {"join", "leave"}),
        (come_back, Pace.MENU, {"back"}),
        (show_table, Pace.COMMAND, {"table"}),
        (show_table, Pace.MENU, {"page"}),
        (manage, Pace.COMMAND, {"manage"}),
        (manage, Pace.MENU, {"start", "names", "remove", "cancel"}),
        (confirm_old, Pace.MENU, {"left", "removed", "cancelled"}),
        (keep, Pace.MENU, {"keep"}),
    ):
        routes.press(TournamentPress, handler, pace, F.action.in_(actions))


async def tournament_command(
    message: Message, command: CommandObject, context: Context, tournaments: Tournaments
) -> None:
    t, venue = context.t, context.venue
    if venue is None:
        has_past = bool(await tournaments.count_finished(context.owner))
        context.say(menus.own(t, await tournaments.own(context.user.id), has_past))
        return
    try:
        system, terms, start = tournament_from(command.args or "", context.local.terms, context.now, t.zone)
    except UnclearStart as error:
        context.say(start_words.question(t, error))
        return
    live = await tournaments.live_at(venue)
    # Someone who can't be an organiser, such as an anonymous admin, may still see what is on.
    shown = schedule.rival(live, start) or await tournaments.open(
        venue, context.player, system, terms, start, message.message_id
    )
    others = [one for one in live if not (start or (shown and one.id == shown.id))]
    if shown:
        await tournaments.redraw(shown.id)
        context.say(notices.with_others(t, _in_the_way(t, shown, has_words=bool(command.args)), others))
    elif others and not command.args:  # they may have been looking for one of these
        context.say(notices.with_others(t, Screen(""), others))


def _in_the_way(t: Locale, live: TournamentView, *, has_words: bool) -> Screen:
    if live.stage is Stage.SIGN_UP:
        return sign_up.already_open(t, live)
    table = tours.standings(t, live)
    reason = t("A tournament is already on here. A chat has one at a time.") if has_words else None
    return Screen(paragraphs(reason, table.text), table.keyboard)


async def act_on_time(
    _: object, callback_data: SchedulePress, context: Context, tournaments: Tournaments
) -> None:
    """A question turns into its answer, as with «Да»."""
    t, caller, tournament_id = context.t, _caller(context), callback_data.tournament
    match callback_data.action:
        case "show":
            await tournaments.post_anew(tournament_id, caller)
            context.answer(context.own_locale("The sign-up is at the bottom of the chat."))
        case "start":
            await tournaments.start(tournament_id, caller, if_overdue=True)
            context.show(Screen(t("The tournament begins.")))
        case "once":
            await tournaments.end_series(tournament_id, caller)
            context.show(Screen(t("This tournament stays, and no more follow it.")))
        case delay:
            moved = await tournaments.put_off(tournament_id, caller, notices.DELAYS[delay])
            context.show(Screen(notices.new_time(t, moved)))


async def join_or_leave(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    t = context.own_locale
    if callback_data.action == "join":
        await tournaments.join(callback_data.tournament, _caller(context), context.player)
        context.answer(url=context.t.deep_link(f"t_{callback_data.tournament}"))
    elif begun := await tournaments.ask_to_leave(callback_data.tournament, _caller(context)):
        context.say_once(menus.confirm_leaving(context.t, begun, context.user.id))
    else:
        context.answer(t("You have left the tournament."))


async def arrive(_: object, argument: str, context: Context, tournaments: Tournaments) -> None:
    """Follow the deep link of «Участвовать», which proves that the bot can write to the player."""
    tournament = await tournaments.confirm(argument, context.user.id)
    seed = tournament.seed_of(context.user.id)
    if tournament.stage is Stage.SIGN_UP or (seed is not None and tournament.is_late(seed)):
        context.say_once(private_news.welcome(context.t, tournament))
    else:
        context.say_once(tours.standings(context.t, tournament, in_private=True))


async def come_back(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    tournament = await tournaments.come_back(callback_data.tournament, _caller(context))
    t = context.own_locale
    back = t("You are back in the tournament, from the next tour on.")
    if context.in_private:
        context.show(Screen(lines(f"🏟 {back}", sign_up.chat(t, tournament))))
    context.answer(back)


async def change_terms(
    _: object, callback_data: TournamentTermsPress, context: Context, tournaments: Tournaments
) -> None:
    def edit(one: TournamentView) -> tuple[System, Terms, Start | None]:
        if callback_data.rule not in start_menu.RULES:
            return *sign_up.edited(callback_data, one), one.start
        return (
            one.system,
            one.terms,
            start_menu.pressed(one.start, callback_data, context.now, context.t.zone),
        )

    await tournaments.amend(callback_data.subject, _caller(context), edit, callback_data.page)


async def show_table(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    """Send the table, or turn a page of one."""
    tournament, t = await tournaments.view(callback_data.tournament, _caller(context)), context.t
    if callback_data.action == "page":
        context.show(tours.standings(t, tournament, callback_data.value, in_private=context.in_private))
    elif tournament.stage is Stage.SIGN_UP:
        context.say_once(sign_up.in_private(t, tournament))
    else:
        context.say_once(tours.standings(t, tournament, in_private=context.in_private))


async def list_finished(
    _: object, callback_data: TournamentsPress, context: Context, tournaments: Tournaments
) -> None:
    size, total = menus.PAGE, await tournaments.count_finished(context.owner)
    if context.chat is None or not total:
        raise Refused(Why.OLD_BUTTON)
    page = min(callback_data.page, (total - 1) // size)
    finished = await tournaments.finished(context.owner, size, page * size)
    context.show(menus.past(context.t, finished, page, total, in_group=context.in_group))


async def manage(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    """Start the tournament, or show the organiser's panel or one of its questions."""
    t, caller, value = context.t, _caller(context), callback_data.value
    if callback_data.action == "start":
        await tournaments.start(callback_data.tournament, caller)
        return
    tournament = await tournaments.view_to_manage(callback_data.tournament, caller)
    match callback_data.action:
        case "manage":
            context.say_once(menus.panel(t, tournament, caller.id, 0))
        case "names":
            context.show(menus.panel(t, tournament, caller.id, value))
        case "cancel" | "cancelled":
            context.show(menus.confirm_cancelling(t, tournament, caller.id))
        case "remove" | "removed" if tournament.can_withdraw(tournament.seed_of(value)):
            context.show(menus.confirm_removal(t, tournament, value, caller.id))
        case _:
            raise Refused(Why.OLD_BUTTON)


async def confirm(
    _: object, callback_data: TournamentYesPress, context: Context, tournaments: Tournaments
) -> None:
    """«Да». The question turns into its answer: if it went, a second tap would hit the message above."""
    t, caller, press = context.t, _caller(context), callback_data
    match press.action:
        case "left":
            context.must_be(press.value)
            _show_exit(context, await tournaments.leave(press.tournament, caller, press.tour), press.value)
        case "removed":
            before = await tournaments.remove(press.tournament, caller, press.value, press.tour)
            _show_exit(context, before, press.value)
        case "cancelled":
            player, ended = await tournaments.cancel(
                press.tournament,
                caller,
                context.player,
                press.tour,
                keep_series=press.value == menus.KEEP_SERIES,
            )
            who = t("{name} cancels the tournament.", name=names.shown(t, [player])[0])
            context.show(Screen(lines(who, words.series(t, ended))))
        case _:
            raise Refused(Why.OLD_BUTTON)


async def confirm_old(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    """An old «Да», which names no tour. After the start it asks again, but for leaving, which had warned."""
    tournament = await tournaments.view(callback_data.tournament, _caller(context))
    if tournament.stage is Stage.SIGN_UP or callback_data.action == "left":
        yes = TournamentYesPress(**callback_data.model_dump(), tour=tournament.tour_number)
        await confirm(_, yes, context, tournaments)
    else:
        await manage(_, callback_data, context, tournaments)


async def keep(_: object, callback_data: TournamentPress, context: Context) -> None:
    """«Нет». As with «Да», the question turns into its answer."""
    context.must_be(callback_data.value)
    t = context.t
    context.show(Screen(t("Nothing changes in the tournament.")))


async def add_to_top(t: Locale, club_id: int, tournaments: Tournaments) -> str | None:
    return menus.champions(t, await tournaments.champions(club_id, CHAMPIONS))


async def add_to_history(t: Locale, owner: str, page: Screen, tournaments: Tournaments) -> Screen:
    return menus.in_history(t, page, await tournaments.finished(owner, 1))


def _caller(context: Context) -> Caller:
    return Caller(context.user.id, context.club)


def _show_exit(context: Context, before: TournamentView, user_id: int) -> None:
    t = context.t
    if name := menus.name_of(t, before, user_id):
        context.show(Screen(t("{name} is no longer in the tournament.", name=name)))
