"""Work on the data as a whole, below the features' stores: whose it is, and replacing it with a backup."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from typing import Any

from redis.exceptions import ResponseError

from bot.errors import Damaged, StartupError, Unreadable
from bot.features.daily.store import DAYS
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS
from bot.features.match.store.records import MATCH
from bot.features.restore.store.lock import LOCK
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Task
from bot.storage.redis.connection import Client
from bot.storage.redis.pieces import Piece
from bot.storage.repository import batched

OWNER = keys.key("owner")
CHATS = (JobKind.PUBLIC, *SEATS)
"""The jobs that each deliver to one chat."""
MARKER = keys.key("restoring")
OF_A_RESTORE = frozenset({MARKER.encode(), LOCK.encode()})
PROBE_SECONDS = 5.0
"""How long to look for a running bot. An idle one finds another process's work within two seconds."""
_PULSE = keys.key("pulse")
_UPTIME = keys.key("uptime")
HEARTBEATS = frozenset({_PULSE.encode(), _UPTIME.encode()})
"""A running bot changes these even when no one plays, and no other key has to agree with them."""
_DAY = re.compile(rb"gin:\{\d+\}:(day:\d+)")
_AT_ONCE = 32
_BATCH_BYTES = 2**19


class Unfinished(StartupError):
    def __init__(self) -> None:
        super().__init__(
            "A restore is under way or was cut short, so the data is not whole: "
            "let it end, or run `gin-rummy-bot restore` again"
        )


async def check_whole(redis: Client) -> None:
    """Raise `Unfinished` if a restore has begun and not ended."""
    if await redis.exists(MARKER):
        raise Unfinished


async def clear(redis: Client, *, force: bool, is_shared: bool, keeps_days: bool) -> list[str]:
    """Mark the data as not whole, and delete it. A refusal raises `StartupError`, and leaves it as it was.

    Returns the daily deals that were kept: their seals are out, and the backup may not have them.
    """
    was_cut_short = await redis.ttl(MARKER) == -1
    # It keeps a bot from starting during the checks, and lapses if this process is killed in them.
    await redis.set(MARKER, 1, nx=True, ex=60)
    try:
        if is_shared and await _has_a_worker(redis):
            raise StartupError("A bot is running on this Redis: stop it, with all its replicas")
        if not (force or was_cut_short) and await anext(_batches(redis), None) is not None:
            raise StartupError("There is data here already: back it up, and add --force to replace it")
    except BaseException:
        if not was_cut_short:
            await redis.delete(MARKER)
        raise
    await redis.set(MARKER, 1)
    kept: dict[bytes, str] = {}
    async for batch in _batches(redis):
        for key in batch if keeps_days else ():
            if (day := _DAY.fullmatch(key)) and await _keep_day(redis, day[1].decode()):
                kept[key] = day[1].decode()
        if doomed := [key for key in batch if key not in kept]:
            await redis.unlink(*doomed)
    return list(kept.values())


async def write(redis: Client, pieces: Iterable[Piece], on_batch: Callable[[], None]) -> None:
    """Write a backup's keys."""
    pipeline, size = redis.pipeline(transaction=False), 0
    for piece in pieces:
        for command in piece.commands():
            pipeline.execute_command(*command)
        size += len(piece.key) + sum(map(len, piece.items))
        if size >= _BATCH_BYTES:
            await pipeline.execute()
            size = 0
            on_batch()
    await pipeline.execute()


async def mark_whole(redis: Client) -> None:
    await redis.delete(MARKER)


async def has_owner(redis: Client) -> bool:
    """Whether any bot has run on this data."""
    return bool(await redis.exists(OWNER))


async def claim(redis: Client, bot_id: int, *, replaces: bool = False) -> str | None:
    """Make a bot the owner, if there is none or it `replaces` one. Returns the owner before."""
    before = await redis.set(OWNER, bot_id, nx=not replaces, get=True)
    return None if before is None else str(before)


async def last_game_time(redis: Client) -> float | None:
    """The game time at which a bot last ran on this data. None if none has."""
    beat, downtime = await redis.hmget(_UPTIME, ["beat", "downtime"])
    return None if beat is None else float(beat) - float(downtime or 0)


async def live_subjects(redis: Client) -> AsyncIterator[list[str]]:
    """The subjects that have a clock job, as whatever is live does, in batches."""
    for tag in keys.TAGS:
        clocks = redis.zscan_iter(keys.tagged(tag, "due"), f"* {JobKind.CLOCK}", count=1000)
        subjects = list({member.rpartition(" ")[0] async for member, _ in clocks})
        for start in range(0, len(subjects), _AT_ONCE):
            yield subjects[start : start + _AT_ONCE]


async def resend_tables(redis: Client, record: Record, game_time: float) -> None:
    """Have both tables sent as new messages. The mover's sounds, and the turn's time starts anew from it.

    The states are changed as plain JSON, so that they stay in the format that they were written in.
    """
    key, fields = keys.key(MATCH.subject(record.id)), [f"note:{kind}" for kind in SEATS]
    changed: dict[Any, str] = {}
    for seat, text in enumerate(await redis.hmget(key, fields)):
        try:
            state = json.loads(text or "") | {"buried": True}
        except (ValueError, TypeError):
            continue  # a missing or damaged state starts afresh
        if seat == record.round.turn and state.get("dealt_at") is not None:
            # Format 1 counts a turn from `dealt_at`, and ignores the other two.
            state |= {"dealt_at": game_time, "shown": -1, "calls": -1}
        changed[fields[seat]] = json.dumps(state, separators=(",", ":"))
    if changed:
        await redis.hset(key, mapping=changed)


async def forget_messages(redis: Client, subject: str) -> None:
    """Drop the ids of the messages that a subject's jobs would edit or delete."""
    key, fields = keys.key(subject), [f"note:{kind}" for kind in CHATS]
    for field, text in zip(fields, await redis.hmget(key, fields), strict=True):
        with suppress(Damaged):  # its next job starts it afresh
            state = text and DELIVERY_STATES.load(str(text), f"{field} of {subject}")
            if state and (state.board or state.old_board):
                state.board, state.old_board, state.drawn = None, None, ""
                await redis.hset(key, field, DELIVERY_STATES.dump(state))


async def _keep_day(redis: Client, subject: str) -> bool:
    """Ready a day to be kept, with no leases, since its tasks will go. False if it can't be read."""
    try:
        record, rev = await redis.hmget(keys.key(subject), ["record", "rev"])
        DAYS.parse(str(record), rev, subject)
    except (Unreadable, ResponseError, UnicodeDecodeError):
        return False
    await redis.hdel(keys.key(subject), *(f"lease:{kind}" for kind in JobKind))
    return True


async def _has_a_worker(redis: Client) -> bool:
    """Whether a bot is running on this Redis, from any machine.

    An idle one drops a task that has no subject, and one too busy to look for tasks changes the pulse.
    """
    subject = MATCH.subject(f"probe-{secrets.token_hex(4)}")
    due, task = keys.tagged(keys.tag_of(subject), "due"), str(Task(subject, JobKind.CLOCK))
    deadline = time.monotonic() + PROBE_SECONDS
    await redis.zadd(due, {task: NOW - 1})  # ahead of any backlog
    try:
        await redis.set(_PULSE, subject, ex=60)
        while time.monotonic() < deadline:
            await asyncio.sleep(0.05)
            if await redis.zscore(due, task) is None or await redis.get(_PULSE) != subject:
                return True
        return False
    finally:
        await redis.zrem(due, task)
        await redis.delete(_PULSE)


def _batches(redis: Client) -> AsyncIterator[list[bytes]]:
    """The names of the keys that hold data, as bytes, so that a damaged one is found again."""
    names = redis.scan_iter(f"{keys.PREFIX}*", count=1000, NEVER_DECODE=True)
    return batched((name async for name in names if name not in OF_A_RESTORE), 1000)
