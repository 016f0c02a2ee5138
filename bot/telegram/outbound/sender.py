"""Puts screens into chats. A picture is uploaded once, and if it fails the text goes out without it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from aiogram.types import BufferedInputFile

from bot.service.worker import TryLater
from bot.telegram.api import Api, Flooded, MessageGone, Migrated, NotModified, Rejected, Unreachable
from bot.telegram.ui.screen import Picture, Screen

log = logging.getLogger(__name__)

Address = dict[str, int | str]
"""A message: `chat_id` and `message_id`, or `inline_message_id`."""

_NO_PREVIEW = '{"is_disabled":true}'
_UPLOAD_WAIT_SECONDS = 1.5
"""How long a chat waits for another chat's upload of the same picture before it makes its own."""


def address(chat: int, message: int) -> Address:
    return {"chat_id": chat, "message_id": message}


@dataclass
class _Upload:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    file_id: str | None = None


class Sender:
    def __init__(self, api: Api, wall: Callable[[], float] = time.time) -> None:
        self._api = api
        self._wall = wall
        self._flooded_until: dict[object, float] = {}
        self._uploads: Callable[[str], _Upload] = lru_cache(maxsize=1024)(lambda key: _Upload())
        # One thread, because the allocator keeps several canvases' worth of memory for each that has drawn.
        self._easel = ThreadPoolExecutor(1, "pictures")

    async def send(self, chat: int, screen: Screen, topic: int | None = None) -> int:
        """Returns the new message's id."""
        common: dict[str, Any] = {
            "chat_id": chat,
            "message_thread_id": topic,
            "reply_markup": screen.markup,
            "parse_mode": "HTML",
        }
        sent = screen.picture and await self._with_picture(
            screen.picture,
            lambda photo: self._call("sendPhoto", photo=photo, caption=screen.text, **common),
        )
        sent = sent or await self._call(
            "sendMessage", text=screen.text, link_preview_options=_NO_PREVIEW, **common
        )
        return int(sent["message_id"])

    async def edit(self, where: Address, screen: Screen) -> None:
        """Raises `MessageGone` also where a photo would have to become text."""
        common: dict[str, Any] = {**where, "reply_markup": screen.markup}

        def edit_photo(photo: object) -> Awaitable[Any]:
            media = {"type": "photo", "media": photo, "caption": screen.text, "parse_mode": "HTML"}
            return self._call("editMessageMedia", media=media, **common)

        with suppress(NotModified):
            if not (screen.picture and await self._with_picture(screen.picture, edit_photo)):
                await self._call(
                    "editMessageText",
                    text=screen.text,
                    parse_mode="HTML",
                    link_preview_options=_NO_PREVIEW,
                    **common,
                )

    async def remove(self, where: Address) -> None:
        """Delete a message, or if it is too old for that, take its buttons away."""
        params: dict[str, Any] = where
        try:
            await self._call("deleteMessage", **params)
        except MessageGone:
            pass
        except Rejected:
            with suppress(Rejected):
                await self._call("editMessageReplyMarkup", **params)

    async def _call(self, method: str, **params: Any) -> Any:
        """Flood control is per chat, so one refusal makes all of the chat's matches and replies wait."""
        chat = params.get("chat_id") or params["inline_message_id"]
        if (left := self._flooded_until.get(chat, 0) - self._wall()) > 0:
            raise Flooded("flood control", left)
        try:
            return await self._api.call(method, **params)
        except Flooded as flood:
            now = self._wall()
            self._flooded_until = {other: end for other, end in self._flooded_until.items() if end > now}
            self._flooded_until[chat] = now + (flood.seconds or 0)
            raise

    async def _with_picture(self, picture: Picture, call: Callable[[object], Awaitable[Any]]) -> Any:
        """The call's reply, or None if the text may fare better by itself."""
        upload = self._uploads(picture.key)
        try:
            return await self._upload_once(upload, picture, call) or await call(upload.file_id)
        except (Flooded, Migrated, Unreachable, NotModified, MessageGone):
            raise
        except (Rejected, TryLater) as error:
            log.info("A picture was not sent, so its text goes alone: %s", error)
        except Exception:
            log.exception("A picture could not be drawn, so its text goes alone")
        return None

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
            png = await asyncio.get_running_loop().run_in_executor(self._easel, picture.draw)
            sent = await call(BufferedInputFile(png, "cards.png"))
            upload.file_id = sent["photo"][-1]["file_id"] if sent.get("photo") else None
            return sent
        finally:
            if ours:
                upload.turn.release()
