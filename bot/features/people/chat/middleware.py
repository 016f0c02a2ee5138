"""The one middleware: it drops repeats and the banned, limits the pace, and turns refusals into answers."""

import logging
import time
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

from aiogram.dispatcher.flags import get_flag
from aiogram.types import CallbackQuery, InlineQuery, Message, TelegramObject

from bot.durations import DAY, MINUTE
from bot.errors import TryLater, Unreadable
from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import ban_notice, ban_toast
from bot.features.people.service import Chats
from bot.features.people.store.people import Bans, People
from bot.refusals import Refused, Why
from bot.registry import Registry
from bot.storage.redis.connection import UNAVAILABLE
from bot.telegram.inbound.guards import Guards
from bot.telegram.inbound.routes import DESPITE_BAN, MOVE, PACE, Handler, Pace
from bot.telegram.screen import Screen

log = logging.getLogger(__name__)


class Middleware:
    def __init__(self, bot: Registry, chats: Chats) -> None:
        self._bot = bot
        self._chats = chats
        self._people, self._bans = bot.store.of(People), bot.store.of(Bans)
        self._guards = bot.store.of(Guards)

    async def __call__(self, handler: Handler, event: TelegramObject, data: dict[str, Any]) -> None:
        bot, user, chat = self._bot, data["event_from_user"], data.get("event_chat")
        context = Context(
            event, user, chat, bot.locales, bot.sender, bot.replies, bot.explanations, bot.store.clock.wall()
        )
        data["context"] = context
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
            await _handle(handler, context, data)
        except context.explanations.errors as error:
            with suppress(Unreadable):
                await self._load_profiles(context)
            self._refuse(context, error)

    async def _once(self, handler: Handler, context: Context, data: dict[str, Any]) -> None:
        digest = self._bot.signer.id_for(
            data["event_update"].update_id, context.user.id, _stamp(context.event)
        )
        if await self._guards.has_seen(digest):
            return
        try:
            await self._load_profiles(context)
            if await self._is_shut_out(context, get_flag(data, DESPITE_BAN)):
                await self._turn_away(context)
            else:
                await self._note_username(context)
                if await self._keeps_pace(context, get_flag(data, PACE), digest):
                    await _handle(handler, context, data)
        except context.explanations.errors as error:
            self._refuse(context, error)
        event = context.event
        if isinstance(event, Message) and context.in_private and not context.is_withdrawn:
            for listener in self._chats.on_message:
                await listener(event.chat.id, event.message_id)
        # The update has had its answer. To handle it again after an outage would give it a second one.
        with suppress(*UNAVAILABLE):
            await self._guards.remember(digest)

    async def _load_profiles(self, context: Context) -> None:
        context.profile = await self._people.profile(context.user.id)
        if context.chat and context.in_group:
            context.club = await self._people.club(context.chat.id)

    async def _is_shut_out(self, context: Context, despite_ban: bool | None) -> bool:
        event = context.event
        if context.club and context.club.is_banned:
            # The ban has to follow the group to its new id.
            return not (
                isinstance(event, Message) and (event.migrate_to_chat_id or event.migrate_from_chat_id)
            )
        return not despite_ban and await self._bans.has(context.user.id)

    async def _turn_away(self, context: Context) -> None:
        """Answer someone who is banned: a press always, and a message only in private, once a day."""
        event = context.event
        if isinstance(event, CallbackQuery):
            of_group = bool(context.club and context.club.is_banned)
            context.answer(ban_toast(context.own_locale, of_group=of_group))
        elif isinstance(event, InlineQuery):
            answer = partial(context.sender.api.call, "answerInlineQuery", inline_query_id=event.id)
            context.replies.put(partial(answer, results="[]", is_personal=True, cache_time=0))
        elif isinstance(event, Message) and context.in_private:
            told = self._bot.signer.id_for("banned", context.user.id, self._bot.store.clock.wall() // DAY)
            if not await self._guards.has_seen(told):
                await self._guards.remember(told)
                context.say(ban_notice(context.t))

    async def _note_username(self, context: Context) -> None:
        # To block the bot is not to use it, and often follows /forget.
        if isinstance(context.event, Message | CallbackQuery):
            user = context.user
            await self._people.note_username(user.id, user.username, in_private=context.in_private)

    async def _keeps_pace(self, context: Context, pace: Pace | None, update: str) -> bool:
        if pace is None:
            return True
        limit = pace.value[0 if context.in_group else 1]
        digest = self._bot.signer.id_for(pace.name, context.owner, context.user.id)
        # Commands that waited for the bot come all at once, though they weren't sent so.
        age = time.time() - context.event.date.timestamp() if isinstance(context.event, Message) else 0
        count = await self._guards.tally(digest, age if age > MINUTE else 0, update)
        # A refusal in a chat is a message too, so a spammer gets only one.
        if count == limit + 1 or (count > limit and isinstance(context.event, CallbackQuery)):
            raise Refused(Why.TOO_FAST)
        return count <= limit

    def _refuse(self, context: Context, error: Exception) -> None:
        if isinstance(error, Unreadable):
            log.error("%s", error)
        if isinstance(context.event, CallbackQuery):
            text = context.explanations.explain(context.own_locale, error)
            context.answer(text, alert=len(text) > 60)
        elif isinstance(context.event, Message):
            context.say(Screen(escape(context.explain(error), quote=False)))


async def _handle(handler: Handler, context: Context, data: dict[str, Any]) -> None:
    await handler(context.event, data)
    if not context.is_answered:
        context.answer()


def _stamp(event: TelegramObject) -> object:
    """Tells apart updates of one id: after a silent week, Telegram starts counting from a random number."""
    return getattr(event, "id", None) or (getattr(event, "message_id", None), str(getattr(event, "date", "")))
