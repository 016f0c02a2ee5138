"""News of changed matches and of players' new ones, for the Mini App's open pages."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.features.match.store.records import MATCH
from bot.storage import keys
from bot.storage.queue import Commit
from bot.storage.redis.channel import listen
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

CHANNEL = f"{keys.PREFIX}changes"
RECOUNTED = "recounted match:"
"""With a match's id, the message that its count of onlookers has changed."""
LIVE_WATCHED = 100
"""How many of a player's latest live matches are watched: more than the limits let anyone have."""

_MESSAGE = re.compile(r"(?P<sender>\w+) (?P<rev>[0-9]{1,18}) match:(?P<id>.+)")
_LISTED = re.compile(r"listed user:(?P<id>[0-9]{1,18})")

_REVISIONS = """
local revs = {}
for i, hash in ipairs(KEYS) do revs[i] = tonumber(redis.pcall('HGET', hash, 'rev')) or 0 end
return table.concat(revs, ' ')
"""

_LIVE_LISTS = """
local lists = {}
for i, list in ipairs(KEYS) do lists[i] = table.concat(redis.pcall('ZRANGE', list, -ARGV[1], -1), ' ') end
return table.concat(lists, ',')
"""


class Changes:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._queue = store.queue
        self._revisions = store.redis.register_script(_REVISIONS)
        self._live_lists = store.redis.register_script(_LIVE_LISTS)

    async def listen(
        self,
        hear: Callable[[str, int, Commit | None], None],
        listed: Callable[[int], None],
        recounted: Callable[[str], None],
    ) -> None:
        """For ever, give `hear` each changed match with its revision, and publish this process's commits.

        This process's own changes come with their commit. Another's may not come at all.
        `listed` is given each player whose list of live matches has gained one, and `recounted` each match
        whose count of onlookers has changed.
        """

        def heard(message: str) -> None:
            found = _MESSAGE.fullmatch(message)
            if found and found["sender"] != self._queue.name:
                hear(found["id"], int(found["rev"]), None)
            elif player := _LISTED.fullmatch(message):
                listed(int(player["id"]))
            elif message.startswith(RECOUNTED):
                recounted(message.removeprefix(RECOUNTED))

        def committed(commit: Commit) -> None:
            if keys.kind_of(commit.subject) == MATCH.name:
                hear(keys.id_of(commit.subject), commit.rev, commit)

        self._queue.channel, self._queue.on_commit = CHANNEL, committed
        await listen(self._redis, CHANNEL, heard)

    async def revisions(self, match_ids: Sequence[str]) -> dict[str, int]:
        """Each match's revision, 0 if it isn't stored. Those on a node that doesn't answer are left out."""
        found: dict[str, int] = {}

        async def read(ids: list[str]) -> None:
            with suppress(*FAILURES):
                reply = await self._revisions([keys.key(MATCH.subject(one)) for one in ids])
                found.update(zip(ids, map(int, reply.split()), strict=True))

        await asyncio.gather(*map(read, keys.by_tag(match_ids, MATCH.subject).values()))
        return found

    async def live_lists(self, user_ids: Sequence[int]) -> dict[int, list[str]]:
        """The ids of each player's live matches. Players on a node that doesn't answer are left out."""
        found: dict[int, list[str]] = {}

        async def read(ids: list[int]) -> None:
            with suppress(*FAILURES):
                names = [keys.of_user(one, "live") for one in ids]
                reply = await self._live_lists(names, [LIVE_WATCHED])
                found.update(zip(ids, map(str.split, reply.split(",")), strict=True))

        await asyncio.gather(*map(read, keys.by_tag(user_ids, keys.user).values()))
        return found
