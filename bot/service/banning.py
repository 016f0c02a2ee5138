"""Banning a person or a group, and ending what they have going. That is stored work, safe to repeat."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.club import entries
from bot.match import turns
from bot.match.outline import Ending
from bot.match.record import Record
from bot.match.refusals import Refused
from bot.service.matches import Matches
from bot.service.tournaments import Tournaments
from bot.store import keys
from bot.store.bans import EXPULSIONS
from bot.store.daily import BOARDS, POSTINGS
from bot.store.queue import Lease
from bot.store.store import Store
from bot.store.tournaments import TOURNAMENT

log = logging.getLogger(__name__)

WATCH_SECONDS = 60
"""For so long the work is repeated: a press may have been under way, and the lists can lag."""
_LOOK_SECONDS = 3
_ALL = 0
"""As the length of a list."""


class Banning:
    def __init__(self, store: Store, matches: Matches, tournaments: Tournaments) -> None:
        self._store = store
        self._matches = matches
        self._tournaments = tournaments

    async def ban(self, chat_id: int) -> bool:
        """A group goes by any id that it has had. False if the ban was there already."""
        if chat_id < 0:
            chat_id = (await self._store.people.club(chat_id)).id
        is_new = await self._store.bans.add(chat_id, self._store.clock.wall())
        if is_new:
            log.info("%d is banned", chat_id)
        return is_new

    async def unban(self, chat_id: int) -> bool:
        """False if there was no ban. What it has ended stays ended."""
        ids, club = {chat_id}, await self._store.people.club(chat_id) if chat_id < 0 else None
        if club:
            ids |= {club.id, club.chat}
        if not any([await self._store.bans.remove(one) for one in ids]):
            return False
        log.info("%d is no longer banned", chat_id)
        if club:
            await self._matches.catch_up_club(club.id)
        return True

    async def run(self, lease: Lease) -> float | None:
        """An expulsion's job."""
        expulsion, store = EXPULSIONS.leased(lease), self._store
        chat_id, now = int(expulsion.id), store.clock.wall()
        if await store.bans.has(chat_id):
            await (self._expel_person(chat_id) if chat_id > 0 else self._expel_group(chat_id))
            if 0 <= now - expulsion.since < WATCH_SECONDS:
                return now + _LOOK_SECONDS
        if not await store.queue.is_marked_again(lease):
            await store.queue.bury(lease.task.subject)
        return None

    async def _expel_person(self, user_id: int) -> None:
        store = self._store
        await store.people.drop_author(user_id)
        for tournament in await self._tournaments.all_own(user_id):
            with suppress(Refused):
                await self._tournaments.change(tournament.id, lambda stored: entries.ban(stored, user_id))
        owners, username = [keys.user(user_id)], await store.people.username(user_id)
        if username:
            owners.append(keys.handle(username))
        for owner in owners:
            for record in await store.records.readable(await store.lists.live(owner, _ALL)):
                if not record.ending and record.names(user_id, username) and not _is_in_a_tournament(record):
                    with suppress(Refused):
                        await self._matches.change(record.id, lambda stored: _left(stored, user_id))

    async def _expel_group(self, club_id: int) -> None:
        """Its members aren't banned, so their own matches go on in their private chats."""
        store = self._store
        for schema in POSTINGS, BOARDS:
            await store.queue.bury(schema.subject(str(club_id)))
        for tournament in await store.tournaments.readable(await store.tournaments.latest_by_topic(club_id)):
            if tournament.is_live:
                with suppress(Refused):
                    await self._tournaments.change(tournament.id, entries.cancel)
        for record in await store.records.readable(await store.lists.live(keys.club(club_id), _ALL)):
            if record.is_open:
                with suppress(Refused):
                    await self._matches.change(record.id, _cancelled)


def _is_in_a_tournament(record: Record) -> bool:
    """The tournament ends such a match itself, and so knows why it ended."""
    return keys.kind_of(record.origin.subject or "") == TOURNAMENT.name


def _left(record: Record, user_id: int) -> Record:
    return replace(turns.resign(record, user_id), by_ban=True) if record.is_playing else _cancelled(record)


def _cancelled(record: Record) -> Record:
    return replace(record, ending=Ending.CANCELLED) if record.is_open else record
