"""News of changed matches, for the Mini App's open pages."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.database.channel import listen
from bot.database.connection import FAILURES, Client
from bot.store import keys
from bot.store.queue import Commit, Queue

CHANNEL = f"{keys.PREFIX}changes"

_MESSAGE = re.compile(r"(?P<sender>\w+) (?P<rev>[0-9]{1,18}) match:(?P<id>.+)")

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

    async def listen(self, hear: Callable[[str, int, Commit | None], None]) -> None:
        """For ever, give `hear` each changed match with its revision, and publish this process's commits.

        This process's own changes come with their commit. Another's may not come at all.
        """

        def heard(message: str) -> None:
            found = _MESSAGE.fullmatch(message)
            if found and found["sender"] != self._queue.name:
                hear(found["id"], int(found["rev"]), None)

        def committed(commit: Commit) -> None:
            if keys.kind_of(commit.subject) == "match":
                hear(keys.id_of(commit.subject), commit.rev, commit)

        self._queue.channel, self._queue.on_commit = CHANNEL, committed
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
