"""What each person is called in a group. Whoever comes first keeps the bare name, so no label moves."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.features.people.rules import names
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.store import Store

_PLAYERS = Codec(Player)
_LABELS_AT_ONCE = 8

# A roster has a field for each person, by id, and one for each label that is taken, with its holder's id.
# A third marks a person whom only a challenge names.
_CLAIM = """
local id, before, after, old_label, label, is_guest = unpack(ARGV)
if (redis.call('HGET', KEYS[1], id) or '') ~= before then return 0 end
if (redis.call('HGET', KEYS[1], label) or id) ~= id then return 0 end
if redis.call('HGET', KEYS[1], old_label) == id then redis.call('HDEL', KEYS[1], old_label) end
redis.call('HSET', KEYS[1], id, after, label, id)
if is_guest == '' then redis.call('HDEL', KEYS[1], '?' .. id)
elseif before == '' then redis.call('HSET', KEYS[1], '?' .. id, id) end
return 1
"""
_RELEASE = """
local id, before, label = unpack(ARGV)
if redis.call('HGET', KEYS[1], id) == before and redis.call('HDEL', KEYS[1], '?' .. id) == 1 then
    redis.call('HDEL', KEYS[1], id, label)
end
"""


class Roster:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._people = store.of(People)
        self._claim = store.redis.register_script(_CLAIM)
        self._release = store.redis.register_script(_RELEASE)

    async def enter(self, club: int, player: Player, *, as_guest: bool = False) -> Player:
        """Label someone who takes part in the group's games, under the name that they have now.

        A guest is only named in a challenge, and keeps the label until `release`.
        """
        while player.id is not None:
            text, was_guest = await self._redis.hmget(_roster(club), [str(player.id), f"?{player.id}"])
            known = _parse(None if text is None else str(text))
            entry = await self._entry(club, player, known)
            if entry == known and (as_guest or not was_guest):
                return _called(player, entry)
            if await self._people.is_being_erased(player.id):
                break
            # Before, so that /forget is sure to find the entry, and after, in case of a `release` in between.
            await self._redis.sadd(_clubs(player.id), club)
            args = str(player.id), text or "", _PLAYERS.dump(entry), _field(known or entry), _field(entry)
            if await self._claim([_roster(club)], [*args, "1" if as_guest else ""]):
                await self._redis.sadd(_clubs(player.id), club)
                return _called(player, entry)
        return player

    async def release(self, club: int, user_id: int) -> None:
        """Drop a person if they are only a guest."""
        [text] = await self._texts(club, [user_id])
        if text and (known := _parse(text)):
            await self._release([_roster(club)], [user_id, text, _field(known)])
        if not await self._redis.hexists(_roster(club), str(user_id)):
            await self._redis.srem(_clubs(user_id), club)
            if await self._redis.hexists(_roster(club), str(user_id)):  # entered again at that moment
                await self._redis.sadd(_clubs(user_id), club)

    async def preview(self, club: int, player: Player) -> Player:
        """Label someone who is only looked up, as `enter` would, and store nothing."""
        if player.id is None:
            return player
        [text] = await self._texts(club, [player.id])
        return _called(player, await self._entry(club, player, _parse(text)))

    async def recall(self, club: int, players: Sequence[Player]) -> list[Player]:
        """Players from stored results, as the group calls them today.

        It takes one read, except that someone whose results are older than the roster is entered.
        """
        people = {player.id: player for player in players if player.id is not None}
        entries: dict[int | None, Player] = {}
        for (user_id, player), text in zip(people.items(), await self._texts(club, people), strict=True):
            entries[user_id] = _parse(text) or await self.enter(club, player)
        # A name that /forget has just taken off a result must not come back from here.
        return [
            _called(player, entry)
            if (entry := entries.get(player.id)) and (player.name or not entry.name)
            else player
            for player in players
        ]

    async def clubs_of(self, user_id: int) -> set[int]:
        """The groups in which a person has a label."""
        return set(map(int, await self._redis.smembers(_clubs(user_id))))

    async def erase(self, user_id: int) -> None:
        for club in await self._redis.smembers(_clubs(user_id)):
            roster, own = _roster(int(club)), str(user_id)
            fields = self._redis.hscan_iter(roster, count=1000)
            await self._redis.hdel(roster, own, *[field async for field, holder in fields if holder == own])
        await self._redis.delete(_clubs(user_id))

    async def _entry(self, club: int, player: Player, known: Player | None) -> Player:
        """A person's entry: with the label they have if their name still fits it, or else the first free."""
        person = Player(player.id, player.name, player.aka)
        if known and _field(same := replace(person, tag=known.tag)) == _field(known):
            return same
        choices = names.labellings(person)
        while True:
            batch = list(itertools.islice(choices, _LABELS_AT_ONCE))
            holders = await self._redis.hmget(_roster(club), list(map(_field, batch)))
            for choice, holder in zip(batch, holders, strict=True):
                if holder in (None, str(player.id)):
                    return choice

    async def _texts(self, club: int, user_ids: Iterable[int]) -> list[str | None]:
        fields = list(map(str, user_ids))
        texts = await self._redis.hmget(_roster(club), fields) if fields else []
        return [None if text is None else str(text) for text in texts]


def _called(player: Player, entry: Player) -> Player:
    return replace(player, name=entry.name, aka=entry.aka, tag=entry.tag)


def _parse(text: str | None) -> Player | None:
    entry = _PLAYERS.load_or(Player(), text, "a name in a chat's roster")
    return None if entry.id is None else entry


def _field(entry: Player) -> str:
    return f"={names.look(names.label(entry.name, entry))}"


def _roster(club: int) -> str:
    return keys.of_club(club, "names")


def _clubs(user_id: int) -> str:
    return keys.of_user(user_id, "named_in")
