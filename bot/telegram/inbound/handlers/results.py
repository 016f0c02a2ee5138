"""/score, /stats, /top and /history. A group is shown only its own matches."""

from dataclasses import replace

from aiogram.types import Message

from bot.ai import LEVELS
from bot.match.players import Prefs
from bot.match.refusals import Refused, Why
from bot.match.view import MatchView
from bot.service.labels import as_called_today
from bot.service.matches import Matches, finished_views
from bot.service.tournaments import Tournaments
from bot.store.standings import AGAINST_COMPUTER, AGAINST_PEOPLE, Standing, level_row, month_of, row_of
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.play import own_matches
from bot.telegram.inbound.handlers.play_command import real_reply
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.ui import analysis, names, scores, standings, tournament_menus
from bot.telegram.ui.presses import HistoryPress, SheetPress
from bot.telegram.ui.screen import Screen


def register(routes: Routes) -> None:
    routes.command("score", score)
    routes.command("stats", stats)
    routes.command("top", top)
    routes.command("history", history)
    routes.press(HistoryPress, turn_page, Pace.MENU)
    routes.press(SheetPress, open_sheet, Pace.COMMAND)


async def score(_: object, context: Context, matches: Matches, store: Store) -> None:
    if own := await own_matches(context, matches):
        context.say(scores.running(context.t, own, by_round=True, with_chats=context.in_private))
    elif others := await matches.running_views(context.owner):
        context.say(scores.running(context.t, others, by_round=len(others) == 1))
    else:
        latest = await _labelled(context, store, await finished_views(store, context.owner, 1))
        context.say(scores.last_result(context.t, latest[0] if latest else None, in_group=context.in_group))


async def stats(message: Message, context: Context, store: Store) -> None:
    if context.club is None:
        people, computer, *levels = await store.standings.read(
            context.owner, [AGAINST_PEOPLE, AGAINST_COMPUTER, *map(level_row, LEVELS)]
        )
        totals = standings.personal(context.t, people, computer, dict(zip(LEVELS, levels, strict=True)))
        context.say(analysis.with_form(context.t, totals, await store.forms.of(context.user.id)))
        return
    players, rows = [context.player], [row_of(context.user.id)]
    reply = real_reply(message)
    if (
        reply
        and not reply.sender_chat
        and (friend := reply.from_user)
        and not friend.is_bot
        and friend.id != context.user.id
    ):
        players.append(names.player_of(friend, Prefs()))
        rows.append(row_of(context.user.id, friend.id))
    players = [await store.roster.preview(context.club.id, player) for player in players]
    own, *duel = await store.standings.read(context.owner, rows)
    place = await store.standings.place(context.club.id, context.user.id)
    context.say(standings.in_club(context.t, players, own, place, duel[0] if duel else None))


async def top(_: object, context: Context, store: Store, tournaments: Tournaments | None = None) -> None:
    if context.club is None:
        context.say(await _own_ratings(context, store))
        return
    club_id = context.club.id
    rows = await store.standings.top(club_id, standings.TOP)
    own = await _placed(store, club_id, context.user.id)
    month = await _this_month(context, store, club_id, own[1] if own else Standing())
    champions = await tournaments.champions(club_id, standings.CHAMPIONS) if tournaments else []
    everyone = [*rows, *(row for _, row in ([own, *month] if own else month))]
    stored = [*(champion.player for champion in champions), *(row.player for row in everyone)]
    today = dict(zip(stored, await store.roster.recall(club_id, stored), strict=True))

    def labelled(row: Standing) -> Standing:
        player = today[row.player]
        return replace(row, name=player.name, aka=player.aka, tag=player.tag)

    screen = standings.top(
        context.t,
        list(map(labelled, rows)),
        (own[0], labelled(own[1])) if own else None,
        [(place, labelled(row)) for place, row in month],
        [replace(champion, player=today[champion.player]) for champion in champions],
    )
    context.say(screen)


async def _placed(store: Store, club_id: int, user_id: int) -> standings.Placed | None:
    place = await store.standings.place(club_id, user_id)
    [row] = await store.standings.of_players(club_id, [user_id])
    return (place, row) if place else None


async def _this_month(context: Context, store: Store, club_id: int, own: Standing) -> list[standings.Placed]:
    """The month's best, and then the caller if they have played in it."""
    number = month_of(store.clock.wall(), context.t.zone)
    rows = await store.standings.top_of_month(club_id, number, standings.TOP_OF_MONTH)
    results = [row.month for row in rows]
    placed = [(results.index(row.month) + 1, row) for row in rows]
    if own.month and own.month.number == number and own not in rows:
        placed.append((await store.standings.place_in_month(club_id, own.month), own))
    return placed


async def _own_ratings(context: Context, store: Store) -> Screen:
    clubs = []
    for club_id, title in list((await store.standings.clubs_of(context.user.id)).items())[: standings.TOP]:
        if own := await _placed(store, club_id, context.user.id):
            clubs.append((title, *own))
    return standings.own_ratings(context.t, clubs)


async def history(_: object, context: Context, store: Store) -> None:
    context.say(await _page(context, store, 0))


async def turn_page(_: object, callback_data: HistoryPress, context: Context, store: Store) -> None:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    context.show(await _page(context, store, callback_data.page))
    context.answer()


async def open_sheet(
    _: object, callback_data: SheetPress, context: Context, matches: Matches, store: Store
) -> None:
    match = await matches.view(callback_data.match)
    if not (match.club == context.club.id if context.club else match.seat_of(context.user.id) is not None):
        raise Refused(Why.NOT_YOUR_MATCH)
    if not match.is_finished:
        raise Refused(Why.NOT_OVER_YET)
    [match] = await _labelled(context, store, [match])
    *first, last = scores.full_sheet(context.t, match)
    context.say(*first, analysis.with_button(context.t, last, match) if context.in_private else last)
    context.answer()


async def _labelled(context: Context, store: Store, matches: list[MatchView]) -> list[MatchView]:
    return await as_called_today(store.roster, context.club.id, matches) if context.club else matches


async def _page(context: Context, store: Store, page: int) -> Screen:
    total = await store.lists.history_length(context.owner)
    page = min(page, max(total - 1, 0) // scores.PAGE)
    found = await finished_views(store, context.owner, scores.PAGE, page * scores.PAGE)
    screen = scores.history(
        context.t, await _labelled(context, store, found), page, total, in_group=context.in_group
    )
    latest = [] if page else await store.tournaments.finished(context.owner, 1)
    return tournament_menus.in_history(context.t, screen, latest)
