"""/score. A group is shown only its own matches."""

from bot.features.match.chat.handlers.play import own_matches
from bot.features.match.chat.screens import scores
from bot.features.match.rules.view import MatchView
from bot.features.match.service.labels import as_called_today
from bot.features.match.service.matches import Matches, finished_views
from bot.features.people.chat.context import Context
from bot.features.people.store.roster import Roster
from bot.storage.store import Store
from bot.telegram.inbound.routes import Routes


def register(routes: Routes) -> None:
    routes.command("score счёт счет очки", score)


async def score(_: object, context: Context, matches: Matches, store: Store) -> None:
    if own := await own_matches(context, matches):
        context.say(scores.running(context.t, own, by_round=True, with_chats=context.in_private))
    elif others := await matches.running_views(context.owner):
        context.say(scores.running(context.t, others, by_round=len(others) == 1))
    else:
        latest = await with_labels(context, store, await finished_views(store, context.owner, 1))
        context.say(scores.last_result(context.t, latest[0] if latest else None, in_group=context.in_group))


async def with_labels(context: Context, store: Store, matches: list[MatchView]) -> list[MatchView]:
    return await as_called_today(store.of(Roster), context.club.id, matches) if context.club else matches
