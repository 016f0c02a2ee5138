"""The one way in which a stored match changes. A record holds its seed, so this is for services alone."""

import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged
from bot.features.match.rules import alarms, chat_rules, start
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import NOW, JobKind
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

Change = Callable[[Record], Record]


def new_seed() -> str:
    return secrets.token_hex(32)


class MatchRecords:
    def __init__(self, store: Store) -> None:
        self._records = store.of(Records)
        self._lists = store.of(Lists)
        self._clock = store.clock

    async def get(self, match_id: str) -> Record:
        record = await self._records.load(match_id)
        if record is None:
            raise Refused(MatchWhy.GONE)
        return record

    async def change(
        self, match_id: str, decide: Change, *, draft: Record | None = None, is_silent: bool = False
    ) -> Record:
        """Commit what `decide` makes of a match, with what follows for its chats, and mark the work.

        `draft` stands in for a match that isn't stored yet. A change that `is_silent` calls no one.
        """

        def completed(before: Record) -> Record:
            wall = self._clock.wall()
            after = chat_rules.after_change(before, decide(alarms.close_if_due(before, wall)))
            if is_silent and after.calls != before.calls:
                after = replace(after, calls=before.calls)
            return replace(after, ended_at=wall) if after.ending and not before.ending else after

        try:
            record = await self._records.change(match_id, completed, self._work_after, draft=draft)
        except UNAVAILABLE:
            self._clock.interrupt()  # on a cluster, the beats go on while this match's node is away
            raise
        if record is None:
            raise Refused(MatchWhy.GONE)
        return record

    async def begin(
        self,
        match_id: str,
        players: tuple[Player, Player],
        terms: Terms,
        seed: str,
        origin: Origin,
        venue: Group | None = None,
    ) -> Record:
        """Store a match that no one has to accept. The same id a second time changes nothing."""
        match = start.begin(match_id, players, terms, seed, origin, now=self._clock.now(), venue=venue)
        match = chat_rules.at_start(match, begun_by=0 if match.against_computer else None)
        match = replace(match, mark=await self.free_mark(match))
        return await self.change(match_id, lambda record: record, draft=match)

    async def free_mark(self, match: Record) -> int:
        """A mark that no other running match of these players has."""
        owners = [keys.user(player.id) for player in match.players if player.id is not None]
        others = [other for owner in owners for other in await self.live(owner) if other.id != match.id]
        return start.free_mark(match.id, {other.mark for other in others if other.is_playing})

    async def live(self, owner: str) -> list[Record]:
        """The open challenges and running matches of a player or a chat, oldest first."""
        records = await self._records.readable(await self._lists.live(owner))
        return [record for record in records if record.ending is None]

    async def running(self, owner: str) -> list[Record]:
        """An owner's running matches. Raises `NewerFormat` rather than say none, where there may be one."""
        records = [record for record in await self.live(owner) if record.is_playing]
        for match_id in [] if records else await self._lists.live(owner):
            with suppress(Damaged):
                await self._records.load(match_id)
        return records

    async def note_hint(self, asked_at: Record) -> None:
        """Record that a hint was given. No chat shows this, so it marks no work."""
        move = len(asked_at.played), len(asked_at.round.history)

        def noted(record: Record) -> Record:
            return record if move in record.hinted else replace(record, hinted=(*record.hinted, move))

        await self._records.change(asked_at.id, noted)

    def next_alarm(self, record: Record, dealt_at: float | None) -> float | None:
        """When the clock job next has something to do, in Unix time."""
        ahead = alarms.schedule(record, dealt_at)
        if not ahead:
            return None
        return min(self._clock.wall_at(min(ahead.values())), record.origin.closes_at or math.inf)

    def _work_after(self, before: Record | None, after: Record) -> dict[JobKind, float]:
        """The jobs that a change gives work to. One marked in vain costs Redis calls, but no message."""
        same_stage = before and (before.is_open, before.ending) == (after.is_open, after.ending)
        kinds = list(SEATS[:1] if after.against_computer else SEATS)
        if before is None or not same_stage:
            kinds += JobKind.PUBLIC, JobKind.LEDGER
        elif after.is_open or len(after.played) != len(before.played):
            kinds.append(JobKind.PUBLIC)
        elif after.moves != before.moves and after.round.new_card:
            # Edits count against a chat's flood limit, so the waiting player isn't shown a pick-up.
            kinds = [SEATS[after.round.turn]]
        if after.computer_to_move:
            kinds.append(JobKind.COMPUTER)
        has_new_score = before and len(after.played) != len(before.played) and after.ticket
        if after.origin.subject and (has_new_score or (after.is_finished and not same_stage)):
            kinds.append(JobKind.REPORT)
        work = dict.fromkeys(kinds, NOW)
        # The earliest that an alarm can be. The clock's job knows what was shown, and puts it off if need be.
        work[JobKind.CLOCK] = self.next_alarm(after, dealt_at=0) or NOW
        if after.is_playing and after.alarm is Alarm.REMINDED:
            work[JobKind.CLOCK] = NOW  # a call after a break may come before the deadline
        return work
