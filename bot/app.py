"""The one place that wires things together, and takes them down in order."""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

from aiohttp import web
from redis.exceptions import ResponseError

from bot import memory, operations
from bot.backoff import backoff
from bot.database.connection import UNAVAILABLE, Client, open_redis
from bot.errors import StartupError
from bot.metrics import Metrics
from bot.service.services import Services
from bot.service.timekeeping import Timekeeper
from bot.service.worker import TryLater, Worker
from bot.settings import Settings
from bot.steady_time import SteadyTime
from bot.store import keys, owner, restores
from bot.store.allowance import Allowance
from bot.store.bans import EXPULSIONS
from bot.store.bottoms import Bottoms
from bot.store.broadcasts import BROADCASTS
from bot.store.counts import CENSUS
from bot.store.daily import BOARDS, DAYS, POSTINGS, REGULARS
from bot.store.forms import BACKLOG
from bot.store.matches import MATCH
from bot.store.queue import SEATS, JobKind
from bot.store.store import Store
from bot.store.tournaments import TOURNAMENT
from bot.telegram.api import Api, Rejected, TokenRejected
from bot.telegram.inbound import handlers
from bot.telegram.inbound.inbox import UPDATES, Inbox
from bot.telegram.inbound.intake import Intake
from bot.telegram.inbound.middleware import Middleware
from bot.telegram.inbound.own_name import OwnName
from bot.telegram.inbound.polling import Poller
from bot.telegram.inbound.signer import Signer
from bot.telegram.inbound.webhook import LARGEST_BODY, Webhook
from bot.telegram.outbound import menus
from bot.telegram.outbound.broadcaster import Broadcaster
from bot.telegram.outbound.daily_posts import DailyPosts
from bot.telegram.outbound.delivery import Delivery
from bot.telegram.outbound.pacer import Pacer
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.restore_notes import RestoreNotes
from bot.telegram.outbound.sender import Sender
from bot.telegram.outbound.tournament_notes import TournamentNotes
from bot.telegram.outbound.tournament_posts import TournamentPosts
from bot.web.site import Site
from bot.words.locale import Locales

log = logging.getLogger(__name__)

T = TypeVar("T")

_FINISH_SECONDS = 2.5
"""For each of the three steps of stopping, so that all fit in the ten seconds that Docker allows."""


@dataclass(frozen=True)
class App:
    """A running bot."""

    store: Store
    services: Services
    worker: Worker
    replies: Replies
    timekeeper: Timekeeper
    loops: list[asyncio.Task[None]]
    """They run for ever, so one that ends has failed."""
    sender: Sender | None = None
    site: Site | None = None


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
        locales = Locales(
            settings.default_language,
            (await _patiently(api.me)).username or "",
            ZoneInfo(settings.timezone),
            settings.support_contact,
            settings.web_app_url,
        )

        if wall is None:
            wall = SteadyTime(partial(_patiently, api.time))
            await wall.set()
        store = Store(redis, wall)
        timekeeper = Timekeeper(store)
        services = Services(
            store,
            None if settings.redis_url else partial(_rewrite_files, redis),
            locales.default.zone,
            is_paced=settings.flood_limits == "on",
            secret=token.encode(),
        )
        stack.callback(services.computer.close)
        await _open_data(store, services, timekeeper, api.bot.id, settings.previous_bot_id)
        if not settings.redis_url:
            log.info("Matches are kept in %s", settings.data_dir)
        replies, signer = Replies(api), Signer(token)
        allowance = Allowance(redis, wall) if settings.flood_limits == "on" else None
        bottoms = Bottoms(redis, partial(signer.id_for, "bottom"))
        sender = Sender(api, wall, Pacer(wall, allowance, partial(signer.id_for, "pace")), bottoms.note)
        delivery = Delivery(store, services.lobby, sender, bottoms, locales)
        with_note = RestoreNotes(store, sender, locales).before
        jobs = services.jobs | {JobKind.PUBLIC: with_note(delivery.to_public)}
        jobs |= dict.fromkeys(SEATS, with_note(delivery.to_seat))
        worker = Worker(store.queue, {JobKind.ERASE: services.erasure.run}, wall)
        worker.serve(MATCH.name, jobs)
        worker.serve(keys.kind_of(BACKLOG.subject), {BACKLOG.kind: services.analyses.run})
        posts = TournamentPosts(store, services.tournaments, sender, locales)
        telling = {
            JobKind.PUBLIC: with_note(posts.run),
            JobKind.REPORT: TournamentNotes(store, sender, bottoms, locales).run,
        }
        worker.serve(TOURNAMENT.name, services.tournament_jobs | telling)
        _serve_daily(
            worker, services, DailyPosts(store, services.daily, services.daily_results, sender, locales)
        )
        _serve_operator(worker, services, Broadcaster(store, sender, bottoms, locales, signer.id_for))
        middleware = Middleware(store, locales, sender, bottoms, replies, signer)
        dispatcher = handlers.dispatcher(
            middleware, store=store, api=api, signer=signer, admin_ids=settings.admin_ids, **vars(services)
        )
        dispatcher.message.outer_middleware(own_name := OwnName(api, locales, wall))
        intake = Intake(api.bot, dispatcher, metrics)
        inbox = Inbox(intake, store.queue)
        worker.serve(UPDATES, {JobKind.UPDATES: inbox.run})
        site = Site(settings.web_app_url, token, store, services, locales) if settings.web_app_url else None
        app = App(store, services, worker, replies, timekeeper, loops=[], sender=sender, site=site)

        async def start(loop: Coroutine[Any, Any, None]) -> None:
            app.loops.append(await stack.enter_async_context(_background(loop)))

        # The stack unwinds from the bottom: the intake stops first, and the leases last as long as the work.
        stack.push_async_callback(replies.finish, _FINISH_SECONDS)
        stack.push_async_callback(inbox.aclose)
        await start(worker.renew())
        stack.push_async_callback(worker.finish, _FINISH_SECONDS)
        await start(worker.poll())
        if site:
            await start(site.watchers.run())
            await start(site.sockets.run())
        source = await _open_intake(stack, settings, api, inbox, timekeeper, store, metrics, site)
        await start(source.run())
        await start(timekeeper.run())
        if isinstance(wall, SteadyTime):
            await start(wall.keep(on_set=store.clock.pause))
        await start(own_name.run())
        await start(memory.keep_trimming())
        menus.publish(api, replies, locales.default)
        log.info(
            "@%s is running, by %s",
            locales.default.username,
            "webhook" if settings.webhook_url else "long polling",
        )
        yield app
        log.info("Stopping")


def _serve_daily(worker: Worker, services: Services, posts: DailyPosts) -> None:
    worker.serve(
        DAYS.name, {JobKind.CLOCK: services.daily.run_clock, JobKind.COMPUTER: services.daily.run_par}
    )
    worker.serve(REGULARS.name, {JobKind.LEDGER: services.daily_results.run_tables})
    worker.serve(BOARDS.name, {JobKind.PUBLIC: posts.redraw})
    worker.serve(POSTINGS.name, {JobKind.PUBLIC: posts.run})


def _serve_operator(worker: Worker, services: Services, broadcaster: Broadcaster) -> None:
    worker.serve(CENSUS.name, {JobKind.LEDGER: services.counting.run_census})
    worker.serve(EXPULSIONS.name, {JobKind.LEDGER: services.banning.run})
    worker.serve(BROADCASTS.name, {JobKind.PUBLIC: broadcaster.run})


async def _open_intake(
    stack: AsyncExitStack,
    settings: Settings,
    api: Api,
    inbox: Inbox,
    timekeeper: Timekeeper,
    store: Store,
    metrics: Metrics,
    site: Site | None,
) -> Poller | Webhook:
    source: Poller | Webhook
    routes, port = [], settings.http_port
    if port is None and (settings.webhook_url or site):
        port = operations.DEFAULT_PORT
    if settings.webhook_url:
        source = Webhook(
            api, inbox, timekeeper, settings.webhook_url, settings.effective_webhook_secret or ""
        )
        routes.append(web.post(unquote(urlsplit(settings.webhook_url).path) or "/", source.receive))
    else:
        source = Poller(api, inbox, timekeeper)
        stack.push_async_callback(source.finish, _FINISH_SECONDS)
    if port is not None:
        zone = ZoneInfo(settings.timezone)
        own = operations.Operations(store, metrics, lambda: source.is_alive, zone).routes
        if site:
            routes = site.address.keep_out(routes) + site.routes
            own = site.address.keep_out(own, direct_only=True)
        routes += own
        await stack.enter_async_context(operations.serving(routes, settings.http_host, port, LARGEST_BODY))
        if site:
            stack.push_async_callback(site.sockets.aclose)
    return source


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Waits for Telegram for as long as it takes."""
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


async def _open_data(
    store: Store, services: Services, timekeeper: Timekeeper, bot_id: int, previous_bot_id: int | None
) -> None:
    for attempt in itertools.count():
        try:
            await restores.check_whole(store.redis)
            await owner.claim(store, bot_id, previous_bot_id)
            await timekeeper.beat()
            await store.counts.ask_for_census(store.clock.wall())
            await services.daily.read_calendar()
            await services.after_restore.run()
            return
        except UNAVAILABLE as error:  # it answered a moment ago, so it is loading its data, or can't write
            if attempt == 5:
                log.warning("Waiting for Redis: %s", error)
            await asyncio.sleep(0.2)
        except ResponseError as error:
            raise StartupError(f"Redis refuses the bot's commands: {error}") from None


async def _rewrite_files(redis: Client) -> None:
    """Returns once the files hold nothing that was deleted before the call."""
    try:
        await redis.bgrewriteaof()
    except ResponseError as error:  # one is running, from an earlier copy of the data
        raise TryLater(str(error)) from None
    while True:
        state = await redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            break
        await asyncio.sleep(0.05)
    if state["aof_last_bgrewrite_status"] != "ok":
        raise TryLater("Redis could not rewrite its files")


@asynccontextmanager
async def _background(work: Coroutine[Any, Any, Any]) -> AsyncIterator[asyncio.Task[Any]]:
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])
