"""Unix time that doesn't jump when the machine's clock does."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

LOOK_SECONDS = 5.0
SETTLE_SECONDS = 60.0
"""How long a machine's clock that has jumped is given to come back."""
_CLOSE_SECONDS = 5.0
"""Telegram gives whole seconds, and late, so a machine that is this close to it has the better time."""


class SteadyTime:
    """Call it for the time. It is set at the start, and from then on counts the seconds that pass.

    Telegram's clients count deadlines down, so where the machine's time differs, Telegram's is right.
    """

    def __init__(self, ask_telegram: Callable[[], Awaitable[float | None]]) -> None:
        """`ask_telegram` gives None for a server that doesn't tell the time."""
        self._ask_telegram = ask_telegram
        self._offset = self._machines_offset = _machines_offset()

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    async def set(self) -> None:
        told = await self._ask_telegram()
        self._offset = self._machines_offset = _machines_offset()
        if told is not None and abs(error := self() - told) > _CLOSE_SECONDS:
            log.warning("This machine's clock is %+d s from Telegram's, so the bot goes by Telegram's", error)
            self._offset -= error

    async def keep(self, on_set: Callable[[], None]) -> None:
        """For ever, set it anew after a jump of the machine's clock: the machine may have been asleep."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if self._has_jumped():
                await asyncio.sleep(SETTLE_SECONDS)
                if self._has_jumped():
                    await self.set()
                    on_set()

    def _has_jumped(self) -> bool:
        return abs(_machines_offset() - self._machines_offset) > _CLOSE_SECONDS


def _machines_offset() -> float:
    return time.time() - time.monotonic()
