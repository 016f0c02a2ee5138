"""/forget as stored work, so that it is carried through whatever happens to the process."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service import offers, turns
from bot.service.matches import Matches
from bot.service.refusals import Refused
from bot.store import keys
from bot.store.codec import Codec, Damaged
from bot.store.queue import NOW, SEATS, Lane, Lease, Task
from bot.store.record import Inline, Player, Record
from bot.store.store import Store

log = logging.getLogger(__name__)

_BATCH = 100


@dataclass(frozen=True, slots=True)
class Request:
    username: str | None


_REQUESTS = Codec(Request)


class Erasure:
    def __init__(self, store: Store, matches: Matches, compact: Callable[[], Awaitable[None]] | None) -> None:
        """`compact` drops erased values from Redis's files, where those are the bot's to look after."""
        self._store = store
        self._matches = matches
        self._compact = compact

    async def request(self, user_id: int, username: str | None) -> None:
        request = _REQUESTS.dump(Request(username))
        await self._store.queue.commit(keys.erasure(user_id), 1, request, {Lane.ERASE: NOW})

    async def run(self, lease: Lease) -> float | None:
        """The job of the erase lane. It comes back for as long as a match has work pending."""
        subject, store = lease.task.subject, self._store
        user_id = int(keys.id_of(subject))
        username = _REQUESTS.load(lease.stored["record"], "a request to be forgotten").username
        if not (await self._leave_live(user_id, username) and await self._leave_history(user_id)):
            return store.clock.wall() + 0.2
        for club_id in await store.standings.clubs_of(user_id):
            await store.standings.erase(club_id, user_id)
        await store.people.erase(user_id)
        await store.queue.bury(subject)
        if self._compact:
            await self._compact()
        return None

    async def _leave_live(self, user_id: int, username: str | None) -> bool:
        """End the player's matches and challenges. True once the ledger has taken them all off the lists."""

        def leave(record: Record) -> Record:
            if record.offer:
                return offers.call_off(record, user_id, username)
            return turns.resign(record, user_id)

        async def end(match_id: str) -> None:
            with suppress(Refused):
                await self._matches.change(match_id, leave)

        lists, owner = self._store.lists, keys.user(user_id)
        for mentioned in [keys.handle(username)] if username else []:
            for record in await self._matches.live(mentioned):
                await end(record.id)
            await lists.drop_live(mentioned)
        match_ids = await lists.live(owner)
        for match_id in match_ids:
            if await self._load(match_id):
                await end(match_id)
                await self._store.queue.mark(Task(keys.match(match_id), Lane.LEDGER))
            else:
                await lists.remove_live(match_id, [owner])
        return not match_ids

    async def _leave_history(self, user_id: int) -> bool:
        """Take the player's name off a batch of finished matches. True if none was left."""
        owner, store = keys.user(user_id), self._store
        match_ids = await store.lists.history(owner, _BATCH)
        for match_id in match_ids:
            if await store.queue.owes(keys.match(match_id), Lane.PUBLIC, Lane.LEDGER, *SEATS):
                continue
            record = await self._load(match_id)
            # Nothing is marked: the messages that are out stay as they are.
            if record is None or await store.records.commit(_without(record, user_id), {}):
                await store.lists.remove_from_history(match_id, owner)
        return not match_ids

    async def _load(self, match_id: str) -> Record | None:
        try:
            return await self._store.records.load(match_id)
        except Damaged as error:
            log.error("%s, and names a player who asked to be forgotten: delete it by hand", error)
            return None


def _without(record: Record, user_id: int) -> Record:
    players = tuple(Player() if player.id == user_id else player for player in record.players)
    # An inline message's id encodes who posted it.
    return replace(record, players=players, venue=None if isinstance(record.venue, Inline) else record.venue)
