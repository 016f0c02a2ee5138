"""The bot at Telegram's pace, with slow calls and flood limits: quick play, and a backlog after downtime."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.speed.bench import CHECKOUT
from bot.local_telegram import Button, LocalTelegram, Message, Pace, User
from tests.support.game import players
from tests.support.servers.process import BotProcess

THINKING = 0.1, 0.5
"""The least and the most seconds for which a player looks at the table before a press."""
SECOND_TAP_SECONDS = 0.1
PATIENCE = 180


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
class Presses:
    own: list[float] = field(default_factory=list)
    """The seconds from each press to the presser's redrawn table."""
    next: list[float] = field(default_factory=list)
    """The same, until the player to move has their buttons too."""
    repeats: int = 0
    refused_repeats: int = 0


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


class QuickPair:
    """Two friends in a match that is too long to end."""

    def __init__(self, telegram: LocalTelegram, dice: random.Random, double_taps: float) -> None:
        self._telegram = telegram
        self._dice = dice
        self._double_taps = double_taps
        self._users = telegram.user("Александра"), telegram.user("Константин")

    async def begin(self) -> None:
        group = self._telegram.group("Клуб", *self._users, supergroup=True)
        for user in self._users:
            await user.ask("/start")
        self._users[0].say(f"/play@{self._telegram.username} 500", group)
        await self._users[1].press("Принять", group, follow=False)
        await self._telegram.until(lambda: all(map(players.tables, self._users)) and self._mover())

    async def play(self, presses: Presses, is_over: Callable[[], bool]) -> None:
        """At least one press, so that there is always a figure."""
        while True:
            await asyncio.sleep(self._dice.uniform(*THINKING))
            await self.press(presses, twice=self._dice.random() < self._double_taps)
            if is_over():
                return

    async def press(self, presses: Presses, *, twice: bool = False) -> float:
        """Returns when the presser saw their table redrawn."""
        user, button = await self._telegram.until(self._mover)
        shown, began = button.message.content, time.monotonic()
        user.tap(button)
        if twice:
            await asyncio.sleep(SECOND_TAP_SECONDS)
        repeat = user.tap(button) if twice else None
        await user.chat.until(lambda: (table := _table(user)) and table.content != shown)
        seen = time.monotonic()
        await self._telegram.until(self._mover)
        presses.own.append(seen - began)
        presses.next.append(time.monotonic() - began)
        if repeat:
            answer = await repeat.answer()
            presses.repeats += 1
            presses.refused_repeats += bool(answer and answer.text)
        return seen

    def _mover(self) -> tuple[User, Button] | None:
        return next(((user, button) for user in self._users if (button := players.next_press(user))), None)


async def measure(plan: PacePlan, folder: Path) -> tuple[QuickPlay, Backlog]:
    async with LocalTelegram(history=30, patience=PATIENCE, pace=plan.pace) as telegram:
        with BotProcess(folder, telegram, environment={"PYTHONPATH": CHECKOUT}, flood_limits="on") as bot:
            await bot.start()
            pairs = [
                QuickPair(telegram, random.Random(seed), plan.double_taps) for seed in range(plan.matches)
            ]
            await asyncio.gather(*(pair.begin() for pair in pairs))
            quick = await _quick_play(telegram, pairs, plan.seconds)
            await bot.terminate()
            backlog = await _backlog(telegram, bot, pairs[0], plan.commands)
            if " ERROR " in bot.whole_log:
                raise AssertionError(f"The bot logged an error:\n{bot.whole_log}")
            return quick, backlog


async def _quick_play(telegram: LocalTelegram, pairs: list[QuickPair], seconds: float) -> QuickPlay:
    presses, end = Presses(), time.monotonic() + seconds
    await asyncio.gather(*(pair.play(presses, lambda: time.monotonic() > end) for pair in pairs))
    unchanged = sum("not modified" in (call.error or "") for call in telegram.refused)
    return QuickPlay(presses, unchanged, telegram.floods)


async def _backlog(telegram: LocalTelegram, bot: BotProcess, pair: QuickPair, commands: int) -> Backlog:
    floods, presses = telegram.floods, Presses()
    replies = asyncio.gather(*(_answered(telegram.user("Гость").say("/help")) for _ in range(commands)))
    queued = asyncio.create_task(pair.press(Presses()))
    await bot.start()
    began = time.monotonic()
    seen = await queued
    await pair.play(presses, replies.done)
    waits = [at - began for at in await replies if at]
    return Backlog(seen - began, presses, waits, telegram.floods - floods)


async def _answered(command: Message) -> float | None:
    """When the reply came, if it did."""
    try:
        await command.sender.chat.wait_for(after=command)
    except TimeoutError:
        return None
    return time.monotonic()


def _table(user: User) -> Message | None:
    return next(iter(players.tables(user)), None)
