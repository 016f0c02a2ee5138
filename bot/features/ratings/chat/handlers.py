"""/stats, /top and /history. A group is shown only its own matches."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from aiogram.types import Message

from bot.ai.accuracy import Kind
from bot.features.coach.chat import analysis
from bot.features.coach.words.analysis import BLOCK, commonest_kind
from bot.features.match.chat.screens import scores
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.matches import Matches
from bot.features.people.chat import names
from bot.features.people.chat.context import Context, real_reply
from bot.features.people.rules.players import Prefs
from bot.features.ratings.chat import standings
from bot.features.ratings.chat.history import PAGE, HistoryPress, SheetPress, history
from bot.features.ratings.service.statistics import Statistics
from bot.locale import Locale
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


@dataclass
class ScreenAdditions:
    """What higher features add to these screens."""

    above_top: list[Callable[[Locale, int, int], Awaitable[str | None]]] = field(default_factory=list)
    """Each is given a club's id and the reader's, and gives a paragraph to go above the ratings."""
    to_top: list[Callable[[Locale, int], Awaitable[str | None]]] = field(default_factory=list)
    """Each gives a paragraph for a club."""
    to_history: list[Callable[[Locale, str, Screen], Awaitable[Screen]]] = field(default_factory=list)
    """Each is given an owner's first page."""
    to_stats: list[Callable[[Locale, int, Screen, Kind | None], Awaitable[Screen]]] = field(
        default_factory=list
    )
    """Each is given a player's id, their own figures, and the commonest mistake that those name."""


def register(routes: Routes) -> None:
    routes.command("stats статистика", stats)
    routes.command("top рейтинг топ", top)
    routes.command("history история", show_history)
    routes.press(HistoryPress, turn_page, Pace.MENU)
    routes.press(SheetPress, open_sheet, Pace.COMMAND)


async def stats(
    message: Message, context: Context, statistics: Statistics, additions: ScreenAdditions
) -> None:
    if context.club is None:
        people, computer, levels, forms = await statistics.personal(context.user.id)
        screen = standings.personal(context.t, people, computer, levels, forms)
        for add in additions.to_stats:
            screen = await add(context.t, context.user.id, screen, commonest_kind(forms[-BLOCK:]))
        context.say(screen)
        return
    players, reply = [context.player], real_reply(message)
    friend = reply.from_user if reply and not reply.sender_chat else None
    if friend and not friend.is_bot and friend.id != context.user.id:
        players.append(names.player_of(friend, Prefs()))
    context.say(standings.in_club(context.t, *await statistics.in_club(context.club.id, players)))


async def top(_: object, context: Context, statistics: Statistics, additions: ScreenAdditions) -> None:
    if context.club is None:
        context.say(standings.own_ratings(context.t, await statistics.own_ratings(context.user.id)))
        return
    best = await statistics.top(context.club.id, context.user.id)
    above = [await add(context.t, context.club.id, context.user.id) for add in additions.above_top]
    added = [await add(context.t, context.club.id) for add in additions.to_top]
    context.say(standings.top(context.t, best, above, *added))


async def show_history(_: object, context: Context, matches: Matches, additions: ScreenAdditions) -> None:
    context.say(await _page(context, matches, additions, 0))


async def turn_page(
    _: object, callback_data: HistoryPress, context: Context, matches: Matches, additions: ScreenAdditions
) -> None:
    if context.chat is None:
        raise Refused(Why.OLD_BUTTON)
    context.show(await _page(context, matches, additions, callback_data.page))


async def open_sheet(_: object, callback_data: SheetPress, context: Context, matches: Matches) -> None:
    match = await matches.view(callback_data.match)
    if not (match.club == context.club.id if context.club else match.seat_of(context.user.id) is not None):
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    if not match.is_finished:
        raise Refused(MatchWhy.NOT_OVER_YET)
    match = await matches.labelled_view(match.id, context.club_id)
    *first, last = scores.full_sheet(context.t, match)
    context.say(*first, analysis.with_button(context.t, last, match) if context.in_private else last)


async def _page(context: Context, matches: Matches, additions: ScreenAdditions, page: int) -> Screen:
    total = await matches.history_length(context.owner)
    page = min(page, max(total - 1, 0) // PAGE)
    found = await matches.history(context.owner, context.club_id, PAGE, page * PAGE)
    screen = history(context.t, found, page, total, in_group=context.in_group)
    for add in [] if page else additions.to_history:
        screen = await add(context.t, context.owner, screen)
    return screen
