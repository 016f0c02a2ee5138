"""Matches that are played to their end, and copies of them."""

import asyncio
from dataclasses import replace

from bot.features.match.store.records import Records
from bot.ids import short_id
from bot.storage.queue import NOW, JobKind


def again(record, number, **changes):
    """Another finished match just like this one, a moment later."""
    match_id = short_id(number.to_bytes(10))
    return replace(record, id=match_id, rev=0, ended_at=record.ended_at + number / 100, **changes)


async def finish(stage, records):
    """Have these matches end all at once."""
    await asyncio.gather(*(stage.app.store.of(Records).commit(one, {JobKind.LEDGER: NOW}) for one in records))
    await stage.settle()
