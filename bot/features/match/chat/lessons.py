"""Sending a message whose buttons look like a table's, such as a lesson or a puzzle, or that follows one."""

import asyncio
from functools import partial

from aiogram.types import CallbackQuery

from bot.features.match.chat.delivery import private_chat
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.telegram.screen import Screen


def send(context: Context, screen: Screen, matches: Matches | None = None) -> None:
    """Send a message once, and after a press so late that a second tap can't land on its buttons.

    If `matches` is given, their tables keep from coming under a finger that is on this message.
    """
    sender, chat = context.sender, context.user.id

    async def deliver() -> None:
        message = await sender.send(chat, screen, sound=False)
        if matches:
            await matches.note_lesson(chat, message)

    if not isinstance(context.event, CallbackQuery):
        context.replies.put(deliver)
    elif not sender.is_second_tap(screen, chat):
        context.replies.put(partial(asyncio.sleep, private_chat.SECOND_TAP_SECONDS), deliver)
