"""The Mini App's figures. The bot runs as by default, with the app switched on."""

import asyncio
import resource
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import ClientSession, TCPConnector

from benchmarks.speed import machine, phone
from benchmarks.speed.bench import CHECKOUT
from benchmarks.speed.load import Crowd, Sample
from benchmarks.speed.pages import PING_SECONDS, AppFriends
from benchmarks.speed.report import Row
from benchmarks.speed.seats import MID_ROUND, Friends, Kind
from bot.features.match.rules.turns import NUDGE_SECONDS
from bot.local_telegram import LocalTelegram
from tests.support.pages import app_settings
from tests.support.servers.process import BotProcess


@dataclass(frozen=True)
class AppPlan:
    """The defaults are the full run."""

    matches: int = 200
    """In the app, and as many again in the chat."""
    rate: float = 50
    windows: int = 8
    window_moves: int = 250
    turns: int = 10
    """Played in a browser."""
    tables: int = 2_000
    settle_seconds: float = NUDGE_SECONDS + 10
    """A match isn't idle until its one nudge has come."""
    idle_seconds: float = 2 * PING_SECONDS


async def measure(plan: AppPlan, folder: Path) -> AsyncIterator[Row]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    async with LocalTelegram(history=30, patience=90) as telegram:
        with BotProcess(
            folder / "app", telegram, environment={"PYTHONPATH": CHECKOUT}, **app_settings()
        ) as bot:
            await bot.start()
            async for row in phone.measure(telegram, bot, plan.turns):
                yield row
            yield await _idle(plan, telegram, bot)
            for row in _play_rows(plan, *await _play(plan, telegram, bot)):
                yield row
            await bot.terminate()
            if " ERROR " in bot.log:
                raise AssertionError(f"The bot logged an error:\n{bot.log}")


@asynccontextmanager
async def _open_tables(pairs: Sequence[AppFriends]) -> AsyncIterator[None]:
    async with ClientSession(connector=TCPConnector(limit=0)) as http, AsyncExitStack() as stack:
        for pair in pairs:
            await pair.open(http, stack)
        yield
        if lost := sum(page.socket.closed for pair in pairs for page in pair.pages):
            raise AssertionError(f"The bot closed {lost} of the sockets")


async def _play(plan: AppPlan, telegram: LocalTelegram, bot: BotProcess) -> tuple[Sample, Sample]:
    """Moves in mid-round, in the app and in the chat. Short windows take turns."""
    in_app, in_chat = Sample(), Sample()
    app, chat = (
        Crowd(telegram, bot.process.pid, [seat(telegram) for _ in range(plan.matches)])
        for seat in (AppFriends, Friends)
    )
    await app.begin()
    await chat.begin()
    async with _open_tables(app.seats):
        for _ in range(plan.windows):
            for crowd, sample in (app, in_app), (chat, in_chat):
                await crowd.rush([*crowd.seats] * 4)
                await crowd.pace(sample, plan.window_moves, plan.rate, kinds=MID_ROUND)
    return in_app, in_chat


def _play_rows(plan: AppPlan, in_app: Sample, in_chat: Sample) -> list[Row]:
    def latency(sample: Sample) -> str:
        return f"p99 {sample.latency_ms(0.99):.1f} ms, median {sample.latency_ms(0.5):.1f} ms"

    seen = Sample([press for press in in_app.presses if press.kind is not Kind.PICK_UP])
    calls = sum(press.calls for press in in_app.presses)
    return [
        Row(
            f"From a move in the Mini App to the opponent's page, at {plan.rate:g} moves/s",
            latency(seen),
            "no slower than the chat",
            all(seen.latency_ms(share) <= in_chat.latency_ms(share) for share in (0.5, 0.99)),
        ),
        Row("Press to redrawn table in the chat, on the same bot", latency(in_chat)),
        Row(
            "CPU per move in the Mini App", f"{in_app.cpu_ms:.2f} ms, and {in_chat.cpu_ms:.2f} ms in the chat"
        ),
        Row(
            "Bot API calls in mid-round, with both players in the Mini App",
            f"{calls} in {len(in_app.presses):,} moves",
            "none",
            not calls,
        ),
    ]


async def _idle(plan: AppPlan, telegram: LocalTelegram, bot: BotProcess) -> Row:
    pids = bot.process.pid, int((bot.data_dir / "redis.pid").read_text())
    pairs = [AppFriends(telegram) for _ in range(plan.tables // 2)]
    await Crowd(telegram, bot.process.pid, pairs).begin()
    await asyncio.sleep(plan.settle_seconds)
    memory = sum(map(machine.resident_mib, pids))
    async with _open_tables(pairs):
        cpu = sum(map(machine.cpu_seconds, pids))
        await asyncio.sleep(plan.idle_seconds)
        share = (sum(map(machine.cpu_seconds, pids)) - cpu) / plan.idle_seconds
        more = sum(map(machine.resident_mib, pids)) - memory
    return Row(
        f"{plan.tables:,} open, idle tables, for the bot and Redis together",
        f"{more:.0f} MiB more, and {share:.1%} of a core",
        "under 150 MiB and 5%",
        more < 150 and share < 0.05,
    )
