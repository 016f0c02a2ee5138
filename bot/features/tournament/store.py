"""Tournaments as a kind of stored subject, and the lists of them."""

import asyncio
import base64
import hashlib
from collections.abc import Iterable
from typing import Any

from bot.features.tournament.rules.tournament import Tournament
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema
from bot.storage.store import Store


def _is_sound(tournament: Tournament) -> bool:
    games = [game for tour in tournament.tours for game in tour]
    seeds = {*tournament.podium, *(seed for game in games for seed in (*game.players, game.winner))}
    return seeds <= {None, *range(len(tournament.entrants))}


TOURNAMENT = Schema("tournament", Codec(Tournament), _is_sound)

_PAGE = 20


def id_at(club_id: int, topic: int | None, serial: int) -> str:
    """Two who open a chat's next sign-up at once write the same record, so one of them loses the race."""
    digest = hashlib.sha256(f"tournament {club_id} {topic or 0} {serial}".encode()).digest()
    return base64.b32encode(digest[:10]).decode().lower()


class TournamentRecords(Repository[Tournament]):
    def __init__(self, store: Store) -> None:
        super().__init__(store.redis, store.queue, TOURNAMENT)

    async def last_serial(self, club_id: int, topic: int | None) -> int:
        """It may lag. 0 if there has been no tournament here."""
        return int(await self._redis.zscore(_serials(club_id), str(topic or 0)) or 0)

    async def note_serial(self, tournament: Tournament) -> None:
        venue = tournament.venue
        await self._redis.zadd(_serials(venue.club), {str(venue.topic or 0): tournament.serial}, gt=True)

    async def latest_by_topic(self, club_id: int) -> list[str]:
        serials: Any = await self._redis.zrange(_serials(club_id), 0, -1, withscores=True)
        return [id_at(club_id, int(topic), int(serial)) for topic, serial in serials]

    async def note_entry(self, user_id: int, tournament_id: str, at: float) -> None:
        """Before the record names the person, so that /forget is sure to find it."""
        await self._redis.zadd(_entries(user_id), {tournament_id: at})

    async def entries(self, user_id: int, count: int) -> list[str]:
        """The tournaments that may name a person, latest first."""
        return list(map(str, await self._redis.zrevrange(_entries(user_id), 0, count - 1)))

    async def unfinished_entries(self, user_id: int) -> list[str]:
        """All of a person's entries but those that they played to a podium, which need not be read."""
        finished = set(map(str, await self._redis.zrange(_finished(keys.user(user_id)), 0, -1)))
        entered = map(str, await self._redis.zrevrange(_entries(user_id), 0, -1))
        return [one for one in entered if one not in finished]

    async def drop_entry(self, user_id: int, tournament_id: str) -> None:
        await self._redis.zrem(_finished(keys.user(user_id)), tournament_id)
        await self._redis.zrem(_entries(user_id), tournament_id)

    async def add_finished(self, tournament: Tournament, owners: Iterable[str]) -> None:
        entry = {tournament.id: tournament.ended_at}
        await asyncio.gather(*(self._redis.zadd(_finished(owner), entry) for owner in owners))

    async def finished(self, owner: str, count: int, skip: int = 0) -> list[Tournament]:
        """Those that had a podium, latest first."""
        ids = await self._redis.zrevrange(_finished(owner), skip, skip + count - 1)
        return await self.readable(map(str, ids))

    async def note_untitled(self, tournament: Tournament) -> None:
        """Note that a podium gives no title."""
        await self._redis.zadd(_untitled(tournament.venue.club), {tournament.id: tournament.ended_at})

    async def titled(self, club_id: int, count: int) -> list[Tournament]:
        """A club's latest tournaments that gave a title, latest first. No other record is read."""
        name, skip = _finished(keys.club(club_id)), 0
        found: list[str] = []
        while len(found) < count and (page := await self._redis.zrevrange(name, skip, skip + _PAGE - 1)):
            ids, skip = list(map(str, page)), skip + _PAGE
            untitled = await self._redis.zmscore(_untitled(club_id), ids)
            found += (one for one, since in zip(ids, untitled, strict=True) if since is None)
        return await self.readable(found[:count])

    async def count_finished(self, owner: str) -> int:
        return int(await self._redis.zcard(_finished(owner)))


def _serials(club_id: int) -> str:
    return keys.key(keys.club(club_id), "serials")


def _untitled(club_id: int) -> str:
    return keys.key(keys.club(club_id), "untitled")


def _entries(user_id: int) -> str:
    return keys.key(keys.user(user_id), "entries")


def _finished(owner: str) -> str:
    return keys.key(owner, "tournaments")
