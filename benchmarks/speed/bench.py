"""The floor and a bot for each size of the store, each a process with its own local Telegram."""

import asyncio
import itertools
import random
import signal
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from redis.asyncio import Redis

from benchmarks.speed import archive, machine
from benchmarks.speed.load import Crowd, Sample
from benchmarks.speed.seats import MID_ROUND, Friends, Visitor
from bot.features.match.store.records import MATCH
from bot.local_telegram import LocalTelegram
from bot.storage import keys
from tests.support.servers.process import BotProcess

CHECKOUT = Path(__file__).parents[2]
_MEMORY_READINGS = 10
STALL_MS = 100


@dataclass(frozen=True)
class Plan:
    """The defaults are the full run."""

    matches: int = 200
    rate: float = 50
    stored: tuple[int, ...] = (1_000, 10_000, 100_000)
    windows: int = 15
    """How often the floor, and each bot's whole play and text play, take their turns."""
    window_presses: int = 200
    head_start: int = 40
    """Each match first gets up to this many presses, so that their rounds don't all end together."""
    idle_seconds: float = 20
    memory_presses: int = 100_000
    flood_limits: str = "on"


@dataclass
class Play:
    """The figures at one size of the store."""

    stored: int
    floor: Sample
    text: Sample = field(default_factory=Sample)
    """Presses in mid-round only."""
    whole: Sample = field(default_factory=Sample)
    """Every press, with the reveals, their pictures, and rematches."""
    round_trips: int = 0
    """To Redis in text play, with those of the bot's routine work."""
    match_bytes: float = 0
    disk_stalls: list[int] = field(default_factory=list)
    """The milliseconds of Redis's slow fsyncs in whole play. Every press waits for them."""


class Bench:
    """One bot, with so many stored matches."""

    def __init__(self, plan: Plan, stored: int, bot: BotProcess, redis: Redis, crowd: Crowd) -> None:
        self.plan = plan
        self.stored = stored
        self.bot = bot
        self.redis = redis
        self.profiling = False
        self._crowd = crowd

    async def warm_up(self) -> None:
        await self.redis.config_set("latency-monitor-threshold", STALL_MS)
        await self._crowd.begin()
        dice = random.Random(1)
        seats = [seat for seat in self._crowd.seats for _ in range(dice.randint(0, self.plan.head_start))]
        await self._crowd.rush(dice.sample(seats, len(seats)))

    async def take_turn(self, play: Play) -> None:
        crowd, pace = self._crowd, (self.plan.window_presses, self.plan.rate)
        # Everyone first plays a turn. Those who waited for the other benches would get a nudge, and the
        # knocks that text play held back would swell whole play. Neither is part of steady play.
        await crowd.rush([*crowd.seats] * 4)
        await self.redis.latency_reset()
        await crowd.pace(play.whole, *pace)
        play.disk_stalls += (ms for _, ms in await self.redis.latency_history("aof-fsync-always"))
        before = await self._requests()
        with self._profile():
            await crowd.pace(play.text, *pace, kinds=MID_ROUND)
        play.round_trips += await self._requests() - before - 1

    async def idle(self) -> tuple[float, float]:
        """The shares of a core that the bot and its Redis take while no one presses."""
        pids = self.bot.process.pid, (await self.redis.info("server"))["process_id"]
        before = list(map(machine.cpu_seconds, pids))
        await asyncio.sleep(self.plan.idle_seconds)
        bot, redis = (
            (machine.cpu_seconds(pid) - start) / self.plan.idle_seconds
            for pid, start in zip(pids, before, strict=True)
        )
        return bot, redis

    async def memory(self) -> tuple[list[float], float]:
        """The bot's resident MiB after each tenth of a long, unpaced run of whole play, and its peak."""
        pid, seats, readings = self.bot.process.pid, itertools.cycle(self._crowd.seats), []
        for _ in range(_MEMORY_READINGS):
            await self._crowd.rush(itertools.islice(seats, self.plan.memory_presses // _MEMORY_READINGS))
            readings.append(machine.resident_mib(pid))
        return readings, machine.resident_mib(pid, peak=True)

    async def match_bytes(self) -> float:
        """A running match's hash, its three live lists, and its share of the due and running sets."""

        async def size(*names: str) -> int:
            return sum([await self.redis.memory_usage(name, samples=0) or 0 for name in names])

        own = []
        for seat in self._crowd.seats:
            owners = keys.club(seat.group.id), *(keys.user(user.id) for user in seat.users)
            lists = [keys.key(owner, "live") for owner in owners]
            for match_id in await self.redis.zrange(lists[0], 0, -1):
                own.append(await size(keys.key(MATCH.subject(match_id)), *lists))
        shared = await size(*(keys.tagged(tag, name) for tag in keys.TAGS for name in ("due", "running")))
        running = sum([await self.redis.scard(keys.tagged(tag, "running")) for tag in keys.TAGS])
        return mean(own) + shared / running

    async def _requests(self) -> int:
        """How often Redis has read from a client. A pipeline is one read, and so is this question."""
        return (await self.redis.info("stats"))["total_reads_processed"]

    @contextmanager
    def _profile(self) -> Iterator[None]:
        if self.profiling:
            self.bot.process.send_signal(signal.SIGUSR1)
        yield
        if self.profiling:
            self.bot.process.send_signal(signal.SIGUSR2)


async def play_in_turns(plan: Plan, floor: Crowd, benches: Sequence[Bench]) -> list[Play]:
    """Short windows take turns, so that the machine's drift and the matches' age affect all alike."""
    of_floor = Sample()
    plays = {each: Play(each.stored, of_floor) for each in benches}
    for _ in range(plan.windows):
        await floor.pace(of_floor, plan.window_presses, plan.rate)
        for each, play in plays.items():
            await each.take_turn(play)
    for each, play in plays.items():
        play.match_bytes = await each.match_bytes()
    return list(plays.values())


@asynccontextmanager
async def set_up(
    plan: Plan, sizes: Sequence[int], folder: Path, profile: Path | None = None
) -> AsyncIterator[tuple[Crowd, list[Bench]]]:
    """The floor's crowd, and the bots. They run as by default: long polling, with an embedded Redis."""
    async with AsyncExitStack() as stack:

        async def crowd(name: str, seat: type[Friends | Visitor], *module: str) -> tuple[BotProcess, Crowd]:
            telegram = await stack.enter_async_context(LocalTelegram(history=30, patience=90))
            command, environment = [sys.executable, "-m", *module], {"PYTHONPATH": CHECKOUT}
            process = BotProcess(
                folder / name,
                telegram,
                command=command,
                environment=environment,
                flood_limits=plan.flood_limits,
            )
            stack.enter_context(process).launch()
            return process, Crowd(
                telegram, process.process.pid, [seat(telegram) for _ in range(plan.matches)]
            )

        async def bench(stored: int) -> Bench:
            profiled = profile is not None and stored == sizes[0]
            module = ("benchmarks.speed.profiled", str(profile)) if profiled else ("bot",)
            bot, friends = await crowd(f"bot-{stored}", Friends, *module)
            await bot.logs("is running")
            socket = str((bot.data_dir / "redis.sock").readlink())
            redis = Redis(unix_socket_path=socket, decode_responses=True, protocol=2, socket_timeout=90)
            await archive.fill(await stack.enter_async_context(redis), stored)
            made = Bench(plan, stored, bot, redis, friends)
            made.profiling = profiled
            return made

        _, floor = await crowd("floor", Visitor, "benchmarks.speed.floor")
        benches = [await bench(stored) for stored in sizes]
        await floor.begin()
        await floor.rush([*floor.seats] * 2)
        for each in benches:
            await each.warm_up()
        yield floor, benches
        for each in benches:
            await each.bot.terminate()
            if " ERROR " in each.bot.log:
                raise AssertionError(f"The bot logged an error:\n{each.bot.log}")
