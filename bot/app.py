"""The one place that wires things together, and takes them down in order."""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

from bot import telegram  # noqa: F401  (before anything imports aiogram in the slow way)

# isort: split
from aiogram import Dispatcher
from aiohttp import web
from redis.exceptions import ResponseError

from bot import memory
from bot.backoff import backoff
from bot.errors import StartupError, TryLater
from bot.features.admin import wiring as admin
from bot.features.coach import wiring as coach
from bot.features.daily import wiring as daily
from bot.features.guide import wiring as guide
from bot.features.match import wiring as match
from bot.features.people import wiring as people
from bot.features.privacy import wiring as privacy
from bot.features.puzzle import wiring as puzzle
from bot.features.ratings import wiring as ratings
from bot.features.restore import wiring as restore
from bot.features.season import wiring as season
from bot.features.settings import wiring as prefs
from bot.features.terms import wiring as terms
from bot.features.tournament import wiring as tournament
from bot.locale import Locale, Locales
from bot.metrics import Metrics
from bot.refusals import Explanations
from bot.registry import Registry
from bot.settings import Settings
from bot.steady_time import SteadyTime
from bot.storage.queue import JobKind
from bot.storage.redis.connection import UNAVAILABLE, open_redis
from bot.storage.store import Store
from bot.storage.timekeeping import Timekeeper
from bot.storage.worker import Worker
from bot.telegram.api import Api, Rejected, TokenRejected
from bot.telegram.inbound.inbox import UPDATES, Inbox
from bot.telegram.inbound.intake import Intake
from bot.telegram.inbound.own_name import OwnName
from bot.telegram.inbound.polling import Poller
from bot.telegram.inbound.routes import Routes
from bot.telegram.inbound.webhook import LARGEST_BODY, Webhook
from bot.telegram.outbound.allowance import Allowance
from bot.telegram.outbound.pacer import Pacer
from bot.telegram.outbound.permits import Permits
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.sender import Sender
from bot.telegram.signer import Signer
from bot.web import server
from bot.web.errors import Errors
from bot.web.gate import Gate
from bot.web.site import Site

log = logging.getLogger(__name__)

T = TypeVar("T")

FEATURES = (
    terms,
    people,
    match,
    prefs,
    coach,
    ratings,
    tournament,
    daily,
    puzzle,
    season,
    admin,
    privacy,
    restore,
    guide,
)
"""Each may use those before it."""

_FINISH_SECONDS = 2.5
"""For each of the three steps of stopping, so that all fit in the ten seconds that Docker allows."""


@dataclass(frozen=True)
class App:
    """A running bot."""

    store: Store
    services: SimpleNamespace
    worker: Worker
    replies: Replies
    timekeeper: Timekeeper
    loops: list[asyncio.Task[None]]
    """They run for ever, so one that ends has failed."""
    sender: Sender
    site: Site | None


async def run(settings: Settings, stop: asyncio.Event, wall: Callable[[], float] | None = None) -> None:
    """Run the bot until `stop` is set. Raises `StartupError`."""
    async with AsyncExitStack() as stack:
        stopping = await stack.enter_async_context(_background(stop.wait()))
        starting = asyncio.create_task(stack.enter_async_context(running(settings, wall)))
        await asyncio.wait([starting, stopping], return_when=asyncio.FIRST_COMPLETED)
        if starting.cancel():
            await asyncio.wait([starting])
            return
        done, _ = await asyncio.wait(
            [stopping, *starting.result().loops], return_when=asyncio.FIRST_COMPLETED
        )
        for task in done:
            task.result()


@asynccontextmanager
async def running(settings: Settings, wall: Callable[[], float] | None = None) -> AsyncIterator[App]:
    """Run the bot within the block. `wall` stands in for its own clock, so that a test can move time."""
    if settings.bot_token is None:
        raise StartupError(
            "BOT_TOKEN is not set: put the token from BotFather in .env, or try `gin-rummy-bot demo`"
        )
    token, metrics = settings.bot_token.get_secret_value(), Metrics()
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(open_redis(settings.redis_url, settings.data_dir))
        api = Api(token, settings.telegram_api_url, settings.telegram_proxy, metrics)
        await stack.enter_async_context(aclosing(api))
        me, url = await _patiently(api.me), settings.web_app_url
        username, zone = me.username or "", ZoneInfo(settings.timezone)
        locales = Locales(Locale(settings.default_language, username, zone, settings.support_contact, url))
        locales.describe_bot(username, has_main_app=bool(me.has_main_web_app))
        if wall is None:
            wall = SteadyTime(partial(_patiently, api.time))
            await wall.set()
        store = Store(redis, wall)
        signer, explanations, dispatcher = Signer(token), Explanations(), Dispatcher(disable_fsm=True)
        store.digest = signer.id_for
        permits = Permits(Allowance(redis, wall), wall, metrics) if settings.flood_limits == "on" else None
        sender = Sender(api, wall, Pacer(wall, permits, partial(signer.id_for, "pace")))
        replies, timekeeper = Replies(api), Timekeeper(store)
        site = Site(url, Gate(locales, token, wall, Errors(explanations))) if url else None
        bot = Registry(
            settings, store, locales, metrics, api, sender, replies, signer, timekeeper, stack,
            Routes(dispatcher), site, explanations, on_start=[timekeeper.beat],
        )  # fmt: skip
        bot.provide(api=api, signer=signer, admin_ids=settings.admin_ids)
        for feature in FEATURES:
            feature.register(bot)
        await _open_data(bot)
        if not settings.redis_url:
            log.info("Matches are kept in %s", settings.data_dir)
        dispatcher.workflow_data.update(bot.services)
        dispatcher.message.outer_middleware(own_name := OwnName(api, locales, wall))
        inbox = Inbox(Intake(api.bot, dispatcher, metrics), store.queue)
        worker = Worker(store.queue, bot.jobs | {UPDATES: {JobKind.UPDATES: inbox.run}}, wall)
        app = App(store, SimpleNamespace(**bot.services), worker, replies, timekeeper, [], sender, site)

        async def start(loop: Coroutine[Any, Any, None]) -> None:
            app.loops.append(await stack.enter_async_context(_background(loop)))

        # The stack unwinds from the bottom: the intake stops first, and the leases last as long as the work.
        stack.push_async_callback(replies.finish, _FINISH_SECONDS)
        stack.push_async_callback(inbox.aclose)
        await start(worker.renew())
        stack.push_async_callback(worker.finish, _FINISH_SECONDS)
        await start(worker.poll())
        for loop in bot.loops:
            await start(loop())
        source = await _open_intake(bot, inbox)
        await start(source.run())
        await start(timekeeper.run())
        if isinstance(wall, SteadyTime):
            await start(wall.keep(on_set=store.clock.pause))
        await start(own_name.run())
        await start(memory.keep_trimming())
        log.info("@%s is running, by %s", username, "webhook" if settings.webhook_url else "long polling")
        yield app
        log.info("Stopping")


async def _open_intake(bot: Registry, inbox: Inbox) -> Poller | Webhook:
    settings, stack, api, timekeeper, site = bot.settings, bot.stack, bot.api, bot.timekeeper, bot.site
    source: Poller | Webhook
    routes, port = [], settings.http_port
    if port is None and (settings.webhook_url or site):
        port = server.DEFAULT_PORT
    if settings.webhook_url:
        source = Webhook(
            api, inbox, timekeeper, settings.webhook_url, settings.effective_webhook_secret or ""
        )
        routes.append(web.post(unquote(urlsplit(settings.webhook_url).path) or "/", source.receive))
    else:
        source = Poller(api, inbox, timekeeper)
        stack.push_async_callback(source.finish, _FINISH_SECONDS)
    if port is not None:
        own = server.Operations(bot.store, bot.metrics, lambda: source.is_alive).routes
        if site:
            routes = site.address.keep_out(routes) + site.routes
            own = site.address.keep_out(own, direct_only=True)
        routes += own
        await stack.enter_async_context(server.serving(routes, settings.http_host, port, LARGEST_BODY))
        for close in site.on_close if site else ():
            stack.push_async_callback(close)
    return source


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call, waiting for Telegram for as long as it takes."""
    attempt = 0
    while True:
        try:
            return await call()
        except (TokenRejected, Rejected):
            raise StartupError("Telegram rejects BOT_TOKEN: check it with BotFather") from None
        except TryLater as error:
            attempt += 1
            if attempt == 2:
                log.warning(
                    "Telegram can't be reached, and the bot keeps trying. Is TELEGRAM_PROXY needed? %s", error
                )
            await asyncio.sleep(error.seconds or backoff(attempt, first=0.2, longest=5))


async def _open_data(bot: Registry) -> None:
    for attempt in itertools.count():
        try:
            for step in bot.on_start:
                await step()
            return
        except UNAVAILABLE as error:  # it answered a moment ago, so it is loading its data, or can't write
            if attempt == 5:
                log.warning("Waiting for Redis: %s", error)
            await asyncio.sleep(0.2)
        except ResponseError as error:
            raise StartupError(f"Redis refuses the bot's commands: {error}") from None


@asynccontextmanager
async def _background(work: Coroutine[Any, Any, Any]) -> AsyncIterator[asyncio.Task[Any]]:
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])
