"""/forget as stored work, so that it is carried through whatever happens to the process."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.errors import Damaged
from bot.match import offers, turns
from bot.match.outline import Ending, Inline, Summary
from bot.match.players import Player
from bot.match.record import Record
from bot.match.refusals import Refused
from bot.match.terms import MINUTE
from bot.service.ledger import MARKER_SECONDS
from bot.service.matches import Matches
from bot.store import keys
from bot.store.codec import Codec
from bot.store.queue import NOW, SEATS, JobKind, Lease, Task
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
        self.others: list[Callable[[int], Awaitable[bool]]] = []
        """Each takes a player out of another kind of subject, and returns whether it is done. It is called
        again until all are, and once more after the player's last match has been counted."""

    async def request(self, user_id: int, username: str | None) -> None:
        request = _REQUESTS.dump(Request(username))
        await self._store.queue.commit(keys.erasure(user_id), 1, request, {JobKind.ERASE: NOW})

    async def run(self, lease: Lease) -> float | None:
        """The erasing job. It comes back for as long as a match has work pending."""
        subject, store = lease.task.subject, self._store
        if subject.startswith(keys.rewrite("")):
            if self._compact:
                await self._compact()
            await store.queue.bury(subject)
            return None
        user_id = int(keys.id_of(subject))
        username = _REQUESTS.load(lease.stored["record"], "a request to be forgotten").username
        # A step that waits for one slow chat must not leave the name on show in the others.
        others_are_done = [await leave(user_id) for leave in self.others]
        live = await self._leave_live(user_id, username)
        history_is_clear = await self._leave_history(user_id)
        if all(record.offer for record in live):
            for club_id in await store.standings.clubs_of(user_id):
                await store.standings.erase(club_id, user_id)
        if live or not history_is_clear or not all(others_are_done):
            return store.clock.wall() + 0.2
        await store.roster.erase(user_id)
        await store.people.erase(user_id)
        await self._bury_request(subject)
        return None

    async def _bury_request(self, subject: str) -> None:
        """The request names the player too, so the files are cleared after it, by a task of their own."""
        queue, rewrite = self._store.queue, keys.rewrite(secrets.token_hex(8))
        if self._compact:
            after_a_crash = self._store.clock.wall() + MINUTE
            await queue.commit(rewrite, 1, _REQUESTS.dump(Request(None)), {JobKind.ERASE: after_a_crash})
        await queue.bury(subject)
        await queue.mark(Task(rewrite, JobKind.ERASE))

    async def _leave_live(self, user_id: int, username: str | None) -> list[Record]:
        """End the player's matches and challenges. Returns those that the ledger has yet to unlist."""
        lists, own, live = self._store.lists, keys.user(user_id), []
        for owner in [own, keys.handle(username)] if username else [own]:
            for match_id in await lists.live(owner, limit=0):
                record = await self._load(match_id)
                # An accepted challenge stays on the list of its @mention, where the ledger can't find it.
                if record and record.names(user_id, username) and (owner == own or record.offer):
                    live.append(record)
                    with suppress(Refused):
                        await self._matches.change(match_id, lambda now: _left(now, user_id, username))
                    await self._store.queue.mark(Task(keys.match(match_id), JobKind.LEDGER))
                else:
                    await lists.remove_live(match_id, [owner])
        return live

    async def _leave_history(self, user_id: int) -> bool:
        """Take the player's name off a batch of finished matches. True if none was left."""
        owner, store = keys.user(user_id), self._store
        match_ids = await store.lists.history(owner, _BATCH)
        for match_id in match_ids:
            is_busy = await store.queue.owes(
                keys.match(match_id), JobKind.PUBLIC, JobKind.LEDGER, JobKind.REPORT, *SEATS
            )
            record = await self._load(match_id)
            if record and is_busy:
                if (nameless := _nameless(record, user_id)) is not record:
                    # A message that is waiting its turn is then made anew.
                    chats = JobKind.PUBLIC, *SEATS
                    waiting = [kind for kind in chats if await store.queue.owes(keys.match(match_id), kind)]
                    await store.records.commit(nameless, dict.fromkeys(waiting, NOW))
            elif record is None or await self._keep_for_others(_without(record, user_id)):
                await store.lists.remove_from_history(match_id, owner)
        return not match_ids

    async def _keep_for_others(self, record: Record) -> bool:
        """Store the match, or delete it if no history is left to show it. False if it has just changed."""
        if record.club is None and all(player.id is None for player in record.players):
            await self._store.queue.bury(keys.match(record.id), marker_seconds=MARKER_SECONDS)
            return True
        # Nothing is marked: the messages that are out stay as they are.
        return await self._store.records.commit(record, {}) is not None

    async def _load(self, match_id: str) -> Record | None:
        try:
            return await self._store.records.load(match_id)
        except Damaged as error:
            log.error("%s, and names a player who asked to be forgotten: delete it by hand", error)
            return None


def _left(record: Record, user_id: int, username: str | None) -> Record:
    """Ended and nameless in one step, so that the messages about the ending can't name the player."""
    if record.is_playing:
        record = turns.resign(record, user_id)
    elif record.is_open:
        record = offers.call_off(record, user_id, username)
    if record.ending is Ending.DECLINED and record.offer and record.offer.username:
        # It would be shown as declined by the @mention, which has to stay for the ledger.
        record = replace(record, ending=Ending.CANCELLED)
    return _nameless(record, user_id)


def _nameless(record: Record, user_id: int) -> Record:
    """The id stays, since pending work needs it. The same record, if it has no name to lose."""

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
