"""Takes a person out of their matches, for /forget or a ban."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged
from bot.features.match.rules import offers, turns
from bot.features.match.rules.outline import Ending, Inline, Summary
from bot.features.match.rules.record import Record
from bot.features.match.service.ledger import MARKER_SECONDS
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

_BATCH = 100


class Leaving:
    def __init__(self, store: Store, matches: MatchRecords) -> None:
        self._queue = store.queue
        self._records = store.of(Records)
        self._lists = store.of(Lists)
        self._people = store.of(People)
        self._matches = matches
        self._chat_states = store.of(PrivateChatStates)

    async def leave(self, user_id: int, username: str | None) -> bool:
        """For /forget: end a player's matches, and take their name off all. False while work is pending."""
        live = await self._leave_live(user_id, username)
        return await self._leave_history(user_id) and not live

    async def erase(self, user_id: int) -> None:
        await self._chat_states.forget_matches(user_id)
        await self._lists.erase(keys.user(user_id))

    async def expel(self, chat_id: int) -> None:
        """End a banned person's matches and challenges. Of a banned group's, only the challenges end."""
        owners, username = [keys.club(chat_id)], None
        if chat_id > 0:
            username = await self._people.username(chat_id)
            owners = _lists_of(chat_id, username)
        for owner in owners:
            for record in await self._records.readable(await self._lists.live(owner, 0)):
                with suppress(Refused):
                    if _banned(record, chat_id, username) is not record:
                        await self._matches.change(record.id, lambda now: _banned(now, chat_id, username))

    async def _leave_live(self, user_id: int, username: str | None) -> list[Record]:
        """End the player's matches and challenges. Returns those that the ledger has yet to unlist."""
        own, live = keys.user(user_id), []
        for owner in _lists_of(user_id, username):
            for match_id in await self._lists.live(owner, limit=0):
                record = await self._load(match_id)
                # An accepted challenge stays on the list of its @mention, where the ledger can't find it.
                if record and record.names(user_id, username) and (owner == own or record.offer):
                    live.append(record)
                    with suppress(Refused):
                        await self._matches.change(match_id, lambda now: _left(now, user_id, username))
                    await self._queue.mark(Task(MATCH.subject(match_id), JobKind.LEDGER))
                else:
                    await self._lists.remove_live(match_id, [owner])
        return live

    async def _leave_history(self, user_id: int) -> bool:
        """Take the player's name off a batch of finished matches. True if none was left."""
        owner, chats = keys.user(user_id), (JobKind.PUBLIC, *SEATS)
        match_ids = await self._lists.history(owner, _BATCH)
        for match_id in match_ids:
            subject = MATCH.subject(match_id)
            is_busy = await self._queue.owes(subject, JobKind.LEDGER, JobKind.REPORT, *chats)
            record = await self._load(match_id)
            if record and is_busy:
                if (nameless := _nameless(record, user_id)) is not record:
                    # A message that is waiting its turn is then made anew.
                    waiting = {kind: NOW for kind in chats if await self._queue.owes(subject, kind)}
                    await self._records.commit(nameless, waiting)
            elif record is None or await self._keep_for_others(_without(record, user_id)):
                await self._lists.remove_from_history(match_id, owner)
        return not match_ids

    async def _keep_for_others(self, record: Record) -> bool:
        """Store the match, or delete it if no history is left to show it. False if it has just changed."""
        if record.club is None and all(player.id is None for player in record.players):
            await self._queue.bury(MATCH.subject(record.id), marker_seconds=MARKER_SECONDS)
            return True
        # Nothing is marked: the messages that are out stay as they are.
        return await self._records.commit(record, {}) is not None

    async def _load(self, match_id: str) -> Record | None:
        try:
            return await self._records.load(match_id)
        except Damaged as error:
            log.error("%s, and names a player who asked to be forgotten: delete it by hand", error)
            return None


def _lists_of(user_id: int, username: str | None) -> list[str]:
    return [keys.user(user_id), keys.handle(username)] if username else [keys.user(user_id)]


def _banned(record: Record, chat_id: int, username: str | None) -> Record:
    if record.ending or (chat_id > 0 and not record.names(chat_id, username)):
        return record
    if record.is_open:
        return replace(record, ending=Ending.CANCELLED)
    # A match between two people that is part of an event is ended by that event, which must know why.
    is_left = chat_id < 0 or (record.origin.subject and not record.against_computer)
    return record if is_left else replace(turns.resign(record, chat_id), by_ban=True)


def _left(record: Record, user_id: int, username: str | None) -> Record:
    """End a match and blank the player's name in one step, so that no message of the ending names them."""
    if record.is_playing:
        record = turns.resign(record, user_id)
    elif record.is_open:
        record = offers.call_off(record, user_id, username)
    if record.ending is Ending.DECLINED and record.offer and record.offer.username:
        # It would be shown as declined by the @mention, which has to stay for the ledger.
        record = replace(record, ending=Ending.CANCELLED)
    return _nameless(record, user_id)


def _nameless(record: Record, user_id: int) -> Record:
    """Blank a player's name, but keep the id for pending work. The same record if it is blank already."""

    def blank(player: Player) -> Player:
        return replace(player, name="", aka="") if player.id == user_id else player

    offer = record.offer
    if offer and offer.invitee:
        offer = replace(offer, invitee=blank(offer.invitee))
    after = replace(record, players=tuple(map(blank, record.players)), offer=offer)
    return record if after == record else after


def _without(record: Record, user_id: int) -> Record:
    players = tuple(Player() if player.id == user_id else player for player in record.players)
    # An inline message's id encodes who posted it.
    venue = None if isinstance(record.venue, Inline) else record.venue
    return replace(record, players=players, venue=venue, summary=record.summary and Summary())
