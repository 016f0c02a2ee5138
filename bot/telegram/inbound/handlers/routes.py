"""A short way to say which handler takes which command or button."""

import re
from collections.abc import Awaitable, Callable

from aiogram import Router
from aiogram.filters import CommandObject
from aiogram.filters.callback_data import CallbackData
from aiogram.types import Chat, Message
from aiogram.utils.magic_filter import MagicFilter

from bot.telegram.api import Api
from bot.telegram.inbound.middleware import DESPITE_BAN, MOVE, PACE, Pace

Callback = Callable[..., Awaitable[object]]

# Telegram's menu takes only Latin names, so these are for typing.
_RUSSIAN = {
    "start": "старт начать",
    "play": "игра играть сыграть сыграем вызов",
    "tournament": "турнир",
    "daily": "раздача день",
    "score": "счёт счет очки",
    "hand": "карты рука стол",
    "resign": "сдаться сдаюсь",
    "stats": "статистика",
    "top": "рейтинг топ",
    "history": "история",
    "rules": "правила",
    "learn": "обучение учиться",
    "settings": "настройки",
    "help": "помощь справка команды",
    "privacy": "приватность данные",
    "forget": "забыть",
}
_TYPED = re.compile(r"/(\w++)(?:@(\w++))?+(?![/@])[\s!?.,:;…)]*(.*)", re.DOTALL)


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
    def __init__(self, router: Router, *, despite_ban: bool = False) -> None:
        self.router = router
        self._flags = {DESPITE_BAN: despite_ban}

    @property
    def despite_ban(self) -> "Routes":
        """For what a banned person may use too."""
        return Routes(self.router, despite_ban=True)

    def command(self, name: str, handler: Callback) -> None:
        self._command(_named(name, *_RUSSIAN.get(name, "").split()), handler)

    def operator_command(self, name: str, handler: Callback) -> None:
        """For anyone else it falls through, as a command that doesn't exist."""
        command = _named(name)
        self.router.message.register(handler, command, _is_meant, _is_operator, flags={DESPITE_BAN: True})

    def operator_press(self, data: type[CallbackData], handler: Callback) -> None:
        self.router.callback_query.register(handler, data.filter(), _is_operator, flags={DESPITE_BAN: True})

    def deep_link(self, pattern: str, handler: Callback) -> None:
        """A /start whose whole payload matches. It must be listed before the plain /start."""
        link = _typed(lambda it: it.command == "start" and it.args and re.fullmatch(pattern, it.args))
        self._command(link, handler)

    def other_commands(self, handler: Callback) -> None:
        """Only those that name this bot: a bare one may be meant for another."""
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
    """A forwarded command is a quotation."""
    return message.from_user is not None and (
        message.forward_origin is None or bool(message.is_automatic_forward)
    )


async def _is_operator(
    _: object, event_chat: Chat | None = None, admin_ids: frozenset[int] = frozenset()
) -> bool:
    """A private chat has its person's id, and a group's is negative."""
    return event_chat is not None and event_chat.id in admin_ids
