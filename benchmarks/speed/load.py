"""Presses at a set rate or as fast as they go, and what they cost."""

import asyncio
import gc
import random
import time
from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from benchmarks.speed import machine
from benchmarks.speed.seats import Friends, Kind, Visitor
from bot.local_telegram import LocalTelegram

Seat = Friends | Visitor

_AT_ONCE = 16
_QUIET_SECONDS = 0.15


class Press(NamedTuple):
    kind: Kind
    latency: float
    """From when it was due, so that a slow bot can't hide behind a driver that waits for it."""
    lateness: float
    """The part of the latency before the press was made."""
    calls: int


@dataclass
class Sample:
    presses: list[Press] = field(default_factory=list)
    cpu_seconds: float = 0

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.presses)

    @property
    def calls_per_turn(self) -> float:
        halves = Kind.PICK_UP, Kind.DISCARD
        return sum(mean(press.calls for press in self.presses if press.kind is half) for half in halves)

    def latency_ms(self, share: float) -> float:
        return 1000 * _percentile((press.latency for press in self.presses), share)

    def lateness_ms(self, share: float) -> float:
        return 1000 * _percentile((press.lateness for press in self.presses), share)


class Crowd:
    """All who press the buttons of one bot process. They take turns."""

    def __init__(self, telegram: LocalTelegram, pid: int, seats: Sequence[Seat]) -> None:
        self.telegram = telegram
        self.seats = seats
        self._pid = pid
        self._line = deque(seats)
        self._dice = random.Random(1)

    async def begin(self) -> None:
        for start in range(0, len(self.seats), _AT_ONCE):
            await asyncio.gather(*(seat.begin() for seat in self.seats[start : start + _AT_ONCE]))

    async def rush(self, seats: Iterable[Seat]) -> None:
        """Make a press for each of these, unpaced. One seat may come many times."""
        wanted, busy = iter(seats), {seat: asyncio.Lock() for seat in self.seats}

        async def keep_pressing() -> None:
            for seat in wanted:
                async with busy[seat]:
                    await seat.press()

        await asyncio.gather(*(keep_pressing() for _ in range(_AT_ONCE)))
        await self._quiet()

    async def pace(self, sample: Sample, count: int, rate: float, kinds: Collection[Kind] = Kind) -> None:
        """Make presses of these kinds at random moments, `rate` a second, and add them to the sample."""
        # A collection in this process would count as the bot's latency.
        gc.collect()
        gc.disable()
        self.telegram.calls = deque()
        cpu = machine.cpu_seconds(self._pid)
        try:
            made = await self._arrivals(count, rate, kinds)
            await self._quiet()
        finally:
            gc.enable()
        sample.cpu_seconds += machine.cpu_seconds(self._pid) - cpu

        # A call belongs to the latest press in its match.
        calls: Counter[int] = Counter()
        for call in self.telegram.calls:
            causes = (
                i for i, (seat, at, _) in enumerate(made) if call.chat_id in seat.chats and at <= call.at
            )
            calls[max(causes, default=-1)] += 1
        sample.presses += (press._replace(calls=calls[i]) for i, (_, _, press) in enumerate(made))
        self.telegram.calls = deque(maxlen=100)

    async def _arrivals(
        self, count: int, rate: float, kinds: Collection[Kind]
    ) -> list[tuple[Seat, float, Press]]:
        began, tasks = time.monotonic(), []
        for offset in sorted(self._dice.uniform(0, count / rate) for _ in range(count)):
            await asyncio.sleep(began + offset - time.monotonic())
            while not (seat := next((seat for seat in self._line if seat.intent.kind in kinds), None)):
                if not (running := [task for task in tasks if not task.done()]):
                    return await asyncio.gather(*tasks)  # every match waits for a press of another kind
                await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            self._line.remove(seat)
            tasks.append(asyncio.create_task(self._press(seat, began + offset)))
        return await asyncio.gather(*tasks)

    async def _press(self, seat: Seat, due: float) -> tuple[Seat, float, Press]:
        kind, at = seat.intent.kind, time.monotonic()
        seen = await seat.press()
        self._line.append(seat)
        return seat, at, Press(kind, seen - due, at - due, calls=0)

    async def _quiet(self) -> None:
        """Wait for the work that trails a press, such as the group's copy of a reveal."""
        calls = None
        while calls != (calls := self.telegram.counts.total()):  # noqa: ASYNC110
            await asyncio.sleep(_QUIET_SECONDS)


def _percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]
