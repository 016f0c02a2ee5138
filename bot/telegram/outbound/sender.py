"""The one way out for messages. A picture is uploaded once, and if it fails the text goes out without it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from bot.errors import TryLater
from bot.telegram import api as bot_api
from bot.telegram.api import Api, Flooded, MessageGone, Migrated, NotModified, Rejected, Unreachable
from bot.telegram.outbound.pacer import IsStale, Pacer, Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.replies import persist
from bot.telegram.screen import Picture, Quiz, Screen

log = logging.getLogger(__name__)

Address = dict[str, int | str]
"""A message: `chat_id` and `message_id`, or `inline_message_id`."""

_NO_PREVIEW = '{"is_disabled":true}'
_UPLOAD_WAIT_SECONDS = 1.5
"""How long a chat waits for another chat's upload of the same picture before it makes its own."""
_DOUBLE_TAP_SECONDS = 2


def address(chat: int, message: int) -> Address:
    return {"chat_id": chat, "message_id": message}


@dataclass
class _Upload:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    file_id: str | None = None


@dataclass
class _Menu:
    wanted: str = ""
    at: float = 0
    turns: int = 0


def _patient_seconds() -> int:
    """The timeout of a call that would show twice if given up too soon. Telegram may sit on one a while."""
    return 4 * bot_api.TIMEOUT_SECONDS


def _replying(message: int | None) -> dict[str, int] | None:
    return {"message_id": message, "allow_sending_without_reply": True} if message else None


class Sender:
    def __init__(self, api: Api, wall: Callable[[], float], pacer: Pacer) -> None:
        self.api = api
        self._wall = wall
        self.pacer = pacer
        self.on_private: list[Callable[[int, int, str], Awaitable[None]]] = []
        """Given the chat, the id and the `label` of each new message in a private chat."""
        self._uploads: Callable[[str], _Upload] = lru_cache(maxsize=1024)(lambda key: _Upload())
        self._menus: Callable[..., _Menu] = lru_cache(maxsize=1024)(lambda *where: _Menu())
        # One thread, because the allocator keeps several canvases' worth of memory for each that has drawn.
        self._drawing_thread = ThreadPoolExecutor(1, "pictures")

    async def send(
        self,
        chat: int,
        screen: Screen,
        topic: int | None = None,
        *,
        priority: Priority = Priority.REPLY,
        reply_to: int | None = None,
        sound: bool = True,
        label: str = "",
        is_stale: IsStale | None = None,
        needs_picture: bool = False,
    ) -> int:
        """Send a message, and return its id. One that `needs_picture` fails if its picture does."""
        call = partial(
            self._call,
            priority=priority,
            is_stale=is_stale,
            within=_patient_seconds(),
            chat_id=chat,
            message_thread_id=topic,
            reply_parameters=_replying(reply_to),
            disable_notification=None if sound else True,
            reply_markup=screen.markup,
            parse_mode="HTML",
        )
        with_picture = self._with_upload if needs_picture else self._with_picture
        sent = screen.picture and await with_picture(
            screen.picture,
            lambda photo: call("sendPhoto", photo=photo, caption=screen.caption or screen.text),
        )
        sent = sent or await call("sendMessage", text=screen.text, link_preview_options=_NO_PREVIEW)
        for listener in self.on_private if chat > 0 else ():
            await listener(chat, sent["message_id"], label)
        return int(sent["message_id"])

    async def send_quiz(
        self,
        chat: int,
        quiz: Quiz,
        topic: int | None = None,
        *,
        priority: Priority = Priority.REPLY,
        reply_to: int | None = None,
    ) -> int:
        """Send a quiz with no sound, and return its id. It is anonymous: the bot learns of no voter."""
        sent = await self._call(
            "sendPoll",
            priority=priority,
            within=_patient_seconds(),
            chat_id=chat,
            message_thread_id=topic,
            reply_parameters=_replying(reply_to),
            disable_notification=True,
            reply_markup=quiz.markup,
            type="quiz",
            is_anonymous=True,
            question=quiz.question,
            options=[{"text": option} for option in quiz.options],
            correct_option_ids=[quiz.right],
            explanation=quiz.explanation,
        )
        return int(sent["message_id"])

    async def edit(
        self,
        where: Address,
        screen: Screen,
        *,
        priority: Priority = Priority.REPLY,
        is_stale: IsStale | None = None,
    ) -> None:
        """Edit a message. Raises `Superseded`, or `MessageGone`, also if a photo would become text."""
        common: dict[str, Any] = {**where, "reply_markup": screen.markup}

        def call(method: str, **params: Any) -> Awaitable[Any]:
            return self._call(method, priority=priority, is_stale=is_stale, **common, **params)

        def edit_photo(photo: object) -> Awaitable[Any]:
            media = {
                "type": "photo",
                "media": photo,
                "caption": screen.caption or screen.text,
                "parse_mode": "HTML",
            }
            return call("editMessageMedia", within=_patient_seconds(), media=media)

        with suppress(NotModified):
            if not (screen.picture and await self._with_picture(screen.picture, edit_photo)):
                await call(
                    "editMessageText", text=screen.text, parse_mode="HTML", link_preview_options=_NO_PREVIEW
                )

    def is_second_tap(self, screen: Screen, *where: object) -> bool:
        """Whether this screen was asked for there a moment ago. If not, it is now."""
        menu = self._menus(*where)
        if menu.wanted == screen.fingerprint and 0 <= self._wall() - menu.at < _DOUBLE_TAP_SECONDS:
            return True
        menu.wanted, menu.at = screen.fingerprint, self._wall()
        return False

    async def turn_page(self, where: Address, screen: Screen) -> None:
        """Edit a menu. Of pages that are waiting only the last goes, and a double tap's second is dropped."""
        if self.is_second_tap(screen, *where.values()):
            return
        menu = self._menus(*where.values())
        menu.turns = turn = menu.turns + 1

        async def is_stale() -> bool:
            return menu.turns != turn

        async def attempt() -> None:
            if not await is_stale():
                await self.edit(where, screen, is_stale=is_stale)

        # It makes its own tries, since a caller's would pass for a newer page.
        try:
            await persist(attempt)
        except Superseded:
            pass
        except TryLater as error:
            log.info("A page was not shown: %s", error)
            if not await is_stale():
                menu.wanted = ""

    async def remove(self, where: Address, *, priority: Priority = Priority.REPLY) -> None:
        """Delete a message, or if it is too old for that, take its buttons away."""
        params: dict[str, Any] = where
        try:
            await self._call("deleteMessage", priority=priority, **params)
        except MessageGone:
            pass
        except Rejected:
            with suppress(Rejected):
                await self._call("editMessageReplyMarkup", priority=priority, **params)

    async def _call(
        self, method: str, *, priority: Priority, is_stale: IsStale | None = None, **params: Any
    ) -> Any:
        return await self.pacer.make(
            params.get("chat_id") or params["inline_message_id"],
            partial(self.api.call, method, **params),
            priority,
            is_free=method == "deleteMessage",
            is_edit=method.startswith("edit"),
            is_stale=is_stale,
        )

    async def _with_picture(self, picture: Picture, call: Callable[[object], Awaitable[Any]]) -> Any:
        """Make a call with a picture. Returns None if the text may fare better by itself."""
        try:
            return await self._with_upload(picture, call)
        except (Flooded, Migrated, Unreachable, NotModified, MessageGone, Superseded):
            raise
        except (Rejected, TryLater) as error:
            log.info("A picture was not sent, so its text goes alone: %s", error)
        except Exception:
            log.exception("A picture could not be drawn, so its text goes alone")
        return None

    async def _with_upload(self, picture: Picture, call: Callable[[object], Awaitable[Any]]) -> Any:
        upload = self._uploads(picture.key)
        return await self._upload_once(upload, picture, call) or await call(upload.file_id)

    async def _upload_once(
        self, upload: _Upload, picture: Picture, call: Callable[[object], Awaitable[Any]]
    ) -> Any:
        """Make the call with an upload, or return None once Telegram has the picture."""
        ours = False
        with suppress(TimeoutError):
            async with asyncio.timeout(_UPLOAD_WAIT_SECONDS):
                ours = await upload.turn.acquire()
        try:
            if upload.file_id:
                return None
            png = await asyncio.get_running_loop().run_in_executor(self._drawing_thread, picture.draw)
            sent = await call(bot_api.File("cards.png", png))
            upload.file_id = sent["photo"][-1]["file_id"] if sent.get("photo") else None
            return sent
        finally:
            if ours:
                upload.turn.release()
