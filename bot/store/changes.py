"""News of changed matches, for the Mini App's open pages."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.database.channel import listen
from bot.database.connection import FAILURES, Client
from bot.store import keys
from bot.store.queue import Queue

CHANNEL = f"{keys.PREFIX}changes"

_REVISIONS = """
local revs = {}
for i, hash in ipairs(KEYS) do revs[i] = tonumber(redis.pcall('HGET', hash, 'rev')) or 0 end
return table.concat(revs, ' ')
"""


class Changes:
    def __init__(self, redis: Client, queue: Queue) -> None:
        self._redis = redis
        self._queue = queue
        self._revisions = redis.register_script(_REVISIONS)

    async def listen(self, hear: Callable[[str, int], None]) -> None:
        """For ever, give `hear` each changed match with its revision, and publish this process's commits.

        A change may be heard twice, or not at all.
        """

        def heard(message: str) -> None:
            subject, _, rev = message.rpartition(" ")
            if keys.kind_of(subject) == "match" and rev.isdecimal():
                hear(keys.id_of(subject), int(rev))

        self._queue.channel, self._queue.on_commit = CHANNEL, heard
        await listen(self._redis, CHANNEL, heard)

    async def revisions(self, match_ids: Sequence[str]) -> dict[str, int]:
        """0 for a match that isn't stored. Those on a node that doesn't answer are left out."""
        found: dict[str, int] = {}

        async def read(ids: list[str]) -> None:
            with suppress(*FAILURES):
                reply = await self._revisions([keys.key(keys.match(one)) for one in ids])
                found.update(zip(ids, map(int, reply.split()), strict=True))

        await asyncio.gather(*map(read, keys.by_tag(match_ids, keys.match).values()))
        return found
