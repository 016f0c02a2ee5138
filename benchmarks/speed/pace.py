"""The bot at Telegram's pace, with slow calls and flood limits: quick play, and a backlog after downtime."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.speed.bench import CHECKOUT
from benchmarks.speed.quick_players import Presses, QuickPair, answered
from bot.local_telegram import LocalTelegram, Pace
from tests.support.servers.process import BotProcess

PATIENCE = 180

Step = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class PacePlan:
    """The defaults are the full run."""

    matches: int = 10
    """Each sends up to two messages a second, so these fit under the limit of 30 in all."""
    seconds: float = 90
    double_taps: float = 0.3
    commands: int = 1000
    pace: Pace = field(default_factory=lambda: Pace(per_second=30, retry_after=(5, 40)))


@dataclass
class QuickPlay:
    presses: Presses
    needless_edits: int
    floods: int


@dataclass
class Backlog:
    """Times count from when the bot is running again."""

    queued_press: float
    presses: Presses
    replies: list[float]
    floods: int


async def measure(plan: PacePlan, folder: Path) -> tuple[QuickPlay, Backlog]:
    async with paced_bot(folder, PATIENCE) as (telegram, bot):
        return await play(plan, telegram, bot.terminate, bot.start)


@asynccontextmanager
async def paced_bot(folder: Path, patience: float) -> AsyncIterator[tuple[LocalTelegram, BotProcess]]:
    """A running bot that paces itself, as by default. It must log no error."""
    async with LocalTelegram(history=30, patience=patience) as telegram:
        with BotProcess(folder, telegram, environment={"PYTHONPATH": CHECKOUT}, flood_limits="on") as bot:
            await bot.start()
            yield telegram, bot
            if " ERROR " in bot.whole_log:
                raise AssertionError(f"The bot logged an error:\n{bot.whole_log}")


async def play(plan: PacePlan, telegram: LocalTelegram, stop: Step, start: Step) -> tuple[QuickPlay, Backlog]:
    """The bot is running. `stop` and `start` make its downtime."""
    telegram.pace = plan.pace
    pairs = [QuickPair(telegram, random.Random(seed), plan.double_taps) for seed in range(plan.matches)]
    await asyncio.gather(*(pair.begin() for pair in pairs))
    quick = await _quick_play(telegram, pairs, plan.seconds)
    await stop()
    return quick, await _backlog(telegram, start, pairs[0], plan.commands)


async def _quick_play(telegram: LocalTelegram, pairs: list[QuickPair], seconds: float) -> QuickPlay:
    presses, end = Presses(), time.monotonic() + seconds
    await asyncio.gather(*(pair.play(presses, lambda: time.monotonic() > end) for pair in pairs))
    unchanged = sum("not modified" in (call.error or "") for call in telegram.refused)
    return QuickPlay(presses, unchanged, telegram.floods)


async def _backlog(telegram: LocalTelegram, start: Step, pair: QuickPair, commands: int) -> Backlog:
    floods, presses = telegram.floods, Presses()
    replies = asyncio.gather(*(answered(telegram.user("Гость").say("/help")) for _ in range(commands)))
    queued = asyncio.create_task(pair.press(Presses()))
    await start()
    began = time.monotonic()
    seen = await queued
    await pair.play(presses, replies.done)
    waits = [at - began for at in await replies if at]
    return Backlog(seen - began, presses, waits, telegram.floods - floods)
