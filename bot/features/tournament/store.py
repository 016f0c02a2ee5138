"""Tournaments as a kind of stored subject, and the lists of them."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.errors import Damaged
from bot.features.people.rules.players import Group
from bot.features.tournament.rules.record import Tournament
from bot.ids import id_from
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
    """The id of a chat's nth tournament. Two who open it at once write one record, so only one wins."""
    return id_from(f"tournament {club_id} {topic or 0} {serial}")


class TournamentRecords(Repository[Tournament]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, TOURNAMENT)

    async def live_at(self, venue: Group) -> tuple[list[Tournament], int]:
        """The live tournaments of a chat or topic, oldest first, and the serial of the next."""
        topic = venue.topic or 0
        last = int(await self._redis.zscore(_serials(venue.club), str(topic)) or 0)  # it may lag
        serial, ids = max(last, 1), []
        while serial <= last or await self.is_taken(id_at(venue.club, topic, serial)):
            ids.append(id_at(venue.club, topic, serial))
            serial += 1
        # Read second: whoever opened the latest of those had listed the earlier ones by then.
        overtaken = list(map(str, await self._redis.zrangebyscore(_overtaken(venue.club), topic, topic)))
        live = []
        for tournament_id in {*ids, *overtaken}:
            with suppress(Damaged):  # it must not hold the chat for ever
                tournament = await self.load(tournament_id)
                if tournament and tournament.is_live:
                    live.append(tournament)
        return sorted(live, key=lambda one: one.serial), serial

    async def opened_after(self, tournament: Tournament) -> list[Tournament]:
        """The later ones of its chat or topic that are still stored."""
        venue, (_, end) = tournament.venue, await self.live_at(tournament.venue)
        serials = range(tournament.serial + 1, end)
        return await self.readable(id_at(venue.club, venue.topic, serial) for serial in serials)

    async def note_overtaken(self, live: Iterable[Tournament]) -> None:
        """List a topic's live tournaments. Call it before opening another, which hides them by its serial."""
        for one in live:
            await self._redis.zadd(_overtaken(one.venue.club), {one.id: one.venue.topic or 0})

    async def drop_overtaken(self, tournament: Tournament) -> None:
        await self._redis.zrem(_overtaken(tournament.venue.club), tournament.id)

    async def note_serial(self, tournament: Tournament) -> None:
        venue = tournament.venue
        await self._redis.zadd(_serials(venue.club), {str(venue.topic or 0): tournament.serial}, gt=True)

    async def latest_by_topic(self, club_id: int) -> list[str]:
        """The ids of each topic's latest tournament, and of any earlier one that is still live."""
        serials: Any = await self._redis.zrange(_serials(club_id), 0, -1, withscores=True)
        latest = [id_at(club_id, int(topic), int(serial)) for topic, serial in serials]
        overtaken = map(str, await self._redis.zrange(_overtaken(club_id), 0, -1))
        return list(dict.fromkeys([*overtaken, *latest]))

    async def note_entry(self, user_id: int, tournament_id: str, at: float) -> None:
        """List a tournament as a person's. Call it before the record names them, so that /forget finds it."""
        await self._redis.zadd(_entries(user_id), {tournament_id: at})

    async def entries(self, user_id: int, count: int) -> list[str]:
        """The tournaments that may name a person, latest first."""
        return list(map(str, await self._redis.zrevrange(_entries(user_id), 0, count - 1)))

    async def all_live(self, user_id: int) -> list[Tournament]:
        """Every live one that a person has joined or organises. Those with a podium are not read."""
        finished = set(map(str, await self._redis.zrange(_finished(keys.user(user_id)), 0, -1)))
        entered = map(str, await self._redis.zrevrange(_entries(user_id), 0, -1))
        return await self.live_among((one for one in entered if one not in finished), user_id)

    async def live_among(self, tournament_ids: Iterable[str], user_id: int) -> list[Tournament]:
        return [one for one in await self.readable(tournament_ids) if one.is_live and user_id in one.user_ids]

    async def drop_entry(self, user_id: int, tournament_id: str) -> None:
        await self._redis.zrem(_finished(keys.user(user_id)), tournament_id)
        await self._redis.zrem(_entries(user_id), tournament_id)

    async def add_finished(self, tournament: Tournament, owners: Iterable[str]) -> None:
        entry = {tournament.id: tournament.ended_at}
        await asyncio.gather(*(self._redis.zadd(_finished(owner), entry) for owner in owners))

    async def finished(self, owner: str, count: int, skip: int = 0) -> list[Tournament]:
        """A chat's or a person's tournaments that had a podium, latest first."""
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
    return keys.of_club(club_id, "serials")


def _overtaken(club_id: int) -> str:
    return keys.of_club(club_id, "overtaken")


def _untitled(club_id: int) -> str:
    return keys.of_club(club_id, "untitled")


def _entries(user_id: int) -> str:
    return keys.of_user(user_id, "entries")


def _finished(owner: str) -> str:
    return keys.key(owner, "tournaments")
