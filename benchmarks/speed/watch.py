"""One table's moves in the Mini App, with no one watching and with a crowd. Short windows take turns."""

import asyncio
import json
import resource
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import ClientSession
from redis.asyncio import Redis

from benchmarks.speed import stand
from benchmarks.speed.bench import CHECKOUT
from benchmarks.speed.load import Crowd, Sample
from benchmarks.speed.pages import AppFriends
from benchmarks.speed.report import Row
from benchmarks.speed.seats import MID_ROUND
from bot.features.match.store.records import MATCH, RECORDS
from bot.local_telegram import LocalTelegram
from bot.storage import keys
from tests.support.pages import app_settings, eventually
from tests.support.servers.process import BotProcess

SLOWER = 0.2


@dataclass(frozen=True)
class WatchPlan:
    """The defaults are the full run."""

    onlookers: int = 500
    rate: float = 10
    windows: int = 4
    window_moves: int = 40


async def measure(plan: WatchPlan, folder: Path) -> list[Row]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    alone, watched, arrival_calls = Sample(), Sample(), 0
    async with LocalTelegram(history=30, patience=90) as telegram, AsyncExitStack() as stack:
        bot = BotProcess(folder / "watch", telegram, environment={"PYTHONPATH": CHECKOUT}, **app_settings())
        await stack.enter_context(bot).start()
        pair = AppFriends(telegram)
        crowd = Crowd(telegram, bot.process.pid, [pair])
        await crowd.begin()
        people = [telegram.user(f"Зритель {n}").init_data() for n in range(plan.onlookers)]
        url = f"{bot.settings['web_app_url']}api/socket"
        orders = {"url": url, "ticket": await _ticket(bot, pair), "people": people}
        async with ClientSession() as http, AsyncExitStack() as pages:
            await pair.open(http, pages)
            await crowd.rush([pair] * 4)
            for _ in range(plan.windows):
                await _play(plan, crowd, alone)
                before = _calls(telegram)
                async with _watching(orders, pair):
                    arrival_calls += _calls(telegram) - before
                    await _play(plan, crowd, watched)
        await bot.terminate()
        if " ERROR " in bot.log:
            raise AssertionError(f"The bot logged an error:\n{bot.log}")
    return _rows(plan, alone, watched, arrival_calls)


async def _ticket(bot: BotProcess, pair: AppFriends) -> str | None:
    subject, socket = (
        MATCH.subject(pair.addresses[0].query["match"]),
        (bot.data_dir / "redis.sock").readlink(),
    )
    async with Redis(unix_socket_path=str(socket), decode_responses=True, protocol=2) as redis:
        return RECORDS.load(await redis.hget(keys.key(subject), "record"), subject).ticket


@asynccontextmanager
async def _watching(orders: dict, pair: AppFriends) -> AsyncIterator[None]:
    """Within the block the players know of the whole crowd. It must see their last move before it leaves."""
    pipe, page = asyncio.subprocess.PIPE, pair.pages[0]
    process = await asyncio.create_subprocess_exec(sys.executable, stand.__file__, stdin=pipe, stdout=pipe)

    async def tell(line: str) -> None:
        process.stdin.write(f"{line}\n".encode())
        if not await asyncio.wait_for(process.stdout.readline(), 90):
            raise AssertionError("The onlookers' process has failed")

    try:
        await tell(json.dumps(orders))
        await eventually(lambda: page.table["onlookers"] == len(orders["people"]))
        yield
        await tell(str(min(one.table["number"] for one in pair.pages)))
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    await eventually(lambda: page.table["onlookers"] == 0)


async def _play(plan: WatchPlan, crowd: Crowd, sample: Sample) -> None:
    """Rounds end outside the sample, since a reveal is posted in the chats whoever watches."""
    [pair], wanted = crowd.seats, len(sample.presses) + plan.window_moves
    while left := wanted - len(sample.presses):
        if pair.intent.kind in MID_ROUND:
            await crowd.pace(sample, left, plan.rate, kinds=MID_ROUND)
        else:
            await _end_round(crowd, pair)


async def _end_round(crowd: Crowd, pair: AppFriends) -> None:
    """Make a move that may end the round, and if it does, wait for the reveal in every chat."""
    rounds, calls = len(pair.pages[0].table["sheet"]), _calls(crowd.telegram)
    await crowd.rush([pair])
    if len(pair.pages[0].table["sheet"]) > rounds:
        await eventually(lambda: _calls(crowd.telegram) >= calls + len(pair.chats))


def _calls(telegram: LocalTelegram) -> int:
    return telegram.counts.total() - telegram.counts["getUpdates"]


def _rows(plan: WatchPlan, alone: Sample, watched: Sample, arrival_calls: int) -> list[Row]:
    def taken_ms(sample: Sample, share: float) -> float:
        """From when the move was made: at one table, a move that is due must wait for the one before."""
        own = [press._replace(latency=press.latency - press.lateness) for press in sample.presses]
        return Sample(own).latency_ms(share)

    def compared(share: float) -> tuple[float, str]:
        base, crowded = taken_ms(alone, share), taken_ms(watched, share)
        return crowded / base, f"{crowded / base:.2f}× ({crowded:.1f} ms against {base:.1f} ms)"

    (ratio, median), (_, tail) = compared(0.5), compared(0.9)
    without, calls = (sum(press.calls for press in sample.presses) for sample in (alone, watched))
    calls += arrival_calls
    return [
        Row(
            f"A player's move with {plan.onlookers} onlookers, at {plan.rate:g} moves/s: the median",
            median,
            f"under {SLOWER:.0%} slower",
            ratio < 1 + SLOWER,
        ),
        Row("The same: p90", tail),
        Row("The bot's CPU per move with them", f"{watched.cpu_ms:.1f} ms against {alone.cpu_ms:.1f} ms"),
        Row("Bot API calls with them", f"{calls} against {without}", "no more", calls <= without),
    ]
