"""The deep links that lead to a match."""

from bot.features.match.chat.handlers.challenges import invitation
from bot.features.match.chat.screens import opening, scores
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.matches import Matches
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import Greeting
from bot.refusals import Refused
from bot.telegram.inbound.routes import Routes
from bot.telegram.screen import Screen


def register(routes: Routes) -> None:
    routes.link("m_", open_match)
    routes.link("a_", arrive_at_table)
    routes.link("i_", show_terms)
    routes.link("j_", open_invitation)


async def open_match(
    _: object, argument: str, context: Context, matches: Matches, greeting: Greeting
) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer or match.seat is None:
        # A bystander's «Мои карты» may be their first word with the bot.
        context.say(Screen(context.explain(Refused(MatchWhy.NOT_YOUR_MATCH))), greeting(context.t))
    elif match.ending:
        context.say(*scores.full_sheet(context.t, match))
    else:
        await matches.resend_table(match.id, context.user.id)


async def arrive_at_table(
    _: object, argument: str, context: Context, matches: Matches, chat_states: PrivateChatStates
) -> None:
    """The link that answers «Принять». The /start that it sends must not lie over the table."""
    if (await matches.view(argument, context.user.id)).seat is None:
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    if (await chat_states.read(context.user.id)).table == argument:
        context.withdraw()


async def show_terms(_: object, argument: str, context: Context, matches: Matches) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer:
        raise Refused(MatchWhy.GONE)
    context.say(Screen(opening.heading(context.t, match, private=match.seat is not None)))


async def open_invitation(
    message: object, argument: str, context: Context, matches: Matches, greeting: Greeting
) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer is None and match.seat is not None:
        await open_match(message, argument, context, matches, greeting)
    else:
        context.say(await invitation(context, matches, argument))
