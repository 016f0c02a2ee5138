"""Banning a person or a group, and ending what they have going. That is stored work, safe to repeat."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.features.admin.store.expulsions import EXPULSIONS, Expulsion
from bot.features.people.service import Chats
from bot.features.people.store.people import Bans, People
from bot.storage.queue import NOW, JobKind, Lease
from bot.storage.repository import Repository
from bot.storage.store import Store

log = logging.getLogger(__name__)

WATCH_SECONDS = 60
"""For so long the work is repeated: a press may have been under way, and the lists can lag."""
_LOOK_SECONDS = 3


class Banning:
    def __init__(self, store: Store, chats: Chats, parts: Sequence[Callable[[int], Awaitable[None]]]) -> None:
        """Each of `parts` is one feature's way of ending what a banned person or group has going."""
        self._store = store
        self._people = store.of(People)
        self._bans = store.of(Bans)
        self._chats = chats
        self._parts = parts
        self._expulsions = Repository(store, EXPULSIONS)

    async def ban(self, chat_id: int) -> bool:
        """Ban a person, or a group by any id that it has had. False if the ban was there already."""
        if chat_id < 0:
            chat_id = (await self._people.club(chat_id)).id
        is_new = await self._bans.add(chat_id, self._store.clock.wall())
        # Even for a ban that was there already, since a crash may have come between the two.
        await self._expulsions.change(
            str(chat_id),
            lambda last: replace(last, since=self._store.clock.wall()),
            {JobKind.LEDGER: NOW},
            draft=Expulsion(str(chat_id)),
        )
        if is_new:
            log.info("%d is banned", chat_id)
        return is_new

    async def unban(self, chat_id: int) -> bool:
        """Lift a ban, or return False if there was none. What it has ended stays ended."""
        ids, club = {chat_id}, await self._people.club(chat_id) if chat_id < 0 else None
        if club:
            ids |= {club.id, club.chat}
        if not any([await self._bans.remove(one) for one in ids]):
            return False
        log.info("%d is no longer banned", chat_id)
        if club:
            await self._chats.catch_up_group(club.id)
        return True

    async def run(self, lease: Lease) -> float | None:
        """The job that has each feature, the highest first, end what the banned one has going."""
        expulsion, store = EXPULSIONS.leased(lease), self._store
        chat_id, now = int(expulsion.id), store.clock.wall()
        if await self._bans.has(chat_id):
            for expel in reversed(self._parts):
                await expel(chat_id)
            if 0 <= now - expulsion.since < WATCH_SECONDS:
                return now + _LOOK_SECONDS
        if not await store.queue.is_marked_again(lease):
            await store.queue.bury(lease.task.subject)
        return None
