"""The bot's HTTP server: the webhook, /healthz and /metrics."""

import asyncio
import math
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.errors import StartupError
from bot.metrics import Metrics
from bot.storage import keys
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

DEFAULT_PORT = 8080
_FINISH_SECONDS = 1.25
"""aiohttp waits twice this long for the requests in hand. Telegram repeats any that are cut short."""


class Operations:
    def __init__(self, store: Store, metrics: Metrics, intake_is_alive: Callable[[], bool]) -> None:
        self._store = store
        self._metrics = metrics
        self._intake_is_alive = intake_is_alive

    @property
    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._health), web.get("/metrics", self._scrape)]

    async def _health(self, request: web.Request) -> web.Response:
        try:
            # Both go under every hash tag, and so to every node that holds any data.
            await asyncio.gather(self._store.queue.backlog(), *map(self._try_writing, keys.TAGS))
            redis = True
        except FAILURES:
            redis = False
        alive = {"redis": redis, "intake": self._intake_is_alive()}
        return web.json_response(alive, status=200 if all(alive.values()) else 503)

    async def _try_writing(self, tag: int) -> None:
        """See whether Redis takes writes. The key never exists, so this changes nothing."""
        await self._store.redis.set(keys.tagged(tag, "health"), "", xx=True)

    async def _scrape(self, request: web.Request) -> web.Response:
        metrics = self._metrics
        try:
            size, age = await self._store.queue.backlog()
            for read in metrics.readers:
                await read()
            metrics.backlog.set(size)
            metrics.backlog_age.set(age)
            metrics.redis_up.set(1)
        except FAILURES:
            for gauge in metrics.stored:
                gauge.set(math.nan)  # the last known value would pass for current
            metrics.redis_up.set(0)
        return web.Response(
            body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )


@asynccontextmanager
async def serving(routes: list[web.RouteDef], host: str, port: int, largest_body: int) -> AsyncIterator[None]:
    """Serve the routes within the block. On the way out, requests in hand are given time to finish."""
    application = web.Application(client_max_size=largest_body)
    application.add_routes(routes)
    # Telegram compresses nothing, and a small compressed body can unpack into a huge one.
    runner = web.AppRunner(
        application, access_log=None, shutdown_timeout=_FINISH_SECONDS, auto_decompress=False
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
            raise StartupError(f"Can't listen on {host}:{port} (HTTP_HOST, HTTP_PORT): {cause}") from None
        yield
    finally:
        await runner.cleanup()
