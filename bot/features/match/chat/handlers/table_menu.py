"""The table's «Ещё»: reactions, the look of the hand, and ways to end the match."""

from functools import partial

from bot.features.match.chat.handlers.play import once
from bot.features.match.chat.presses import AboutPress, TablePress
from bot.features.match.chat.screens import questions, reveal
from bot.features.match.rules import turns
from bot.features.match.service.matches import Matches
from bot.features.match.service.table_actions import TableActions
from bot.features.people.chat.context import Context
from bot.telegram.inbound.routes import Pace, Routes


def register(routes: Routes) -> None:
    routes.press(TablePress, aside, Pace.MENU)
    routes.press(AboutPress, explain)


async def aside(
    _: object, callback_data: TablePress, context: Context, actions: TableActions, matches: Matches
) -> None:
    t, match_id, user_id, toast = context.t, callback_data.match, context.user.id, ""
    match callback_data.action:
        case "open" | "close":
            await actions.show_menu(match_id, user_id, callback_data.action == "open")
        case "react":
            await actions.react(match_id, user_id, callback_data.value)
            toast = t("Your opponent sees it on their table.")
        case "truce":
            await once(actions.propose_truce, match_id, context, matches)
        case "agree" | "decline":
            await once(
                partial(actions.answer_truce, agrees=callback_data.action == "agree"),
                match_id,
                context,
                matches,
            )
        case "resign":
            match = await matches.view(match_id)
            turns.playing_seat(match, user_id)
            context.say(questions.resign(t, match, user_id))
        case "notice":
            toast = t("Confirm the discard with the top button, or choose another card.")
    context.answer(toast)


async def explain(_: object, context: Context) -> None:
    context.answer(reveal.about_the_key(context.own_locale), alert=True)
