"""Keeps game time running while presses get through, and puts the stored work right after a break."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Awaitable, Callable, Collection

from redis.exceptions import ResponseError

from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

log = logging.getLogger(__name__)

BEAT_SECONDS = 2.0
"""The least time between two beats."""
_SET_BACK_SECONDS = 2.0
"""A smaller step of the wall clock delays nothing that a player would notice."""


class Timekeeper:
    """Beats the clock. The poller or the webhook tells it whether updates get through."""

    def __init__(self, store: Store) -> None:
        self._clock = store.clock
        self._queue = store.queue
        self.after_break: list[Callable[[], Awaitable[None]]] = []
        self._contact = asyncio.Event()
        self._arrivals: deque[tuple[float, Collection[asyncio.Task[None]]]] = deque()

    def note_contact(self) -> None:
        """Updates are getting through."""
        self._contact.set()

    def note_outage(self) -> None:
        self._clock.interrupt()

    def note_arrivals(self, moment: float, in_hand: Collection[asyncio.Task[None]]) -> None:
        """Every press sent before `moment`, by `time.monotonic`, is either handled or among these."""
        self._arrivals.append((moment, in_hand))

    async def run(self) -> None:
        """Beat for ever, each time on fresh proof that presses can get through."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._contact.clear()
            await self._contact.wait()
            try:
                await self.beat()
            except UNAVAILABLE:
                pass
            except ResponseError as error:
                log.error("The clocks stand still: %s", error)

    async def beat(self) -> None:
        handled = -math.inf
        while self._arrivals and all(press.done() for press in self._arrivals[0][1]):
            handled, _ = self._arrivals.popleft()
        # Before the beat, which would hide the step from a process that takes over after a crash.
        if (step := await self._clock.set_back_by()) > _SET_BACK_SECONDS:
            log.warning("The time has gone back by %d s, so the stored work is brought forward", step)
            await self._queue.bring_forward(step)
        is_break = await self._clock.beat()
        # After the beat, so that no one runs out of time before a break is known.
        self._clock.note_heard(handled)
        if is_break:
            for listener in self.after_break:
                await listener()
