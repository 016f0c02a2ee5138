"""A load for each kind of limit that Telegram may have: on each chat, on all, and on a chat's minute."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.speed import crowd_report
from benchmarks.speed.cpu import Meter
from benchmarks.speed.pace import paced_bot
from benchmarks.speed.quick_players import DailyPlayer, FlatOut, Presses, QuickPair, answered, table_of
from benchmarks.speed.report import Row
from bot.local_telegram import LocalTelegram, Pace, User
from bot.local_telegram.faults import POSTING
from bot.local_telegram.monitor import Call

PATIENCE = 70
"""After so many seconds a player gives up. It is more than any `retry_after` of a limit for a minute."""


@dataclass(frozen=True)
class CrowdPlan:
    """The defaults are the full run."""

    pace: Pace = field(default_factory=Pace)
    double_taps: float = 0.3

    matches: int = 250
    opening_seconds: float = 10
    """The matches are dealt over this time, and then all are played at once."""
    live_seconds: float = 90
    thinking: tuple[float, float] = 2.5, 6.5
    """Before each press. With the wait for the table, that makes a live match's turn of 10 seconds."""

    per_second: int = 30
    people: int = 200
    arrival_seconds: float = 60
    rush_seconds: float = 120
    """Not all can finish in this time, so the limit presses to the end."""
    stranger_seconds: float = 2
    """How often a stranger sends /help."""

    per_minute: int = 20
    solo_seconds: float = 170


async def live(plan: CrowdPlan, telegram: LocalTelegram, meter: Meter) -> list[Row]:
    """Many live matches, and a limit on each chat only."""
    telegram.pace = plan.pace
    pairs = [QuickPair(telegram, random.Random(seed), plan.double_taps) for seed in range(plan.matches)]
    for pair in pairs:
        pair.thinking = plan.thinking

    async def begin(pair: QuickPair, delay: float) -> None:
        await asyncio.sleep(delay)
        await pair.begin()

    await asyncio.gather(
        *(begin(pair, plan.opening_seconds * n / len(pairs)) for n, pair in enumerate(pairs))
    )
    presses, began = Presses(), time.monotonic()
    with meter:
        stuck = await _stuck(
            pair.play(presses, lambda: time.monotonic() > began + plan.live_seconds) for pair in pairs
        )
    return list(crowd_report.live_rows(plan.matches, presses, meter.seconds, stuck, telegram.floods))


async def rush(plan: CrowdPlan, telegram: LocalTelegram, meter: Meter) -> list[Row]:
    """Everyone comes for the daily deal at once, strangers ask for help, and all chats share a limit."""
    telegram.pace, telegram.calls = replace(plan.pace, per_second=plan.per_second), deque()
    dice, seen, end = random.Random(1), crowd_report.Rush(), time.monotonic() + plan.rush_seconds
    strangers = int(plan.rush_seconds / plan.stranger_seconds)

    def is_over() -> bool:
        """Play goes on while a command waits, or the end of the load would answer it."""
        return time.monotonic() > end and len(seen.commands) == plan.people + strangers

    async def ask(command: str, delay: float) -> User | None:
        await asyncio.sleep(delay)
        user, began = telegram.user("Гость"), time.monotonic()
        at = await answered(user.say(command))
        seen.commands.append((command, at and at - began))
        return user if at else None

    async def play(seed: int, delay: float) -> None:
        if user := await ask("/daily", delay):
            player = DailyPlayer(user, random.Random(seed), plan.double_taps)
            seen.first_tables.append(await player.begin())
            await player.play(seen.presses, is_over)
            seen.finished += player.has_ended()

    with meter:
        seen.stuck = await _stuck(
            [
                *(play(seed, dice.uniform(0, plan.arrival_seconds)) for seed in range(plan.people)),
                *(ask("/help", number * plan.stranger_seconds) for number in range(strangers)),
            ]
        )
    return list(crowd_report.rush_rows(plan.people, plan.per_second, seen, _posts(telegram)))


async def solo(plan: CrowdPlan, telegram: LocalTelegram, meter: Meter) -> list[Row]:
    """One player against the computer, and a limit for a minute in their chat."""
    telegram.pace, telegram.calls = replace(plan.pace, per_minute_in_private=plan.per_minute), deque()
    user, redraws = telegram.user("Александра"), list[float]()
    player, end = FlatOut(user), time.monotonic() + plan.solo_seconds
    watching = asyncio.create_task(_watch(user, redraws))
    try:
        with meter:
            await player.begin()
            with suppress(TimeoutError):  # it shows as a table that stood still to the end
                await player.play(Presses(), lambda: time.monotonic() > end)
    finally:
        watching.cancel()
    return list(crowd_report.solo_rows(plan.per_minute, [*redraws, time.monotonic()], _posts(telegram)))


LOADS = {"crowd-live": live, "crowd-rush": rush, "crowd-solo": solo}


async def measure(load: str, plan: CrowdPlan, folder: Path) -> list[Row]:
    """Each load has a new bot, which has learnt nothing from the others."""
    async with paced_bot(folder / load, PATIENCE) as (telegram, bot):
        meter = Meter(bot.process.pid)
        return [*await LOADS[load](plan, telegram, meter), crowd_report.cpu_row(meter)]


async def _stuck(plays: Iterable[Awaitable[object]]) -> int:
    """Run them all, and count those who gave up waiting."""

    async def gives_up(play: Awaitable[object]) -> bool:
        try:
            await play
        except TimeoutError:
            return True
        return False

    return sum(await asyncio.gather(*map(gives_up, plays)))


async def _watch(user: User, redraws: list[float]) -> None:
    """Note each moment when the table shows something new. Other messages don't count."""
    shown = None

    def look() -> None:
        nonlocal shown
        if (table := table_of(user)) and table.content != shown:
            shown = table.content
            redraws.append(time.monotonic())

    await user.chat.changes.until(look, within=None)


def _posts(telegram: LocalTelegram) -> list[Call]:
    """The messages and edits, which are all that a limit can refuse."""
    return [call for call in telegram.calls if call.method in POSTING]
