"""/score, /stats, /top and /history. A group is shown only its own matches."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from aiogram.types import Message

from bot.ai import LEVELS
from bot.features.coach.chat import analysis
from bot.features.coach.store import Forms
from bot.features.match.chat.handlers.score import with_labels
from bot.features.match.chat.screens import scores
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.matches import Matches, finished_views
from bot.features.match.store.lists import Lists
from bot.features.people.chat import names
from bot.features.people.chat.context import Context, real_reply
from bot.features.people.rules.players import Prefs
from bot.features.people.store.roster import Roster
from bot.features.ratings.chat import history as ratings_history
from bot.features.ratings.chat import standings
from bot.features.ratings.chat.history import HistoryPress, SheetPress
from bot.features.ratings.rules.standings import (
    AGAINST_COMPUTER,
    AGAINST_PEOPLE,
    Standing,
    level_row,
    month_of,
    row_of,
)
from bot.features.ratings.store import Standings
from bot.locale import Locale
from bot.refusals import Refused, Why
from bot.storage.store import Store
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


@dataclass
class Additions:
    """What higher features add to these screens."""

    to_top: list[Callable[[Locale, int], Awaitable[str | None]]] = field(default_factory=list)
    """Each gives a paragraph for a club."""
    to_history: list[Callable[[Locale, str, Screen], Awaitable[Screen]]] = field(default_factory=list)
    """Each is given an owner's first page."""


def register(routes: Routes) -> None:
    routes.command("stats статистика", stats)
    routes.command("top рейтинг топ", top)
    routes.command("history история", history)
    routes.press(HistoryPress, turn_page, Pace.MENU)
    routes.press(SheetPress, open_sheet, Pace.COMMAND)


async def stats(message: Message, context: Context, store: Store) -> None:
    if context.club is None:
        people, computer, *levels = await store.of(Standings).read(
            context.owner, [AGAINST_PEOPLE, AGAINST_COMPUTER, *map(level_row, LEVELS)]
        )
        totals = standings.personal(context.t, people, computer, dict(zip(LEVELS, levels, strict=True)))
        context.say(analysis.with_form(context.t, totals, await store.of(Forms).of(context.user.id)))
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
    players = [await store.of(Roster).preview(context.club.id, player) for player in players]
    own, *duel = await store.of(Standings).read(context.owner, rows)
    place = await store.of(Standings).place(context.club.id, context.user.id)
    context.say(standings.in_club(context.t, players, own, place, duel[0] if duel else None))


async def top(_: object, context: Context, store: Store, additions: Additions) -> None:
    if context.club is None:
        context.say(await _own_ratings(context, store))
        return
    club_id = context.club.id
    rows = await store.of(Standings).top(club_id, standings.TOP)
    own = await _placed(store, club_id, context.user.id)
    month = await _this_month(context, store, club_id, own[1] if own else Standing())
    everyone = [*rows, *(row for _, row in ([own, *month] if own else month))]
    stored = [row.player for row in everyone]
    today = dict(zip(stored, await store.of(Roster).recall(club_id, stored), strict=True))

    def labelled(row: Standing) -> Standing:
        player = today[row.player]
        return replace(row, name=player.name, aka=player.aka, tag=player.tag)

    screen = standings.top(
        context.t,
        list(map(labelled, rows)),
        (own[0], labelled(own[1])) if own else None,
        [(place, labelled(row)) for place, row in month],
        [await add(context.t, club_id) for add in additions.to_top],
    )
    context.say(screen)


async def _placed(store: Store, club_id: int, user_id: int) -> standings.Placed | None:
    place = await store.of(Standings).place(club_id, user_id)
    [row] = await store.of(Standings).of_players(club_id, [user_id])
    return (place, row) if place else None


async def _this_month(context: Context, store: Store, club_id: int, own: Standing) -> list[standings.Placed]:
    """The month's best, and then the caller if they have played in it."""
    number = month_of(store.clock.wall(), context.t.zone)
    rows = await store.of(Standings).top_of_month(club_id, number, standings.TOP_OF_MONTH)
    results = [row.month for row in rows]
    placed = [(results.index(row.month) + 1, row) for row in rows]
    if own.month and own.month.number == number and own not in rows:
        placed.append((await store.of(Standings).place_in_month(club_id, own.month), own))
    return placed


async def _own_ratings(context: Context, store: Store) -> Screen:
    clubs = []
    for club_id, title in list((await store.of(Standings).clubs_of(context.user.id)).items())[
        : standings.TOP
    ]:
        if own := await _placed(store, club_id, context.user.id):
            clubs.append((title, *own))
    return standings.own_ratings(context.t, clubs)


async def history(_: object, context: Context, store: Store, additions: Additions) -> None:
    context.say(await _page(context, store, additions, 0))


async def turn_page(
    _: object, callback_data: HistoryPress, context: Context, store: Store, additions: Additions
) -> None:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    context.show(await _page(context, store, additions, callback_data.page))
    context.answer()


async def open_sheet(
    _: object, callback_data: SheetPress, context: Context, matches: Matches, store: Store
) -> None:
    match = await matches.view(callback_data.match)
    if not (match.club == context.club.id if context.club else match.seat_of(context.user.id) is not None):
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    if not match.is_finished:
        raise Refused(MatchWhy.NOT_OVER_YET)
    [match] = await with_labels(context, store, [match])
    *first, last = scores.full_sheet(context.t, match)
    context.say(*first, analysis.with_button(context.t, last, match) if context.in_private else last)
    context.answer()


async def _page(context: Context, store: Store, additions: Additions, page: int) -> Screen:
    total = await store.of(Lists).history_length(context.owner)
    page = min(page, max(total - 1, 0) // ratings_history.PAGE)
    found = await finished_views(store, context.owner, ratings_history.PAGE, page * ratings_history.PAGE)
    screen = ratings_history.history(
        context.t, await with_labels(context, store, found), page, total, in_group=context.in_group
    )
    for add in [] if page else additions.to_history:
        screen = await add(context.t, context.owner, screen)
    return screen
