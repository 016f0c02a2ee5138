"""Takes an update as raw JSON, from polling or the webhook, and sees it handled."""

import asyncio
import logging
import time

from aiogram import Bot, Dispatcher
from aiogram.types import Update
from pydantic import ValidationError

from bot.metrics import Metrics
from bot.storage.redis.connection import UNAVAILABLE
from bot.telegram.inbound import essentials
from bot.telegram.inbound.essentials import Raw

log = logging.getLogger(__name__)

LONGEST_SECONDS = 30.0
"""The time allowed for one update. The next in its chat waits for it."""
_PLACE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


class Intake:
    def __init__(self, bot: Bot, dispatcher: Dispatcher, metrics: Metrics) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._metrics = metrics
        self.wanted = dispatcher.resolve_used_update_types()

    async def handle(self, raw: Raw) -> bool:
        """True once the update may be confirmed to Telegram. False: Redis is away, and it must come again."""
        began = time.perf_counter()
        try:
            update = Update.model_validate(essentials.of(raw), context={"bot": self._bot})
        except ValidationError as error:
            # Only the place: the error's text quotes the update, and with it perhaps a hand.
            place = ".".join(map(str, error.errors()[0]["loc"]))
            log.error("Update %s is unreadable at %s, and is set aside", raw.get("update_id"), place)
            return True
        if not any(getattr(update, kind) for kind in self.wanted):
            return True  # aiogram would quote an update of an unknown kind in a warning
        try:
            async with asyncio.timeout(LONGEST_SECONDS):
                await self._dispatcher.feed_update(self._bot, update)
        except UNAVAILABLE:
            return False
        except Exception:
            log.exception("Update %s is set aside", update.update_id)
        if update.callback_query:
            self._metrics.presses.inc()
            self._metrics.press_seconds.observe(time.perf_counter() - began)
        return True


def without_content(raw: Raw) -> Raw:
    """Of a pressed message, keep only where it is, so that a stored update holds no hand."""
    match raw:
        case {"callback_query": {"message": dict(message)} as query}:
            place = {name: message[name] for name in _PLACE if name in message}
            return raw | {"callback_query": {**query, "message": place}}
    return raw
