"""/score, /stats, /top and /history. A group is shown only its own matches."""

from aiogram.types import Message

from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.store import keys
from bot.store.record import Prefs
from bot.store.standings import AGAINST_COMPUTER, AGAINST_PEOPLE, Standing, row_of
from bot.store.store import Store
from bot.telegram import names
from bot.telegram.handlers.challenges import real_reply
from bot.telegram.handlers.play import own_matches
from bot.telegram.handlers.routes import Routes
from bot.telegram.presses import HistoryPress, SheetPress
from bot.telegram.reception import Pace
from bot.telegram.screen import Screen
from bot.telegram.screens import scores, standings
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.command("score", score)
    routes.command("stats", stats)
    routes.command("top", top)
    routes.command("history", history)
    routes.press(HistoryPress, turn_page, Pace.MENU)
    routes.press(SheetPress, open_sheet, Pace.COMMAND)


async def score(_: object, visit: Visit, matches: Matches) -> None:
    if own := await own_matches(visit, matches):
        visit.say(scores.running(visit.t, own, by_round=True, with_chats=visit.in_private))
    elif others := await matches.running(visit.owner):
        visit.say(scores.running(visit.t, others, by_round=len(others) == 1))
    else:
        visit.say(
            scores.last_result(visit.t, await matches.latest_result(visit.owner), in_group=visit.in_group)
        )


async def stats(message: Message, visit: Visit, store: Store) -> None:
    if visit.club is None:
        visit.say(
            standings.personal(
                visit.t, *await store.standings.read(visit.owner, [AGAINST_PEOPLE, AGAINST_COMPUTER])
            )
        )
        return
    players, rows = [visit.player], [row_of(visit.user.id)]
    reply = real_reply(message)
    if (
        reply
        and not reply.sender_chat
        and (friend := reply.from_user)
        and not friend.is_bot
        and friend.id != visit.user.id
    ):
        players.append(names.player_of(friend, Prefs()))
        rows.append(row_of(visit.user.id, friend.id))
    own, *duel = await store.standings.read(visit.owner, rows)
    place = await store.standings.place(visit.club.id, visit.user.id)
    visit.say(standings.in_club(visit.t, players, own, place, duel[0] if duel else None))


async def top(_: object, visit: Visit, store: Store) -> None:
    async def placed(club_id: int) -> tuple[int, Standing] | None:
        place = await store.standings.place(club_id, visit.user.id)
        [row] = await store.standings.read(keys.club(club_id), [row_of(visit.user.id)])
        return (place, row) if place else None

    if visit.club:
        rows = await store.standings.top(visit.club.id, standings.TOP)
        visit.say(standings.top(visit.t, rows, await placed(visit.club.id)))
    else:
        clubs = list((await store.standings.clubs_of(visit.user.id)).items())[: standings.TOP]
        visit.say(
            standings.own_ratings(
                visit.t, [(title, *own) for club, title in clubs if (own := await placed(club))]
            )
        )


async def history(_: object, visit: Visit, store: Store) -> None:
    visit.say(await _page(visit, store, 0))


async def turn_page(_: object, callback_data: HistoryPress, visit: Visit, store: Store) -> None:
    if visit.chat is None:
        raise Refused(Why.OLD_BUTTON)
    visit.show(await _page(visit, store, callback_data.page))
    visit.answer()


async def open_sheet(_: object, callback_data: SheetPress, visit: Visit, matches: Matches) -> None:
    record = await matches.get(callback_data.match)
    if not (record.club == visit.club.id if visit.club else record.seat_of(visit.user.id) is not None):
        raise Refused(Why.NOT_YOUR_MATCH)
    if not record.is_finished:
        raise Refused(Why.NOT_OVER_YET)  # the sheet shows the seed
    visit.say(*scores.full_sheet(visit.t, record))
    visit.answer()


async def _page(visit: Visit, store: Store, page: int) -> Screen:
    total = await store.lists.history_length(visit.owner)
    page = min(page, max(total - 1, 0) // scores.PAGE)
    records = await store.records.readable(
        await store.lists.history(visit.owner, scores.PAGE, page * scores.PAGE)
    )
    return scores.history(visit.t, records, page, total, in_group=visit.in_group)
