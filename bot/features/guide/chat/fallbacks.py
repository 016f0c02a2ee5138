"""Whatever no other handler takes. These are registered last."""

from aiogram.types import Message

from bot.features.guide.chat.greeting import status_changed
from bot.features.people.chat.context import Context
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import DESPITE_BAN, PACE, Pace, Routes
from bot.telegram.screen import Screen


def register(routes: Routes) -> None:
    router = routes.router
    router.my_chat_member.register(status_changed, flags={DESPITE_BAN: True})
    routes.other_commands(unknown_command)
    router.message.register(not_understood, _is_private_talk, flags={PACE: Pace.COMMAND})
    router.message.register(ignore, _is_private)
    router.callback_query.register(unknown_button)


async def unknown_command(_: object, context: Context) -> None:
    t = context.t
    context.say(
        Screen(
            t(
                "I don't know that command. {play} starts a match, and {help} lists the rest.",
                play=t.command("play", in_group=context.in_group),
                help=t.command("help", in_group=context.in_group),
            )
        )
    )


async def not_understood(_: object, context: Context) -> None:
    t = context.t
    context.say(
        Screen(
            t(
                "I understand only buttons and commands. /play starts a match, /hand shows your cards, "
                "/help lists the rest."
            )
        )
    )


async def ignore(_: object) -> None:
    """A sticker or a photo gets no reply. It is taken so that the middleware sees it bury the table."""


async def unknown_button(_: object) -> None:
    raise Refused(Why.OLD_BUTTON)


async def _is_private(message: Message) -> bool:
    return message.chat.type == "private"


async def _is_private_talk(message: Message) -> bool:
    """Text for this bot: not an inline challenge posted here, and not a command for another bot."""
    text = message.text or ""
    for_another = text.startswith("/") and "@" in text.split()[0]
    return message.chat.type == "private" and bool(text) and message.via_bot is None and not for_another
