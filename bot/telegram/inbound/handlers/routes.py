"""A short way to say which handler takes which command or button."""

from aiogram import Router
from aiogram.dispatcher.event.handler import CallbackType
from aiogram.filters import Command
from aiogram.filters.callback_data import CallbackData
from aiogram.types import Message

from bot.telegram.inbound.middleware import MOVE, PACE, Pace


class Routes:
    def __init__(self, router: Router) -> None:
        self.router = router

    def command(self, name: str, handler: CallbackType) -> None:
        command = Command(name, ignore_case=True)
        self.router.message.register(handler, command, _is_meant, flags={PACE: Pace.COMMAND})

    def press(self, data: type[CallbackData], handler: CallbackType, pace: Pace | None = None) -> None:
        self.router.callback_query.register(handler, data.filter(), flags={PACE: pace})

    def move(self, data: type[CallbackData], handler: CallbackType) -> None:
        self.router.callback_query.register(handler, data.filter(), flags={MOVE: True})


# Filters are coroutines, because aiogram runs a plain function in a thread.
async def _is_meant(message: Message) -> bool:
    """A forwarded command is a quotation."""
    return message.from_user is not None and (
        message.forward_origin is None or bool(message.is_automatic_forward)
    )
