"""Matches as a kind of stored subject."""

from dataclasses import asdict
from typing import Any

from bot.database.connection import Client
from bot.game import Seat, Seed
from bot.match.marks import free_mark
from bot.match.notation import UNPLAYABLE
from bot.match.origin import CHALLENGE
from bot.match.record import Record
from bot.store import keys
from bot.store.codec import Codec
from bot.store.deliveries import DELIVERY_STATES, DeliveryState
from bot.store.queue import SEATS, Queue
from bot.store.repository import Repository, Schema


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """Every match was a challenge, and none had a mark."""
    return record | {"origin": asdict(CHALLENGE), "mark": free_mark(str(record["id"]))}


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
    def __init__(self, redis: Client, queue: Queue) -> None:
        super().__init__(redis, queue, MATCH)

    async def delivery_state(self, match_id: str, seat: Seat) -> DeliveryState:
        subject, kind = keys.match(match_id), SEATS[seat]
        text = await self._redis.hget(keys.key(subject), f"note:{kind}")
        name = f"the {kind} delivery state of {subject}"
        return DELIVERY_STATES.load_or(DeliveryState(), None if text is None else str(text), name)
