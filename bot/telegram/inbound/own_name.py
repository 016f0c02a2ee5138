"""Follows the bot's username and whether it has a Main Mini App. No update tells of a change in them."""

import asyncio
import logging
import math
import re
from collections.abc import Callable
from typing import Any

from aiogram.types import Message, TelegramObject

from bot.errors import TryLater
from bot.locale import Locales
from bot.telegram.api import Api, Rejected
from bot.telegram.inbound.routes import Handler

log = logging.getLogger(__name__)

ROUTINE_SECONDS = 60
SOONEST_SECONDS = 10
"""Between two questions, however many commands for other bots come."""
_ADDRESSED = re.compile(r"/\w+@(\w+)")


class OwnName:
    def __init__(self, api: Api, locales: Locales, wall: Callable[[], float]) -> None:
        self._api = api
        self._locales = locales
        self._wall = wall
        self._asked_at = -math.inf
        self._asking = asyncio.Lock()

    async def run(self) -> None:
        """Ask for the name now and then, for ever. Links need it, and no command may bring it for long."""
        while True:
            await asyncio.sleep(ROUTINE_SECONDS)
            await self._refresh()

    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> Any:
        """Before the filters see a message: a command for an unknown name may be for this bot's new one."""
        addressed = isinstance(event, Message) and _ADDRESSED.match(event.text or event.caption or "")
        if addressed and addressed[1].lower() != self._locales.default.username.lower():
            await self._refresh()
        return await handler(event, data)

    async def _refresh(self) -> None:
        async with self._asking:
            if 0 <= self._wall() - self._asked_at < SOONEST_SECONDS:
                return
            self._asked_at = self._wall()
            try:
                me = await self._api.me(within=3)
            except (TryLater, Rejected):
                return  # the intake tells of an outage
            known = self._locales.default.username
            if (username := me.username or known) != known:
                log.info("The bot is now @%s", username)
            self._locales.describe_bot(username, has_main_app=bool(me.has_main_web_app))
