"""A match's clock job. It sets off the alarms that are due, going by what each player has been shown."""

from bot.features.match.rules import alarms
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import view
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.deliveries import SEATS, DeliveryState, delivery_state
from bot.features.match.store.records import MATCH
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import JobKind, Lease
from bot.storage.store import Store


class TurnClocks:
    def __init__(self, store: Store, matches: MatchRecords) -> None:
        self._matches = matches
        self._clock = store.clock
        self._queue = store.queue

    async def wake(self) -> None:
        """After a break, have the matches whose time is short call their players again."""
        for task in await self._queue.due_within(alarms.RECALL_WITHIN_SECONDS):
            if task.kind is JobKind.CLOCK and keys.kind_of(task.subject) == MATCH.name:
                await self._queue.mark(task)

    async def run(self, lease: Lease) -> float | None:
        clock, states = self._clock, [delivery_state(lease, kind) for kind in SEATS]
        try:
            record = await self._matches.change(
                keys.id_of(lease.task.subject), lambda record: self._tick(record, states)
            )
        except Refused:
            return None  # a dead challenge, deleted since the lease began
        began = self._began(record, states)
        at = self._matches.next_alarm(record, began)
        recall = alarms.recall_time(record, began) if began and record.terms.clock else 0
        if at and recall > clock.now():
            at = min(at, clock.wall_at(recall))
        # Game time may be standing still a moment short of the alarm, or presses may be yet to be heard.
        return at and max(at, clock.wall() + 1)

    def _tick(self, record: Record, states: list[DeliveryState]) -> Record:
        began, now = self._began(record, states), self._clock.now()
        if began and self._needs_recall(record, states) and alarms.recall_time(record, began) <= now:
            return alarms.recall(record, began, now)
        is_alone = record.is_playing and states[1 - record.round.turn].is_absent
        return alarms.tick(record, began, now, heard=self._clock.heard(), opponent_is_absent=is_alone)

    def _began(self, record: Record, states: list[DeliveryState]) -> float | None:
        """When the mover's time began to run. Until they are shown their turn, it moves on with the time."""
        if record.computer_to_move:
            return record.since
        if not record.is_playing:
            return None
        seat, now = record.round.turn, self._clock.now()
        if states[seat].dealt_at is None and not states[seat].closed and record.origin.forfeits:
            return now  # the first table is on its way, and that wait must not lose a match
        return states[seat].turn_began(view(record, seat), now, self._clock.resumed)

    def _needs_recall(self, record: Record, states: list[DeliveryState]) -> bool:
        seat = record.round.turn
        is_on_its_way = record.recalled_at and states[seat].calls != record.calls[seat]
        return not is_on_its_way and states[seat].is_interrupted(view(record, seat), self._clock.resumed)
