"""A short way to say which handler takes which command or button."""

import re
from collections.abc import Awaitable, Callable
from copy import copy
from enum import Enum
from inspect import signature
from typing import Any

from aiogram import Router
from aiogram.filters import CommandObject
from aiogram.filters.callback_data import CallbackData
from aiogram.types import Chat, Message, TelegramObject
from aiogram.utils.magic_filter import MagicFilter

from bot.telegram.api import Api

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]

Callback = Callable[..., Awaitable[object]]

_TYPED = re.compile(r"/(\w++)(?:@(\w++))?+(?![/@])[\s!?.,:;…)]*(.*)", re.DOTALL)


class Pace(Enum):
    """How many a player may send in a minute: to a group (which gets about 20 messages), and in private."""

    COMMAND = 8, 30
    """Also a press that posts a message."""
    MENU = 120, 120
    """A press that edits one. Edits that wait are merged, so this is more than a hand can do in earnest."""


PACE = "pace"
"""A handler's flag, holding a `Pace`."""
MOVE = "move"
"""A handler's flag. A move's number makes it safe to repeat, so it skips every read that it doesn't need."""
DESPITE_BAN = "despite_ban"
"""A handler's flag: it serves a banned person too. A move needs none, as a ban ends their play."""


def _typed(wanted: Callable[[CommandObject], object]) -> Callback:
    """A filter for commands. Telegram ends one at punctuation, as in `/play!`, and aiogram's at a space."""

    async def matches(message: Message, api: Api) -> dict[str, CommandObject] | None:
        typed = _TYPED.match(message.text or message.caption or "")
        if not typed or (typed[2] and typed[2].lower() != api.username.lower()):
            return None
        command = CommandObject(command=typed[1], mention=typed[2], args=typed[3] or None)
        return {"command": command} if wanted(command) else None

    return matches


def _named(*names: str) -> Callback:
    return _typed(lambda typed: typed.command.casefold() in names)


class Routes:
    def __init__(self, router: Router) -> None:
        self.router = router
        self._links: dict[str, Callback] = {}
        self._flags = {DESPITE_BAN: False}

    @property
    def despite_ban(self) -> "Routes":
        """For what a banned person may use too."""
        routes = copy(self)
        routes._flags = {DESPITE_BAN: True}
        return routes

    def command(self, names: str, handler: Callback) -> None:
        """Add a command. `names` are parted by spaces, and only Latin ones can be in Telegram's menu."""
        self._command(_named(*names.split()), handler)

    def link(self, name: str, handler: Callback) -> None:
        """A deep link that works in the private chat. After a name that ends in `_` comes its `argument`."""
        self._links[name] = handler

    async def follow_link(self, payload: str, message: Message, data: dict[str, Any]) -> bool:
        """Call a link's handler with those of `data` that it names. False if there is no such link."""
        name, separator, argument = payload.partition("_")
        if handler := self._links.get(name + separator):
            given = data | {"argument": argument}
            await handler(message, **{name: given[name] for name in [*signature(handler).parameters][1:]})
        return handler is not None

    def operator_command(self, name: str, handler: Callback) -> None:
        """Add a command for operators. For anyone else it falls through, as one that doesn't exist."""
        command = _named(name)
        self.router.message.register(handler, command, _is_meant, _is_operator, flags={DESPITE_BAN: True})

    def operator_press(self, data: type[CallbackData], handler: Callback) -> None:
        self.router.callback_query.register(handler, data.filter(), _is_operator, flags={DESPITE_BAN: True})

    def start_with(self, pattern: str, handler: Callback) -> None:
        """Take over each /start whose whole payload matches, in any chat."""
        link = _typed(lambda it: it.command == "start" and it.args and re.fullmatch(pattern, it.args))
        self._command(link, handler)

    def other_commands(self, handler: Callback) -> None:
        """Take the unknown commands that name this bot. A bare one may be meant for another."""
        self._command(_typed(lambda typed: typed.mention), handler)

    def press(
        self,
        data: type[CallbackData],
        handler: Callback,
        pace: Pace | None = None,
        when: MagicFilter | None = None,
    ) -> None:
        self.router.callback_query.register(handler, data.filter(when), flags={PACE: pace, **self._flags})

    def move(self, data: type[CallbackData], handler: Callback) -> None:
        self.router.callback_query.register(handler, data.filter(), flags={MOVE: True})

    def _command(self, command: Callback, handler: Callback) -> None:
        self.router.message.register(handler, command, _is_meant, flags={PACE: Pace.COMMAND, **self._flags})


# Filters are coroutines, because aiogram runs a plain function in a thread.
async def _is_meant(message: Message) -> bool:
    """Whether a person meant this as a command. A forwarded one is a quotation."""
    return message.from_user is not None and (
        message.forward_origin is None or bool(message.is_automatic_forward)
    )


async def _is_operator(_: object, admin_ids: frozenset[int], event_chat: Chat | None = None) -> bool:
    """Whether this is an operator's private chat, which has its person's id."""
    return event_chat is not None and event_chat.id in admin_ids
