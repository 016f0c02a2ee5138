"""The table's «Ещё»: reactions, the look of the hand, and ways to end the match."""

from dataclasses import replace
from functools import partial

from bot.match import turns
from bot.service.asides import Asides
from bot.service.matches import Matches
from bot.store import keys
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.play import once
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.ui import questions, reveal, settings
from bot.telegram.ui.presses import AboutPress, StylePress, TablePress


def register(routes: Routes) -> None:
    routes.press(TablePress, aside, Pace.MENU)
    routes.press(StylePress, restyle, Pace.MENU)
    routes.press(AboutPress, explain)


async def aside(
    _: object, callback_data: TablePress, context: Context, asides: Asides, matches: Matches
) -> None:
    t, match_id, user_id, toast = context.t, callback_data.match, context.user.id, ""
    match callback_data.action:
        case "open" | "close":
            await asides.show_menu(match_id, user_id, callback_data.action == "open")
        case "react":
            await asides.react(match_id, user_id, callback_data.value)
            toast = t("Your opponent sees it on their table.")
        case "truce":
            await once(asides.propose_truce, match_id, context, matches)
        case "agree" | "decline":
            await once(
                partial(asides.answer_truce, agrees=callback_data.action == "agree"),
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


async def restyle(
    _: object, callback_data: StylePress, context: Context, store: Store, matches: Matches
) -> None:
    prefs = settings.changed(context.profile.prefs, callback_data.name, callback_data.value)
    await store.people.save(keys.user(context.user.id), replace(context.profile, prefs=prefs))
    await matches.restyle(context.user.id, prefs)
    context.answer()


async def explain(_: object, context: Context) -> None:
    context.answer(reveal.about_the_key(context.own_locale), alert=True)
