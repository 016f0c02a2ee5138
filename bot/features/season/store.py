"""Seasons in Redis: a record for each chat, and beside it the tables of its open months."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from bot.durations import DAY
from bot.features.season.rules import ClubSeasons, Tally
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema, batched
from bot.storage.store import Store

SEASONS = Schema("season", Codec(ClubSeasons))

_TALLIES = Codec(Tally)
_DATES = keys.key("seasons")
_CLAIM_SECONDS = 40 * DAY
"""Until both months that a result could belong to are fixed."""
_OLD_BASE = 100_000
_CLUBS_AT_ONCE = 32

# The record's revision is checked, so that nothing is added to a table that has just been fixed.
_WRITE = """
local rev, user, before, after, rank = unpack(ARGV)
if redis.call('HGET', KEYS[1], 'rev') ~= rev then return 0 end
if (redis.call('HGET', KEYS[3], user) or '') ~= before then return 0 end
redis.call('ZADD', KEYS[2], rank, user)
redis.call('HSET', KEYS[3], user, after)
return 1
"""


class SeasonStore:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self.records = Repository(store, SEASONS)
        self._write = store.redis.register_script(_WRITE)

    async def begin(self, now: float) -> float:
        """When this data first had seasons."""
        await self._redis.hsetnx(_DATES, "since", now)
        return float(await self._redis.hget(_DATES, "since") or now)

    async def note_restore(self, now: float) -> None:
        await self._redis.hset(_DATES, "restored", now)

    async def restored_at(self) -> float:
        return float(await self._redis.hget(_DATES, "restored") or 0)

    async def claim_month(self, club: int, result_id: str, month: int) -> int:
        """The month that a result was first given."""
        name = keys.key(SEASONS.subject(str(club)), f"month:{result_id}")
        return int(str(await self._redis.set(name, month, nx=True, get=True, ex=_CLAIM_SECONDS) or month))

    async def change_tally(
        self, seasons: ClubSeasons, month: int, user_id: int, decide: Callable[[Tally], Tally]
    ) -> bool:
        """False if the tally or the record has changed meanwhile."""
        ranks, tallies = _table(int(seasons.id), month)
        text: Any = await self._redis.hget(tallies, str(user_id))
        if (after := decide(before := _parse(text))) == before:
            return True
        await self._redis.sadd(_clubs(user_id), seasons.id)  # first, so that /forget is sure to find it
        args = seasons.rev, user_id, text or "", _TALLIES.dump(after), after.rank
        return bool(await self._write([keys.key(SEASONS.subject(seasons.id)), ranks, tallies], args))

    async def top(self, club: int, month: int, count: int, start: int = 0) -> list[Tally]:
        user_ids: Any = await self._redis.zrevrange(_table(club, month)[0], start, start + count - 1)
        return await self._tallies(club, month, user_ids)

    async def placed(self, club: int, month: int, user_id: int) -> list[tuple[int, Tally]]:
        """A player's place, from 1, and their tally, if they have one."""
        rank = await self._redis.zrevrank(_table(club, month)[0], user_id)
        if not isinstance(rank, int):
            return []
        return [(rank + 1, one) for one in await self._tallies(club, month, [str(user_id)])]

    async def size(self, club: int, month: int) -> int:
        return await self._redis.zcard(_table(club, month)[0])

    async def drop_table(self, club: int, month: int) -> None:
        await self._redis.delete(*_table(club, month))

    async def remove(self, club: int, month: int, user_id: int) -> None:
        ranks, tallies = _table(club, month)
        await self._redis.zrem(ranks, user_id)
        await self._redis.hdel(tallies, str(user_id))

    async def clubs_of(self, user_id: int) -> list[int]:
        """The chats in whose seasons a person has played."""
        return list(map(int, await self._redis.smembers(_clubs(user_id))))

    async def drop_clubs(self, user_id: int) -> None:
        await self._redis.delete(_clubs(user_id))

    async def is_carried_over(self) -> bool:
        return await self._redis.hexists(_DATES, "carried")

    async def note_carried_over(self) -> None:
        await self._redis.hset(_DATES, "carried", 1)

    def clubs_with_old_tables(self) -> AsyncIterator[list[int]]:
        """It goes through every key of every node. A club may come twice."""
        names = self._redis.scan_iter(f"{keys.PREFIX}{{*}}:club:*:month", count=1000)
        return batched((int(name.split(":")[-2]) async for name in names), _CLUBS_AT_ONCE)

    async def old_table(self, club: int) -> list[tuple[int, int, int, int]]:
        """The table by wins that came before seasons, best first: a player, a month, matches and wins."""
        scored: Any = await self._redis.zrevrange(keys.of_club(club, "month"), 0, -1, withscores=True)
        rows = []
        for user_id, score in scored:
            rest, spared = divmod(int(score), _OLD_BASE)
            month, wins = divmod(rest, _OLD_BASE)
            rows.append((int(user_id), month, wins + _OLD_BASE - 1 - spared, wins))
        return rows

    async def drop_old_table(self, club: int) -> None:
        await self._redis.delete(keys.of_club(club, "month"))

    async def _tallies(self, club: int, month: int, user_ids: Sequence[str]) -> list[Tally]:
        texts: Any = await self._redis.hmget(_table(club, month)[1], list(user_ids)) if user_ids else []
        return [tally for tally in map(_parse, texts) if tally.player.id is not None]


def _parse(text: str | None) -> Tally:
    return _TALLIES.load_or(Tally(), text, "a row of a season's table")


def _table(club: int, month: int) -> list[str]:
    return [keys.key(SEASONS.subject(str(club)), f"{month}:{part}") for part in ("ranks", "tallies")]


def _clubs(user_id: int) -> str:
    return keys.of_user(user_id, "seasons")
