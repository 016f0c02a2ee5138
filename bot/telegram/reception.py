"""The one middleware: it drops repeats, limits the pace, and turns refusals into answers."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from html import escape
from typing import Any

from aiogram.dispatcher.flags import get_flag
from aiogram.types import CallbackQuery, InlineQuery, Message, TelegramObject

from bot.service.refusals import Refused, Why
from bot.service.worker import TryLater
from bot.store.codec import Unreadable
from bot.store.connection import UNAVAILABLE
from bot.store.store import Store
from bot.telegram.outbox import Outbox
from bot.telegram.post import Post
from bot.telegram.presses import CancelAllPress
from bot.telegram.screen import Screen, button
from bot.telegram.screens import refusals
from bot.telegram.signer import Signer
from bot.telegram.visit import Visit
from bot.telegram.voice import Voices

log = logging.getLogger(__name__)

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]


class Pace(Enum):
    """How many a player may send in a minute: to a group (which gets about 20 messages), and in private."""

    COMMAND = 8, 30
    """Also a press that posts a message."""
    MENU = 24, 120
    """A press that edits one."""


PACE = "pace"
"""A handler's flag, holding a `Pace`."""
MOVE = "move"
"""A handler's flag. A move's number makes it safe to repeat, so it skips every read that it doesn't need."""


class Reception:
    def __init__(self, store: Store, voices: Voices, post: Post, outbox: Outbox, signer: Signer) -> None:
        self._store = store
        self._voices = voices
        self._post = post
        self._outbox = outbox
        self._signer = signer

    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> None:
        user, chat = data["event_from_user"], data.get("event_chat")
        data["visit"] = visit = Visit(event, user, chat, self._voices, self._post, self._outbox)
        try:
            if get_flag(data, MOVE):
                await self._move(handler, visit, data)
            else:
                await self._once(handler, visit, data)
        except UNAVAILABLE as error:
            if not isinstance(event, CallbackQuery | InlineQuery):
                raise  # no one is watching a spinner, so the intake waits for Redis
            self._refuse(visit, error)
        except Exception as error:
            if not isinstance(error, TryLater):
                log.exception("Update %s is set aside", data["event_update"].update_id)
            self._refuse(visit, error)

    async def _move(self, handler: Handler, visit: Visit, data: dict[str, Any]) -> None:
        try:
            await handler(visit.event, data)
        except refusals.EXPLAINED as error:
            with suppress(Unreadable):
                await self._introduce(visit)
            self._refuse(visit, error)

    async def _once(self, handler: Handler, visit: Visit, data: dict[str, Any]) -> None:
        digest = self._signer.id_for(data["event_update"].update_id, visit.user.id, _stamp(visit.event))
        if await self._store.guards.has_seen(digest):
            return
        try:
            await self._introduce(visit)
            if await self._keeps_pace(visit, get_flag(data, PACE)):
                await handler(visit.event, data)
        except refusals.EXPLAINED as error:
            self._refuse(visit, error)
        # The update has had its answer. To handle it again after an outage would give it a second one.
        with suppress(*UNAVAILABLE):
            await self._store.guards.remember(digest)

    async def _introduce(self, visit: Visit) -> None:
        visit.profile = await self._store.people.profile(visit.user.id)
        if visit.chat and visit.in_group:
            visit.club = await self._store.people.club(visit.chat.id)

    async def _keeps_pace(self, visit: Visit, pace: Pace | None) -> bool:
        if pace is None:
            return True
        limit = pace.value[0 if visit.in_group else 1]
        count = await self._store.guards.tally(self._signer.id_for(pace.name, visit.owner, visit.user.id))
        # A refusal in a chat is a message too, so a spammer gets only one.
        if count == limit + 1 or (count > limit and isinstance(visit.event, CallbackQuery)):
            raise Refused(Why.TOO_FAST)
        return count <= limit

    def _refuse(self, visit: Visit, error: Exception) -> None:
        if isinstance(error, Unreadable):
            log.error("%s", error)
        if isinstance(visit.event, CallbackQuery):
            text = refusals.explain(visit.own_voice, error)
            visit.answer(text, alert=len(text) > 60)
        elif isinstance(visit.event, Message):
            t, way_out = visit.t, []
            if isinstance(error, Refused) and error.why is Why.TOO_MANY_CHALLENGES:
                way_out = [button(t("Cancel my challenges"), CancelAllPress(user=visit.user.id))]
            visit.say(Screen(escape(refusals.explain(t, error), quote=False), [way_out]))


def _stamp(event: TelegramObject) -> object:
    """Tells apart updates of one id: after a silent week, Telegram starts counting from a random number."""
    return getattr(event, "id", None) or (getattr(event, "message_id", None), str(getattr(event, "date", "")))
