"""A match's clock job. It sets off the alarms that are due, going by what each player has been shown."""

from bot.match import alarms
from bot.match.record import Record
from bot.match.refusals import Refused
from bot.match.view import view
from bot.service.matches import Matches
from bot.store import keys
from bot.store.clock import Clock
from bot.store.deliveries import DeliveryState
from bot.store.queue import SEATS, Lease


class TurnClocks:
    def __init__(self, matches: Matches, clock: Clock) -> None:
        self._matches = matches
        self._clock = clock

    async def run(self, lease: Lease) -> float | None:
        clock, states = self._clock, [lease.state_of(kind) for kind in SEATS]
        try:
            record = await self._matches.change(
                keys.id_of(lease.task.subject), lambda record: self._tick(record, states)
            )
        except Refused:
            return None  # a dead challenge, deleted since the lease began
        began = self._began(record, states)
        at = self._matches.next_alarm(record, began)
        if (
            at
            and began
            and record.terms.clock
            and (recall := alarms.recall_time(record, began)) > clock.now()
        ):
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
