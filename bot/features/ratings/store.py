"""Running totals for /stats and /top, per chat and per player, so that reading them costs a few lookups."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot.durations import DAY
from bot.features.ratings.rules import Standing, row_of
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.store import Store

_STANDINGS = Codec(Standing)

# Entering the history is what makes a match counted, so it can't be counted twice.
_COUNT = """
local history, standings, top = KEYS[1], KEYS[2], KEYS[3]
local match, ended_at = ARGV[1], ARGV[2]
if redis.call('ZSCORE', history, match) then return 1 end
for i = 3, #ARGV, 4 do
    if (redis.call('HGET', standings, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
for i = 3, #ARGV, 4 do
    redis.call('HSET', standings, ARGV[i], ARGV[i + 2])
    if ARGV[i + 3] ~= '' then redis.call('ZADD', top, ARGV[i + 3], ARGV[i]) end
end
redis.call('ZADD', history, ended_at, match)
return 1
"""

# In one step, since a match that ends meanwhile moves every rank.
_HISTORY = """
local rank = -1
if ARGV[2] ~= '' then rank = redis.call('ZREVRANK', KEYS[1], ARGV[2]) end
if not rank then return {} end
return redis.call('ZREVRANGE', KEYS[1], rank + 1, rank + ARGV[1])
"""


class Standings:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._count = store.redis.register_script(_COUNT)
        self._history = store.redis.register_script(_HISTORY)

    async def read(self, owner: str, rows: Sequence[str]) -> list[Standing]:
        return list(map(_parse, await self._texts(owner, rows)))

    async def of_players(self, club_id: int, user_ids: Sequence[int]) -> list[Standing]:
        rows = await self.read(keys.club(club_id), list(map(row_of, user_ids)))
        return [replace(row, user_id=user_id) for row, user_id in zip(rows, user_ids, strict=True)]

    async def count(
        self,
        owner: str,
        match_id: str,
        ended_at: float,
        rows: Sequence[str],
        update: Callable[[list[Standing]], Sequence[Standing]],
    ) -> None:
        """Add a match to an owner's history and update the named rows, exactly once."""
        names = [keys.key(owner, part) for part in ("history", "standings", "top")]
        while True:
            before = await self._texts(owner, rows)
            after = update(list(map(_parse, before))) if rows else []
            args: list[str | float] = [match_id, ended_at]
            for row, old, new in zip(rows, before, after, strict=True):
                args += row, old or "", _STANDINGS.dump(new), "" if new.rating is None else new.rating
            if await self._count(names, args):
                return

    async def history(self, user_id: int, count: int, before: str | None) -> list[str]:
        """A player's finished matches, latest first: from the latest, or from the one before that match."""
        return list(map(str, await self._history([keys.of_user(user_id, "history")], [count, before or ""])))

    async def claim_forfeit(self, pair: tuple[int, int], day: int, match_id: str) -> bool:
        """Whether this is the day's one win with no round played out that counts for a pair, in any chat.

        The key holds no one's id and outlasts /forget, which would otherwise earn a friend another such win.
        """
        digest = hashlib.sha256(f"forfeit {sorted(pair)} {day}".encode()).hexdigest()[:20]
        first = await self._redis.set(keys.key(f"forfeit:{digest}"), match_id, nx=True, get=True, ex=2 * DAY)
        return first in (None, match_id)

    async def top(self, club_id: int, count: int) -> list[Standing]:
        owner = keys.club(club_id)
        rows = await self._redis.zrevrange(keys.key(owner, "top"), 0, count - 1)
        return await self.of_players(club_id, [int(str(row)) for row in rows])

    async def place(self, club_id: int, user_id: int) -> int | None:
        """A player's place in a chat's table, from 1."""
        rank = await self._redis.zrevrank(keys.of_club(club_id, "top"), row_of(user_id))
        return rank + 1 if isinstance(rank, int) else None

    async def note_club(self, user_id: int, club_id: int, title: str) -> None:
        await self._redis.hset(keys.of_user(user_id, "clubs"), str(club_id), title)

    async def clubs_of(self, user_id: int) -> Mapping[int, str]:
        """The titles of the chats in which a player has a rating."""
        stored = await self._redis.hgetall(keys.of_user(user_id, "clubs"))
        return {int(club_id): str(title) for club_id, title in stored.items()}

    async def erase(self, club_id: int, user_id: int) -> None:
        """Take a player out of a chat's tables and its head-to-heads."""
        owner, row = keys.club(club_id), row_of(user_id)
        standings = keys.key(owner, "standings")
        rows = [row]
        for pattern in (f"{user_id}:*", f"*:{user_id}"):
            rows += [name async for name, _ in self._redis.hscan_iter(standings, pattern, count=1000)]
        for table in "top", "month":  # the second is from before seasons, and lasts until one carries it over
            await self._redis.zrem(keys.key(owner, table), row)
        await self._redis.hdel(standings, *rows)

    async def erase_own(self, user_id: int) -> None:
        await self._redis.delete(*(keys.of_user(user_id, part) for part in ("standings", "clubs")))

    async def _texts(self, owner: str, rows: Sequence[str]) -> list[str | None]:
        texts = await self._redis.hmget(keys.key(owner, "standings"), list(rows)) if rows else []
        return [None if text is None else str(text) for text in texts]


def _parse(text: str | None) -> Standing:
    return _STANDINGS.load_or(Standing(), text, "a row of statistics")
