"""Matches as a kind of stored subject."""

from dataclasses import asdict
from typing import Any

from bot.database.connection import Client
from bot.game import Seed
from bot.match.notation import UNPLAYABLE
from bot.match.origin import CHALLENGE
from bot.match.record import Record
from bot.store.codec import Codec
from bot.store.queue import Queue
from bot.store.repository import Repository, Schema


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """Every match was a challenge."""
    return record | {"origin": asdict(CHALLENGE)}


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
