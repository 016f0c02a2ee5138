"""One restore at a time, from whichever machine."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.errors import StartupError
from bot.storage import keys
from bot.storage.redis.connection import FAILURES, Client

LOCK = keys.key("restorer")
LAPSE_SECONDS = 15.0
"""How long the lock of a restore that was killed keeps the next one waiting."""
_RENEW_SECONDS = 0.25


@asynccontextmanager
async def held(redis: Client) -> AsyncIterator[None]:
    """Hold the lock. If it can't be kept, the block ends with `TimeoutError`, since another may take it."""
    lock = redis.lock(LOCK, timeout=LAPSE_SECONDS, blocking=False)
    least = math.inf
    while not await lock.acquire():
        if (left := await redis.pttl(LOCK)) > least:  # it has been renewed, so its holder lives
            raise StartupError("Another restore is running on this Redis: let it end")
        least = left
        await asyncio.sleep(_RENEW_SECONDS / 2)
    async with asyncio.timeout(LAPSE_SECONDS) as limit:
        renewing = asyncio.create_task(_renew(lock, limit))
        try:
            yield
        finally:
            renewing.cancel()
            with suppress(*FAILURES):
                await lock.release()


async def _renew(lock: Any, limit: asyncio.Timeout) -> None:
    while not limit.expired():
        await asyncio.sleep(_RENEW_SECONDS)
        asked_at = asyncio.get_running_loop().time()
        with suppress(*FAILURES):
            if await lock.reacquire() and not limit.expired():
                limit.reschedule(asked_at + LAPSE_SECONDS)
