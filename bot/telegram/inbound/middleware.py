"""The one middleware: it drops repeats and the banned, limits the pace, and turns refusals into answers."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from functools import partial
from html import escape
from typing import Any

from aiogram.dispatcher.flags import get_flag
from aiogram.types import CallbackQuery, InlineQuery, Message, TelegramObject

from bot.database.connection import UNAVAILABLE
from bot.errors import Unreadable
from bot.match.refusals import Refused, Why
from bot.match.terms import DAY, MINUTE
from bot.service.worker import TryLater
from bot.store.bottoms import Bottoms
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.signer import Signer
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.sender import Sender
from bot.telegram.ui import privacy, refusals
from bot.telegram.ui.presses import CancelAllPress
from bot.telegram.ui.screen import Screen, button
from bot.words.locale import Locales

log = logging.getLogger(__name__)

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]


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
"""A handler's flag: it serves a banned person too. A move needs none, as their matches are over."""


class Middleware:
    def __init__(
        self,
        store: Store,
        locales: Locales,
        sender: Sender,
        bottoms: Bottoms,
        replies: Replies,
        signer: Signer,
    ) -> None:
        self._store = store
        self._locales = locales
        self._sender = sender
        self._bottoms = bottoms
        self._replies = replies
        self._signer = signer

    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> None:
        user, chat = data["event_from_user"], data.get("event_chat")
        data["context"] = context = Context(
            event, user, chat, self._locales, self._sender, self._bottoms, self._replies
        )
        try:
            if get_flag(data, MOVE):
                await self._move(handler, context, data)
            else:
                await self._once(handler, context, data)
        except UNAVAILABLE as error:
            if not isinstance(event, CallbackQuery | InlineQuery):
                raise  # no one is watching a spinner, so the intake waits for Redis
            self._refuse(context, error)
        except Exception as error:
            if not isinstance(error, TryLater):
                log.exception("Update %s is set aside", data["event_update"].update_id)
            self._refuse(context, error)

    async def _move(self, handler: Handler, context: Context, data: dict[str, Any]) -> None:
        try:
            await handler(context.event, data)
        except refusals.EXPLAINED as error:
            with suppress(Unreadable):
                await self._introduce(context)
            self._refuse(context, error)

    async def _once(self, handler: Handler, context: Context, data: dict[str, Any]) -> None:
        digest = self._signer.id_for(data["event_update"].update_id, context.user.id, _stamp(context.event))
        if await self._store.guards.has_seen(digest):
            return
        try:
            await self._introduce(context)
            if await self._is_shut_out(context, get_flag(data, DESPITE_BAN)):
                await self._turn_away(context)
            else:
                await self._note_username(context)
                if await self._keeps_pace(context, get_flag(data, PACE), digest):
                    await handler(context.event, data)
        except refusals.EXPLAINED as error:
            self._refuse(context, error)
        event = context.event
        if isinstance(event, Message) and context.in_private and not context.is_withdrawn:
            await self._bottoms.note(event.chat.id, event.message_id)
        # The update has had its answer. To handle it again after an outage would give it a second one.
        with suppress(*UNAVAILABLE):
            await self._store.guards.remember(digest)

    async def _introduce(self, context: Context) -> None:
        context.profile = await self._store.people.profile(context.user.id)
        if context.chat and context.in_group:
            context.club = await self._store.people.club(context.chat.id)

    async def _is_shut_out(self, context: Context, despite_ban: bool | None) -> bool:
        event = context.event
        if context.club and context.club.is_banned:
            # The ban has to follow the group to its new id.
            return not (
                isinstance(event, Message) and (event.migrate_to_chat_id or event.migrate_from_chat_id)
            )
        return not despite_ban and await self._store.bans.has(context.user.id)

    async def _turn_away(self, context: Context) -> None:
        """A spinner is always ended. A message is answered only in private, and once a day."""
        event, guards = context.event, self._store.guards
        if isinstance(event, CallbackQuery):
            of_group = bool(context.club and context.club.is_banned)
            context.answer(privacy.ban_toast(context.own_locale, of_group=of_group))
        elif isinstance(event, InlineQuery):
            answer = partial(self._sender.api.call, "answerInlineQuery", inline_query_id=event.id)
            self._replies.put(partial(answer, results="[]", is_personal=True, cache_time=0))
        elif isinstance(event, Message) and context.in_private:
            told = self._signer.id_for("banned", context.user.id, self._store.clock.wall() // DAY)
            if not await guards.has_seen(told):
                await guards.remember(told)
                context.say(privacy.ban_notice(context.t))

    async def _note_username(self, context: Context) -> None:
        # To block the bot is not to use it, and often follows /forget.
        if isinstance(context.event, Message | CallbackQuery):
            user = context.user
            await self._store.people.note_username(user.id, user.username, in_private=context.in_private)

    async def _keeps_pace(self, context: Context, pace: Pace | None, update: str) -> bool:
        if pace is None:
            return True
        limit = pace.value[0 if context.in_group else 1]
        digest = self._signer.id_for(pace.name, context.owner, context.user.id)
        # Commands that waited for the bot come all at once, though they weren't sent so.
        age = time.time() - context.event.date.timestamp() if isinstance(context.event, Message) else 0
        count = await self._store.guards.tally(digest, age if age > MINUTE else 0, update)
        # A refusal in a chat is a message too, so a spammer gets only one.
        if count == limit + 1 or (count > limit and isinstance(context.event, CallbackQuery)):
            raise Refused(Why.TOO_FAST)
        return count <= limit

    def _refuse(self, context: Context, error: Exception) -> None:
        if isinstance(error, Unreadable):
            log.error("%s", error)
        if isinstance(context.event, CallbackQuery):
            text = refusals.explain(context.own_locale, error)
            context.answer(text, alert=len(text) > 60)
        elif isinstance(context.event, Message):
            t, way_out = context.t, []
            if isinstance(error, Refused) and error.why is Why.TOO_MANY_CHALLENGES:
                way_out = [button(t("Cancel my challenges"), CancelAllPress(user=context.user.id))]
            context.say(Screen(escape(refusals.explain(t, error), quote=False), [way_out]))


def _stamp(event: TelegramObject) -> object:
    """Tells apart updates of one id: after a silent week, Telegram starts counting from a random number."""
    return getattr(event, "id", None) or (getattr(event, "message_id", None), str(getattr(event, "date", "")))
