"""The webhook. An update gets its 200 only after it has been handled."""

import asyncio
import hmac
import json
import logging

from aiohttp import web

from bot.errors import StartupError
from bot.service.worker import TryLater
from bot.telegram.api import Api, Rejected
from bot.telegram.intake import Intake

log = logging.getLogger(__name__)

LARGEST_BODY = 256 * 1024
_READ_SECONDS = 10
_CHECK_SECONDS = 30


class Webhook:
    def __init__(self, api: Api, intake: Intake, url: str, secret: str) -> None:
        self._api = api
        self._intake = intake
        self._url = url
        self._secret = secret
        self.is_alive = False

    async def run(self) -> None:
        """Register the webhook, and keep an eye on it for ever.

        It stays registered when the process ends: other replicas may be serving it.
        """
        registered = False
        while True:
            try:
                if not registered:
                    await self._api.call(
                        "setWebhook",
                        url=self._url,
                        secret_token=self._secret,
                        allowed_updates=self._intake.wanted,
                    )
                    registered = True
                    self.is_alive = True
                    await asyncio.sleep(_CHECK_SECONDS)
                self.is_alive = (await self._api.call("getWebhookInfo")).get("url") == self._url
                if not self.is_alive:
                    log.error(
                        "The webhook has been removed or changed. Is another bot running on this token?"
                    )
                await asyncio.sleep(_CHECK_SECONDS)
            except TryLater as error:
                log.warning("Telegram can't be reached, and the bot keeps trying: %s", error)
                self.is_alive = False
                await asyncio.sleep(error.seconds or 1)
            except Rejected as error:
                raise StartupError(f"Telegram refuses WEBHOOK_URL: {error}") from None

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPUnauthorized
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        try:
            async with asyncio.timeout(_READ_SECONDS):
                raw = json.loads(await request.read())
        except (ValueError, RecursionError, TimeoutError):
            raise web.HTTPBadRequest from None
        if not isinstance(raw, dict) or type(raw.get("update_id")) is not int:
            raise web.HTTPBadRequest
        return web.Response(status=200 if await self._intake.handle(raw) else 503)
