"""Matches as a kind of stored subject."""

from typing import Any

from bot.features.match.rules.notation import UNPLAYABLE
from bot.features.match.rules.record import Record
from bot.features.match.rules.start import free_mark
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS, DeliveryState
from bot.game import Seat, Seed
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema
from bot.storage.store import Store


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """No match had a mark."""
    return record | {"mark": free_mark(str(record["id"]))}


def _is_sound(record: Record) -> bool:
    if record.offer:
        return True
    try:
        Seed(record.seed)
        return len(record.players) == 2 and not (record.is_playing and record.round.result)
    except UNPLAYABLE:
        return False


RECORDS = Codec(Record, {1: _from_format_1})
MATCH = Schema("match", RECORDS, _is_sound)
record_of = MATCH.leased


class Records(Repository[Record]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, MATCH)

    async def delivery_state(self, match_id: str, seat: Seat) -> DeliveryState:
        subject, kind = MATCH.subject(match_id), SEATS[seat]
        text = await self._redis.hget(keys.key(subject), f"note:{kind}")
        name = f"the {kind} delivery state of {subject}"
        return DELIVERY_STATES.load_or(DeliveryState(), None if text is None else str(text), name)
