"""/tournament and its buttons."""

from aiogram import F
from aiogram.filters import CommandObject

from bot.features.people.chat import names
from bot.features.people.chat.context import Context
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.terms.chat import terms_menu
from bot.features.tournament.chat import menus, sign_up, tours
from bot.features.tournament.chat.presses import (
    TournamentPress,
    TournamentsPress,
    TournamentTermsPress,
    TournamentYesPress,
)
from bot.features.tournament.chat.typed_terms import tournament_from
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.refusals import TournamentWhy
from bot.features.tournament.rules.tournament import Exit, Stage, Tournament
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.store import TournamentRecords
from bot.game import OutOfRange
from bot.locale import Locale
from bot.phrases import lines
from bot.refusals import Refused, Why
from bot.storage.store import Store
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen, paragraphs

CHAMPIONS = 3


def register(routes: Routes) -> None:
    routes.command("tournament турнир", tournament_command)
    routes.link("t_", arrive)
    terms_menu.route(routes, TournamentTermsPress, change_terms, F.subject)
    routes.press(TournamentYesPress, confirm, Pace.MENU)
    routes.press(TournamentsPress, list_finished, Pace.MENU)
    for action, handler, pace in (
        ("join", join, Pace.COMMAND),
        ("leave", leave, Pace.COMMAND),
        ("left", confirm_old, Pace.MENU),
        ("back", come_back, Pace.MENU),
        ("start", start, Pace.MENU),
        ("table", open_table, Pace.COMMAND),
        ("page", turn_page, Pace.MENU),
        ("manage", open_panel, Pace.COMMAND),
        ("names", turn_panel, Pace.MENU),
        ("remove", ask_to_remove, Pace.MENU),
        ("removed", confirm_old, Pace.MENU),
        ("cancel", ask_to_cancel, Pace.MENU),
        ("cancelled", confirm_old, Pace.MENU),
        ("keep", keep, Pace.MENU),
    ):
        routes.press(TournamentPress, handler, pace, F.action == action)


async def tournament_command(
    _: object, command: CommandObject, context: Context, tournaments: Tournaments, store: Store
) -> None:
    t, venue = context.t, context.venue
    if venue is None:
        has_past = bool(await store.of(TournamentRecords).count_finished(context.owner))
        context.say(menus.own(t, await tournaments.own(context.user.id), has_past))
        return
    tournament = await tournaments.live_at(venue)
    if tournament is None:
        system, terms = tournament_from(command.args or "", context.local.terms)
        tournament, is_new = await tournaments.open(venue, context.player, system, terms)
        if is_new:
            return
    await tournaments.redraw(tournament.id)
    if tournament.stage is Stage.SIGN_UP:
        context.say(sign_up.already_open(t, tournament))
        return
    table = tours.standings(t, tournament)
    reason = t("A tournament is already on here. A chat has one at a time.") if command.args else None
    context.say(Screen(paragraphs(reason, table.text), table.keyboard))


async def join(_: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments) -> None:
    tournament = await _pressed(context, tournaments, callback_data.tournament)
    if context.club is None:
        raise Refused(Why.OLD_BUTTON)
    await tournaments.join(tournament, context.player)
    context.answer(url=context.t.deep_link(f"t_{tournament.id}"))


async def arrive(_: object, argument: str, context: Context, tournaments: Tournaments) -> None:
    """The deep link of «Участвовать», which proves that the bot can write to the player."""
    tournament, t = await tournaments.confirm(argument, context.user.id), context.t
    entries.check_live(tournament)
    if context.user.id in tournament.removed:
        raise Refused(TournamentWhy.REMOVED_FROM_TOURNAMENT)
    if tournament.seed_of(context.user.id) is None:
        raise Refused(
            TournamentWhy.NOT_IN_TOURNAMENT
            if tournament.stage is Stage.SIGN_UP
            else TournamentWhy.TOURNAMENT_STARTED
        )
    if tournament.stage is Stage.SIGN_UP:
        context.say_once(sign_up.welcome(t, tournament))
    else:
        context.say_once(tours.standings(t, tournament, in_private=True))


async def leave(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    tournament, user_id = await _pressed(context, tournaments, callback_data.tournament), context.user.id
    entries.check_live(tournament)
    if tournament.stage is Stage.SIGN_UP:
        await tournaments.change(tournament.id, lambda stored: entries.unlist(stored, user_id))
        t = context.own_locale
        context.answer(t("You have left the tournament."))
        return
    seed = tournament.seed_of(user_id)
    if seed is None or not tournament.can_withdraw(seed):
        raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
    context.say_once(menus.confirm_leaving(context.t, tournament, seed, user_id))
    context.answer()


async def come_back(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    tournament, user_id = await _pressed(context, tournaments, callback_data.tournament), context.user.id
    await tournaments.change(tournament.id, lambda stored: entries.come_back(stored, user_id))
    t = context.own_locale
    back = t("You are back in the tournament, from the next tour on.")
    if context.in_private:
        context.show(Screen(lines(f"🏟 {back}", sign_up.chat(t, tournament))))
    context.answer(back)


async def start(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    await tournaments.start(await _managed(context, tournaments, store, callback_data.tournament))
    context.answer()


async def change_terms(
    _: object, callback_data: TournamentTermsPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    def decide(stored: Tournament) -> Tournament:
        try:
            system, terms = sign_up.edited(stored, callback_data.rule, callback_data.value)
        except OutOfRange:
            raise
        except ValueError:
            raise Refused(Why.OLD_BUTTON) from None
        return entries.amend(stored, system, terms, callback_data.page)

    await tournaments.change((await _managed(context, tournaments, store, callback_data.subject)).id, decide)
    context.answer()


async def open_table(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    tournament, t = await _pressed(context, tournaments, callback_data.tournament), context.t
    if tournament.stage is Stage.SIGN_UP:
        context.say_once(sign_up.in_private(t, tournament))
    else:
        context.say_once(tours.standings(t, tournament, in_private=context.in_private))
    context.answer()


async def turn_page(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments
) -> None:
    tournament = await _pressed(context, tournaments, callback_data.tournament)
    context.show(tours.standings(context.t, tournament, callback_data.value, in_private=context.in_private))
    context.answer()


async def list_finished(_: object, callback_data: TournamentsPress, context: Context, store: Store) -> None:
    size, total = menus.PAGE, await store.of(TournamentRecords).count_finished(context.owner)
    if context.chat is None or not total:
        raise Refused(Why.OLD_BUTTON)
    page = min(callback_data.page, (total - 1) // size)
    finished = await store.of(TournamentRecords).finished(context.owner, size, page * size)
    context.show(menus.past(context.t, finished, page, total, in_group=context.in_group))
    context.answer()


async def open_panel(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    tournament = await _managed(context, tournaments, store, callback_data.tournament)
    context.say_once(menus.panel(context.t, tournament, context.user.id, 0))
    context.answer()


async def turn_panel(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    tournament = await _managed(context, tournaments, store, callback_data.tournament)
    context.show(menus.panel(context.t, tournament, context.user.id, callback_data.value))
    context.answer()


async def ask_to_remove(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    tournament = await _managed(context, tournaments, store, callback_data.tournament)
    seed = tournament.seed_of(callback_data.value)
    if seed is None or not tournament.can_withdraw(seed):
        raise Refused(Why.OLD_BUTTON)
    is_own = callback_data.value == context.user.id
    question = menus.confirm_leaving if is_own else menus.confirm_removal
    context.show(question(context.t, tournament, seed, context.user.id))
    context.answer()


async def ask_to_cancel(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    tournament = await _managed(context, tournaments, store, callback_data.tournament)
    context.show(menus.confirm_cancelling(context.t, tournament, context.user.id))
    context.answer()


async def confirm(
    _: object, callback_data: TournamentYesPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    """The question turns into its answer. If it were deleted, a second tap would hit the message above."""
    match callback_data.action:
        case "left":
            context.must_be(callback_data.value)
            await _withdraw(context, tournaments, callback_data)
        case "removed":
            await _managed(context, tournaments, store, callback_data.tournament)
            await _withdraw(context, tournaments, callback_data)
        case "cancelled":
            await _managed(context, tournaments, store, callback_data.tournament)
            await _cancel(context, tournaments, store, callback_data)
        case _:
            raise Refused(Why.OLD_BUTTON)
    context.answer()


async def confirm_old(
    _: object, callback_data: TournamentPress, context: Context, tournaments: Tournaments, store: Store
) -> None:
    """A «Да» that names no tour. After the start, only that of leaving is sure to have warned of a loss."""
    tournament = await _pressed(context, tournaments, callback_data.tournament)
    if tournament.stage is Stage.SIGN_UP or callback_data.action == "left":
        yes = TournamentYesPress(**callback_data.model_dump(), tour=tournament.tour_number)
        await confirm(_, yes, context, tournaments, store)
    else:
        ask_again = ask_to_remove if callback_data.action == "removed" else ask_to_cancel
        await ask_again(_, callback_data, context, tournaments, store)


async def keep(_: object, callback_data: TournamentPress, context: Context) -> None:
    """«Нет». As with «Да», the question turns into its answer."""
    context.must_be(callback_data.value)
    t = context.t
    context.show(Screen(t("Nothing changes in the tournament.")))
    context.answer()


async def _cancel(
    context: Context, tournaments: Tournaments, store: Store, press: TournamentYesPress
) -> None:
    def decide(stored: Tournament) -> Tournament:
        if stored.is_live:
            entries.check_same_tour(stored, press.tour)
        return entries.cancel(stored)

    tournament, t = await tournaments.change(press.tournament, decide), context.t
    player = await store.of(Roster).preview(tournament.venue.club, context.player)
    context.show(Screen(t("{name} cancels the tournament.", name=names.shown(t, [player])[0])))


async def _withdraw(context: Context, tournaments: Tournaments, press: TournamentYesPress) -> None:
    # To remove oneself is to resign, or an organiser could make any loss unrated.
    why = Exit.LEFT if press.value == context.user.id else Exit.REMOVED

    def decide(stored: Tournament) -> Tournament:
        after = entries.withdraw(stored, press.value, why)
        if after is not stored:
            entries.check_same_tour(stored, press.tour)
        return after

    tournament, t = await _pressed(context, tournaments, press.tournament), context.t
    await tournaments.change(tournament.id, decide)
    if (seed := tournament.seed_of(press.value)) is not None:
        name = names.shown(t, tournament.players)[seed]
        context.show(Screen(t("{name} is no longer in the tournament.", name=name)))


async def _pressed(context: Context, tournaments: Tournaments, tournament_id: str) -> Tournament:
    """A tournament is for its own group, and in private for those whom it names."""
    tournament = await tournaments.get(tournament_id)
    if context.club and context.club.id != tournament.venue.club:
        raise Refused(Why.OLD_BUTTON)
    if not context.club and context.user.id not in tournament.user_ids:
        raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
    return tournament


async def _managed(
    context: Context, tournaments: Tournaments, store: Store, tournament_id: str
) -> Tournament:
    """A live tournament, if this person may run it. An admin's rights are asked for at each press."""
    tournament = await _pressed(context, tournaments, tournament_id)
    entries.check_live(tournament)
    if tournament.organiser.id != context.user.id:
        club = context.club or await store.of(People).club(tournament.venue.club)
        if not await context.sender.api.is_admin(club.chat, context.user.id):
            raise Refused(TournamentWhy.NOT_THE_ORGANISER)
    return tournament


async def add_to_top(t: Locale, club_id: int, tournaments: Tournaments) -> str | None:
    return menus.champions(t, await tournaments.champions(club_id, CHAMPIONS))


async def add_to_history(t: Locale, owner: str, page: Screen, store: Store) -> Screen:
    return menus.in_history(t, page, await store.of(TournamentRecords).finished(owner, 1))
