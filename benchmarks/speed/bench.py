"""The bot and the floor, each in a process of its own with its own local Telegram, and the measurements."""

import asyncio
import itertools
import random
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from redis.asyncio import Redis

from benchmarks.speed import archive, machine
from benchmarks.speed.load import Crowd, Sample
from benchmarks.speed.seats import MID_ROUND, Friends, Visitor
from bot.demo import LocalTelegram
from bot.store import keys
from tests.support.process import BotProcess

_CHECKOUT = Path(__file__).parents[2]
_MEMORY_READINGS = 10


@dataclass(frozen=True)
class Plan:
    """The defaults are the full run."""

    matches: int = 200
    rate: float = 50
    stored: tuple[int, ...] = (1_000, 10_000, 100_000)
    windows: int = 15
    """For each size of the store: how often the floor, text play and whole play take their turns."""
    window_presses: int = 200
    head_start: int = 40
    """Each match first gets up to this many presses, so that their rounds don't all end together."""
    idle_seconds: float = 20
    memory_presses: int = 100_000


@dataclass
class Play:
    """The figures at one size of the store."""

    stored: int
    floor: Sample = field(default_factory=Sample)
    text: Sample = field(default_factory=Sample)
    """Presses in mid-round only."""
    whole: Sample = field(default_factory=Sample)
    """Every press, with the reveals, their pictures, and rematches."""
    match_bytes: float = 0


class Bench:
    def __init__(self, plan: Plan, bot: BotProcess, redis: Redis, crowd: Crowd, floor: Crowd) -> None:
        self.plan = plan
        self.bot = bot
        self.redis = redis
        self.profiling = False
        self._crowd = crowd
        self._floor = floor
        self._stored = 0

    async def warm_up(self) -> None:
        await self._floor.begin()
        await self._floor.rush([*self._floor.seats] * 2)
        await self._crowd.begin()
        dice = random.Random(1)
        seats = [seat for seat in self._crowd.seats for _ in range(dice.randint(0, self.plan.head_start))]
        await self._crowd.rush(dice.sample(seats, len(seats)))

    async def store(self, matches: int) -> None:
        await archive.fill(self.redis, self._stored, matches)
        self._stored = matches
        # Players who have been kept waiting get a nudge, which isn't part of steady play.
        await self._crowd.rush([*self._crowd.seats] * 4)

    async def play(self) -> Play:
        """Short windows take turns, so that a machine whose speed drifts affects all three alike."""
        play, crowd, pace = Play(self._stored), self._crowd, (self.plan.window_presses, self.plan.rate)
        for _ in range(self.plan.windows):
            await self._floor.pace(play.floor, *pace)
            await crowd.pace(play.whole, *pace)
            due_before = {seat for seat in crowd.seats if seat.intent.kind not in MID_ROUND}
            with self._profile():
                await crowd.pace(play.text, *pace, kinds=MID_ROUND)
            # The presses that were held back would otherwise swell the next window of whole play.
            await crowd.rush(due_before)
        play.match_bytes = await self._match_bytes()
        return play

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

    async def _match_bytes(self) -> float:
        """A running match's hash, its three live lists, and its share of the due and running sets."""

        async def size(*names: str) -> int:
            return sum([await self.redis.memory_usage(name, samples=0) or 0 for name in names])

        own = []
        for seat in self._crowd.seats:
            owners = keys.club(seat.group.id), *(keys.user(user.id) for user in seat.users)
            lists = [keys.key(owner, "live") for owner in owners]
            for match_id in await self.redis.zrange(lists[0], 0, -1):
                own.append(await size(keys.key(keys.match(match_id)), *lists))
        shared = await size(*(keys.tagged(tag, name) for tag in keys.TAGS for name in ("due", "running")))
        running = sum([await self.redis.scard(keys.tagged(tag, "running")) for tag in keys.TAGS])
        return mean(own) + shared / running

    @contextmanager
    def _profile(self) -> Iterator[None]:
        if self.profiling:
            self.bot.process.send_signal(signal.SIGUSR1)
        yield
        if self.profiling:
            self.bot.process.send_signal(signal.SIGUSR2)


@asynccontextmanager
async def bench(plan: Plan, folder: Path, profile: Path | None = None) -> AsyncIterator[Bench]:
    """The bot runs as it does by default: long polling, with its embedded Redis."""
    async with AsyncExitStack() as stack:

        async def crowd(name: str, seat: type[Friends | Visitor], *module: str) -> tuple[BotProcess, Crowd]:
            telegram = await stack.enter_async_context(LocalTelegram(history=30, patience=90))
            command, environment = [sys.executable, "-m", *module], {"PYTHONPATH": _CHECKOUT}
            process = BotProcess(folder / name, telegram, command=command, environment=environment)
            stack.enter_context(process).launch()
            return process, Crowd(
                telegram, process.process.pid, [seat(telegram) for _ in range(plan.matches)]
            )

        _, floor = await crowd("floor", Visitor, "benchmarks.speed.floor")
        module = ("benchmarks.speed.profiled", str(profile)) if profile else ("bot",)
        bot, friends = await crowd("bot", Friends, *module)
        await bot.logs("is running")
        socket = str((bot.data_dir / "redis.sock").readlink())
        redis = Redis(unix_socket_path=socket, decode_responses=True, protocol=2, socket_timeout=90)
        made = Bench(plan, bot, await stack.enter_async_context(redis), friends, floor)
        made.profiling = profile is not None
        await made.warm_up()
        yield made
        await bot.terminate()
        if " ERROR " in bot.log:
            raise AssertionError(f"The bot logged an error:\n{bot.log}")
