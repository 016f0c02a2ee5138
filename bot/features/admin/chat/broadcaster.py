"""Sends a broadcast, one match at a time and below all else, and then reports to its operator."""

import asyncio
import logging
from contextlib import suppress

from bot.errors import TryLater
from bot.features.admin.chat import broadcast as screens
from bot.features.admin.rules import Broadcast, Status
from bot.features.admin.service.broadcasts import DRAFT_SECONDS, SENDING_SECONDS, Broadcasts
from bot.features.admin.store.broadcasts import BROADCASTS, BroadcastRecords
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import is_choosing_a_discard
from bot.features.match.service.ledger import MARKER_SECONDS
from bot.features.match.store.records import Records
from bot.features.people.store.people import People
from bot.game import Seat
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Flooded, Rejected
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender, address

log = logging.getLogger(__name__)

_BATCH = 10
_LOOK_AGAIN_SECONDS = 1.0
_MOST_DOUBTS = 2
"""A call that fails with no verdict may have arrived, so one chat gets no more tries than this."""


class Broadcaster:
    def __init__(self, store: Store, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._records = store.of(BroadcastRecords)
        self._broadcasts = Broadcasts(store)
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """A broadcast's job. Each change of stage makes it due again."""
        broadcast, now = BROADCASTS.leased(lease), self._store.clock.wall()
        if broadcast.stage is Status.DRAFT:
            if now < broadcast.since + DRAFT_SECONDS:
                return broadcast.since + DRAFT_SECONDS
            await self._broadcasts.drop(broadcast.id)
        elif broadcast.is_going and now > broadcast.since + SENDING_SECONDS:
            await self._broadcasts.stop(broadcast.id)
        elif broadcast.stage is Status.LISTING:
            await self._records.list_matches(broadcast.id)
            await self._broadcasts.move(broadcast.id, Status.LISTING, stage=Status.SENDING)
        elif broadcast.stage is Status.SENDING:
            return await self._send_some(lease, broadcast)
        elif broadcast.stage is not Status.DROPPED and broadcast.outcome is None:
            await self._broadcasts.sum_up(broadcast)
        else:
            await self._records.clear(broadcast.id)
            await self._report(broadcast)
            await self._store.queue.bury(lease.task.subject, marker_seconds=MARKER_SECONDS)
        return None

    async def _send_some(self, lease: Lease, broadcast: Broadcast) -> float | None:
        matches, has_moved_on = await self._broadcasts.next_matches(broadcast.id, _BATCH), False
        if not matches:
            await self._broadcasts.move(broadcast.id, Status.SENDING, stage=Status.SENT)
            return None
        for match_id, match in matches.items():
            if await self._store.queue.is_marked_again(lease):
                return None  # it has been stopped
            if match is None or await self._tell_both(lease, broadcast, match):
                await self._records.drop_match(broadcast.id, match_id)
                has_moved_on = True
        return self._store.clock.wall() + (0 if has_moved_on else _LOOK_AGAIN_SECONDS)

    async def _tell_both(self, lease: Lease, broadcast: Broadcast, match: MatchView) -> bool:
        """Tell both players. If one send fails it waits for the other, or the next try would repeat that."""
        telling = (self._tell(lease, broadcast, match, seat) for seat in (0, 1))
        outcomes = await asyncio.gather(*telling, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
        return all(outcomes)

    async def _tell(self, lease: Lease, broadcast: Broadcast, match: MatchView, seat: Seat) -> bool:
        """Tell one player. False if they are to be tried again."""
        user_id, store = match.players[seat].id, self._store
        if user_id is None or await store.of(People).is_gone(user_id):
            return True
        reader = store.digest(broadcast.id, user_id)
        if await self._records.is_done_with(broadcast.id, reader):
            return True
        if (await store.of(Records).delivery_state(match.id, seat)).closed:
            reached: bool | None = False
        elif await is_choosing_a_discard(store, user_id):
            reached = None
        else:
            await store.queue.renew(lease)  # so that a worker which has lost the task sends no more
            reached = await self._send(broadcast, user_id, reader)
        if reached is not None:
            await self._records.note(broadcast.id, reader, reached=reached)
        return reached is not None

    async def _send(self, broadcast: Broadcast, user_id: int, reader: str) -> bool | None:
        """Whether it arrived. None if it is to be tried again."""
        try:
            await self._sender.send(
                user_id, screens.news(broadcast.text), priority=Priority.BULK, sound=False
            )
        except Rejected:
            return False
        except Flooded:
            return None
        except TryLater:
            await self._sender.api.call("getMe")  # an outage fails the job here, and costs no one a try
            return False if await self._records.note_doubt(broadcast.id, reader) >= _MOST_DOUBTS else None
        return True

    async def _report(self, broadcast: Broadcast) -> None:
        if broadcast.outcome is None:
            return
        t = self._locales.of((await self._store.of(People).profile(broadcast.operator)).prefs.language)
        with suppress(Rejected):
            if broadcast.status:
                await self._sender.remove(
                    address(broadcast.operator, broadcast.status), priority=Priority.BULK
                )
            report = screens.status(t, broadcast, broadcast.outcome)
            await self._sender.send(broadcast.operator, report, priority=Priority.BULK)
        log.info(
            "Broadcast %s is %s: %d reached, %d not", broadcast.id, broadcast.stage, *broadcast.outcome[:2]
        )
