"""Views with the turn's deadline, which depends on when the turn was shown."""

from dataclasses import replace

from bot.game import Seat
from bot.match.record import Record
from bot.match.view import MatchView, view
from bot.store.clock import Clock
from bot.store.deliveries import DeliveryState
from bot.store.matches import record_of
from bot.store.queue import SEATS, Lease


def with_deadline(record: Record, seat: Seat | None, movers_state: DeliveryState, clock: Clock) -> MatchView:
    seen = view(record, seat)
    if not (record.is_playing and record.terms.clock):
        return seen
    now, movers = clock.now(), seen if seat == seen.turn else view(record, seen.turn)
    began = movers_state.turn_began(movers, now, clock.resumed) or now
    return replace(seen, deadline=clock.wall_at(max(began, record.since) + record.terms.clock))


def leased_table(lease: Lease, seat: Seat, clock: Clock) -> MatchView:
    """For a seat's job. Raises `Unreadable`."""
    record = record_of(lease)
    mover = record.round.turn if record.is_playing else seat
    return with_deadline(record, seat, lease.state_of(SEATS[mover]), clock)
