"""An onlooker's link, which comes to the private chat when the bot has no Main Mini App."""

from bot.features.match.chat.screens import watching
from bot.features.match.service.onlookers import Onlookers, WrongTicket
from bot.features.people.chat.context import Context
from bot.telegram.inbound.routes import Routes
from bot.telegram.screen import Screen


def register(routes: Routes) -> None:
    routes.link(watching.LINK, offer_table)


async def offer_table(_: object, argument: str, context: Context, onlookers: Onlookers) -> None:
    t = context.t
    try:
        context.say(watching.door(t, (await onlookers.scene(argument)).match))
    except WrongTicket:
        context.say(Screen(t("This link leads to no match. Press “Watch” in the group again.")))
