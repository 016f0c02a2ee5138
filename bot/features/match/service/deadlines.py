"""Views with the turn's deadline, which depends on when the turn was shown."""

from dataclasses import replace

from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView, view
from bot.features.match.store.deliveries import SEATS, DeliveryState, delivery_state
from bot.features.match.store.records import record_of
from bot.game import Seat
from bot.storage.clock import Clock
from bot.storage.queue import Lease


def with_deadline(record: Record, seat: Seat | None, movers_state: DeliveryState, clock: Clock) -> MatchView:
    seen = view(record, seat)
    if not (record.is_playing and record.terms.clock):
        return seen
    now, movers = clock.now(), seen if seat == seen.turn else view(record, seen.turn)
    began = movers_state.turn_began(movers, now, clock.resumed) or now
    return replace(seen, deadline=clock.wall_at(max(began, record.since) + record.terms.clock))


def leased_table(lease: Lease, seat: Seat, clock: Clock) -> MatchView:
    """The view with its deadline, from what came with a lease. Raises `Unreadable`."""
    record = record_of(lease)
    mover = record.round.turn if record.is_playing else seat
    return with_deadline(record, seat, delivery_state(lease, SEATS[mover]), clock)
