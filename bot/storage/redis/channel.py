"""Listening to a Redis channel, on a connection of its own, through any loss of it."""

import asyncio
import logging
import random
from collections.abc import Callable

from redis import exceptions
from redis.asyncio import Connection

from bot.storage.redis.clients import DEADLINE, own_connection
from bot.storage.redis.connection import FAILURES, Client

log = logging.getLogger(__name__)

_QUIET_SECONDS = 10.0
_RETRY_SECONDS = 0.5
_REFUSED_SECONDS = 60.0


async def listen(redis: Client, channel: str, hear: Callable[[str], None]) -> None:
    """Pass on each message, for ever. What is published while it reconnects is lost."""
    was_refused = False
    while True:
        try:
            await _hear_out(_connection(redis), channel, hear)
        except exceptions.NoPermissionError:
            if not was_refused:
                log.warning("Redis refuses the channel %s, so other replicas' moves show late", channel)
            was_refused = True
            await asyncio.sleep(_REFUSED_SECONDS)
        except FAILURES:
            await asyncio.sleep(_RETRY_SECONDS)


def _connection(redis: Client) -> Connection:
    """A connection outside the pool, which commands may fill. On a cluster every node hears a message."""
    if not (urls := redis.primary_urls()):
        raise exceptions.ConnectionError("The cluster's nodes are being looked up")
    return own_connection(random.choice(urls))


async def _hear_out(connection: Connection, channel: str, hear: Callable[[str], None]) -> None:
    try:
        async with asyncio.timeout(DEADLINE):
            await connection.connect()  # type: ignore[no-untyped-call]
            await connection.send_command("SUBSCRIBE", channel)
        while True:
            reply = await connection.read_response(timeout=_QUIET_SECONDS)
            if reply is None:
                # A connection can die without a word.
                async with asyncio.timeout(DEADLINE):
                    await connection.send_command("PING")
                    reply = await connection.read_response()
            if reply[0] == "message":
                hear(reply[2])
    finally:
        await connection.disconnect(nowait=True)
