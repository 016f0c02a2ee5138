"""What has to happen before and after a backup's keys are written.

A backup is of one moment, so to the bot it is the state after a crash. The difference is that the chats have
moved on since.
"""

import asyncio
import json
import logging
import re
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any

from redis.exceptions import ResponseError

from bot.errors import StartupError, Unreadable
from bot.features.daily.store import DAYS
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.groups import Group
from bot.features.restore import store as restore_marks
from bot.features.restore.store import Mark, Note, Play
from bot.features.tournament.rules.tournament import Stage, Tournament
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Task
from bot.storage.redis.connection import Client
from bot.storage.store import Store

log = logging.getLogger(__name__)

MARKER = keys.key("restoring")
PROBE_SECONDS = 5.0
"""An idle bot finds another process's work within two seconds."""
_PULSE = keys.key("pulse")
_DAY = re.compile(rb"gin:\{\d+\}:(day:\d+)")
_AT_ONCE = 32


class Unfinished(StartupError):
    def __init__(self) -> None:
        super().__init__(
            "A restore is under way or was cut short, so the data is not whole: "
            "let it end, or run `gin-rummy-bot restore` again"
        )


async def check_whole(redis: Client) -> None:
    """Raises `Unfinished`."""
    if await redis.exists(MARKER):
        raise Unfinished


async def begin(redis: Client, *, force: bool, is_shared: bool, keeps_days: bool = False) -> list[str]:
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


async def finish(
    store: Store, on_match: Callable[[int], None], lost_since: float | None, kept_days: Iterable[str]
) -> int:
    """Have the chats brought back to the data, and mark it as whole. Returns how many matches are running.

    `lost_since` is when the backup was made, unless nothing has been played since.
    """
    beat, downtime = await store.redis.hmget(keys.key("uptime"), ["beat", "downtime"])
    game_time, running, live = float(beat or 0) - float(downtime or 0), 0, _Live()
    for tag in keys.TAGS:
        # Whatever is live has a clock.
        clocks = store.redis.zscan_iter(keys.tagged(tag, "due"), f"* {JobKind.CLOCK}", count=1000)
        subjects = list({member.rpartition(" ")[0] async for member, _ in clocks})
        for start in range(0, len(subjects), _AT_ONCE):
            batch = subjects[start : start + _AT_ONCE]
            running += sum(await asyncio.gather(*(_redraw(store, one, game_time, live) for one in batch)))
            on_match(running)
    if lost_since is not None and beat is not None:  # with no beat, no bot has run on this data
        await restore_marks.write(store.redis, Mark(lost_since, dict.fromkeys(kept_days, "") | live.subjects))
        for task, plays in live.chats.values():
            await restore_marks.leave_note(store.redis, task, Note(lost_since, frozenset(plays)))
    await store.redis.delete(MARKER)
    return running


class _Live:
    """What was going on at the backup, and in which chats."""

    def __init__(self) -> None:
        self.subjects: dict[str, str] = {}
        """As in `Mark`."""
        self.chats: dict[tuple[int, int | None], tuple[Task, set[Play]]] = {}
        """By chat and topic: the one task that will tell it, and what it has going."""

    def add_match(self, match: Record) -> None:
        subject, billing = MATCH.subject(match.id), match.origin.contest
        play: Play = "match" if billing is None else "daily" if billing.kind == "daily" else "tournament"
        self.subjects[subject] = ""
        for kind, player in zip(SEATS, match.players, strict=True):
            if player.id is not None:
                self._chat(player.id, None, Task(subject, kind)).add(play)
        if isinstance(match.venue, Group) and match.origin.public:
            self._chat(match.venue.club, match.venue.topic, Task(subject, JobKind.PUBLIC)).add(play)

    def add_tournament(self, tournament: Tournament) -> None:
        subject = TOURNAMENT.subject(tournament.id)
        self.subjects[subject] = secrets.token_hex(16)
        plays = self._chat(tournament.venue.club, tournament.venue.topic, Task(subject, JobKind.PUBLIC))
        if tournament.stage is Stage.PLAYING:
            plays.add("tournament")

    def _chat(self, chat: int, topic: int | None, task: Task) -> set[Play]:
        return self.chats.setdefault((chat, topic), (task, set()))[1]


async def _keep_day(redis: Client, subject: str) -> bool:
    """False if it can't be read. Its tasks are about to be deleted, so it must hold no lease on them."""
    try:
        record, rev = await redis.hmget(keys.key(subject), ["record", "rev"])
        DAYS.parse(str(record), rev, subject)
    except (Unreadable, ResponseError, UnicodeDecodeError):
        return False
    await redis.hdel(keys.key(subject), *(f"lease:{kind}" for kind in JobKind))
    return True


async def _has_a_worker(redis: Client) -> bool:
    """A bot of any version, on any machine, drops a task that has no subject.

    One that is too busy to look for tasks changes the pulse.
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


async def _batches(redis: Client) -> AsyncIterator[list[bytes]]:
    """The names of the keys that hold data, as bytes, so that a damaged one is found again."""
    batch = []
    async for key in redis.scan_iter(f"{keys.PREFIX}*", count=1000, NEVER_DECODE=True):
        if key != MARKER.encode():
            batch.append(key)
        if len(batch) == 1000:
            yield batch
            batch = []
    if batch:
        yield batch


async def _redraw(store: Store, subject: str, game_time: float, live: _Live) -> bool:
    """True for a running match."""
    try:
        if keys.kind_of(subject) == TOURNAMENT.name:
            await store.queue.mark(Task(subject, JobKind.PUBLIC), doubt=True)
            if (
                tournament := await store.of(TournamentRecords).load(keys.id_of(subject))
            ) and tournament.is_live:
                live.add_tournament(tournament)
        if keys.kind_of(subject) != MATCH.name:
            return False
        record = await store.of(Records).load(keys.id_of(subject))
    except Unreadable as error:
        log.warning("%s. It is restored as it was", error)
        live.subjects[subject] = secrets.token_hex(16)  # for a newer version, which can read it
        return False
    if record is None or record.ending:
        return False
    if record.is_playing:
        live.add_match(record)
        await _bury_tables(store.redis, record, game_time)
    for kind in JobKind.PUBLIC, *SEATS:
        await store.queue.mark(Task(subject, kind), doubt=True)
    return record.is_playing


async def _bury_tables(redis: Client, record: Record, game_time: float) -> None:
    """Both tables come as new messages. The mover's sounds, and the turn's time starts anew from it.

    The states are changed as plain JSON, so that they stay in their format, for the version that wrote them.
    """
    key, fields = keys.key(MATCH.subject(record.id)), [f"note:{kind}" for kind in SEATS]
    changed: dict[Any, str] = {}
    for seat, text in enumerate(await redis.hmget(key, fields)):
        try:
            state = json.loads(text or "") | {"buried": True}
        except (ValueError, TypeError):
            continue  # a missing or damaged state starts afresh
        if seat == record.round.turn and state.get("dealt_at") is not None:
            # The first release counts a turn from `dealt_at`, and ignores the other two.
            state |= {"dealt_at": game_time, "shown": -1, "calls": -1}
        changed[fields[seat]] = json.dumps(state, separators=(",", ":"))
    if changed:
        await redis.hset(key, mapping=changed)


async def drop_calls(store: Store, record: Record) -> None:
    """Take back the sound that `finish` gave a match's table, since the match is off."""
    for seat, kind in enumerate(SEATS):
        state = await store.of(Records).delivery_state(record.id, seat)
        if state.calls != record.calls[seat]:
            state.calls = record.calls[seat]
            await store.redis.hset(
                keys.key(MATCH.subject(record.id)), f"note:{kind}", DELIVERY_STATES.dump(state)
            )
