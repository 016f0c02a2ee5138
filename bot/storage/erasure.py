"""What /forget needs of each feature that stores a person, and of Redis's files."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from redis.exceptions import ResponseError

from bot.errors import TryLater
from bot.storage.redis.connection import Client


@dataclass(frozen=True, slots=True)
class ForgetPart:
    """One feature's part in /forget. Both steps must be safe to repeat."""

    leave: Callable[[int, str | None], Awaitable[bool]] | None = None
    """Given the id and the username. It is called again and again, until every feature's returns True."""
    erase: Callable[[int], Awaitable[None]] | None = None
    """Called after that, when no pending work can store the person again."""


async def rewrite_files(redis: Client) -> None:
    """Rewrite Redis's files, and return once they hold nothing that was deleted before the call."""
    try:
        await redis.bgrewriteaof()
    except ResponseError as error:  # one is running, from an earlier copy of the data
        raise TryLater(str(error)) from None
    while True:
        state = await redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            break
        await asyncio.sleep(0.05)
    if state["aof_last_bgrewrite_status"] != "ok":
        raise TryLater("Redis could not rewrite its files")
