"""The webhook. An update gets its 200 only once it is handled or stored."""

import asyncio
import hmac
import json
import logging
import math
import time
from typing import Any

from aiohttp import web

from bot.errors import StartupError, TryLater
from bot.storage.timekeeping import Timekeeper
from bot.telegram.api import Api, Rejected, TokenRejected
from bot.telegram.inbound.inbox import Entry, Inbox

log = logging.getLogger(__name__)

LARGEST_BODY = 256 * 1024
READ_SECONDS = 10
CHECK_SECONDS = 3
RETRY_SECONDS = 1
_STRAGGLER_SECONDS = 0.3
_FAILURES_TO_BE_DOWN = 4
_ON_THEIR_WAY = 40
"""How many updates Telegram sends at once."""
_RETRIED_SECONDS = 150
"""For so long Telegram keeps a press that it has failed to deliver."""
_OTHER_REPLICAS_SECONDS = 5
"""Time for another replica to handle what it was sent, or for its stored updates to be taken over."""


class Webhook:
    def __init__(self, api: Api, inbox: Inbox, timekeeper: Timekeeper, url: str, secret: str) -> None:
        self._api = api
        self._inbox = inbox
        self._timekeeper = timekeeper
        self._url = url
        self._secret = secret
        self._registered = False
        self._failures = 0
        self._heard = False
        self._cut_off = False
        self._last_error: object = None
        self._last_error_at = -math.inf

    @property
    def is_alive(self) -> bool:
        """Not whether updates get here: a balancer sends none to a sick replica, which would stay sick."""
        return self._registered and self._failures < _FAILURES_TO_BE_DOWN

    async def run(self) -> None:
        """Register the webhook, and keep an eye on it for ever.

        It stays registered when the process ends, since other replicas may be serving it. Once removed, it
        isn't registered again, since that is how a polling bot takes over.
        """
        step = self._register
        while True:
            try:
                await step()
            except TokenRejected:
                raise StartupError(
                    "Telegram no longer accepts BOT_TOKEN: get a new one from BotFather"
                ) from None
            except (TryLater, Rejected) as error:
                self._failures += 1
                if self._failures >= _FAILURES_TO_BE_DOWN:
                    self._timekeeper.note_outage()
                if self._failures == _FAILURES_TO_BE_DOWN:
                    log.warning("Telegram can't be reached, and the bot keeps trying: %s", error)
                await asyncio.sleep(getattr(error, "seconds", None) or RETRY_SECONDS)
            else:
                if self._failures >= _FAILURES_TO_BE_DOWN:
                    log.info("Telegram is back")
                step, self._failures = self._check, 0
                await asyncio.sleep(CHECK_SECONDS)

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPUnauthorized
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        try:
            async with asyncio.timeout(READ_SECONDS):
                raw = json.loads(await request.read())
        except (ValueError, RecursionError, TimeoutError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest from None
        if not isinstance(raw, dict) or type(raw.get("update_id")) is not int:
            raise web.HTTPBadRequest
        self._heard, self._cut_off = True, False
        self._timekeeper.note_contact()
        return web.Response(status=200 if await self._secure(self._inbox.take(raw)) else 503)

    async def _secure(self, entry: Entry) -> bool:
        """Handle or store an update soon, since Telegram holds a person's next press until the reply."""
        while not await self._inbox.secure([entry], _STRAGGLER_SECONDS):
            if entry.has_failed or entry.task.done():
                entry.task.cancel()
                return False
        return True

    async def _register(self) -> None:
        try:
            await self._api.call(
                "setWebhook",
                url=self._url,
                secret_token=self._secret,
                allowed_updates=self._inbox.intake.wanted,
            )
        except Rejected as error:
            raise StartupError(f"Telegram refuses WEBHOOK_URL: {error}") from None
        self._registered = True

    async def _check(self) -> None:
        asked_at, info = time.monotonic(), await self._api.call("getWebhookInfo")
        registered = info.get("url") == self._url
        if self._registered and not registered:
            log.error("The webhook has been removed or changed. Is another bot running on this token?")
        # Telegram keeps its last error for good, so that alone says nothing of the present.
        error = info.get("last_error_message")
        cut_off = bool(error and info.get("pending_update_count") and not self._heard)
        if cut_off and not self._cut_off:
            log.warning("Updates are waiting, and none has got through to WEBHOOK_URL: %s", error)
        # Only a new error is an outage: what is waiting may be on its way to another replica.
        if (date := info.get("last_error_date")) != self._last_error:
            self._last_error, self._last_error_at = date, asked_at
            self._timekeeper.note_outage()
        if not registered:
            self._timekeeper.note_outage()
        elif not cut_off:
            self._note_arrivals(info, asked_at)
        self._registered, self._cut_off, self._heard = registered, cut_off, False

    def _note_arrivals(self, info: dict[str, Any], asked_at: float) -> None:
        """Tell the timekeeper if no update is held up. A busy bot always has a few on their way."""
        pending, is_smooth = info["pending_update_count"], asked_at - self._last_error_at > _RETRIED_SECONDS
        if not pending:
            self._timekeeper.note_contact()
        if not pending or (is_smooth and pending <= _ON_THEIR_WAY):
            self._timekeeper.note_arrivals(asked_at - _OTHER_REPLICAS_SECONDS, self._inbox.presses())
