"""Stored work: what is due, and who is doing it.

Each hash tag has a sorted set of due tasks, scored by time. A task is one kind of job on one subject, such
as bringing one chat up to date. To lease a task is to push its score a few seconds on, so the task of a
worker that died simply falls due again.
"""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from redis.exceptions import ResponseError

from bot.storage import keys
from bot.storage.pulse import Pulse
from bot.storage.redis.connection import FAILURES, UNAVAILABLE, Client

log = logging.getLogger(__name__)

LEASE_SECONDS = 3.0
NOW = 0.0
"""As a due time: at once."""
_REFUSED = "refused"


class JobKind(StrEnum):
    """The kinds of job that a subject may have. The values are part of the stored format."""

    PUBLIC = "public"
    """Writing to a group, or to an inline message."""
    SEAT_0 = "seat0"
    SEAT_1 = "seat1"
    CLOCK = "clock"
    COMPUTER = "computer"
    LEDGER = "ledger"
    REPORT = "report"
    """Passing on what has become of the subject."""
    ERASE = "erase"
    UPDATES = "updates"
    """Updates that were confirmed to Telegram before they were handled."""


_KINDS = frozenset(JobKind)


class Task(NamedTuple):
    subject: str
    kind: JobKind

    def __str__(self) -> str:
        return f"{self.subject} {self.kind}"


class Note(Protocol):
    """What a job keeps beside its subject's record, such as what a chat has been shown."""

    def dump(self) -> str: ...


class LeaseLost(Exception):
    """The lease ran out, and another worker has taken the task."""


@dataclass(slots=True)
class Lease:
    task: Task
    token: str
    stored: Mapping[str, str]
    """The subject's hash as it was when the lease began."""
    state: Note | None = None
    """Set by a job that keeps one. It is written when the lease ends."""

    @property
    def failures(self) -> int:
        return int(self.stored.get(f"failures:{self.task.kind}", 0))

    @property
    def in_doubt(self) -> bool:
        """Whether the chat may differ from its stored state, as after a timed-out call or a crash."""
        kind = self.task.kind
        return self.stored.get(f"lease:{kind}", _REFUSED) != _REFUSED or f"doubt:{kind}" in self.stored

    @property
    def subject(self) -> str:
        return self.task.subject


@dataclass(frozen=True, slots=True)
class Commit:
    """A subject's hash as a commit of this process left it."""

    subject: str
    rev: int
    stored: Mapping[str, str] = field(repr=False)


# `owed` holds the tasks that were wanted at once, with the time since when. `due` can't tell that,
# because a task that waits for a retry has a score in the future, like any alarm.
_PRELUDE = """
local hash, due, owed = KEYS[1], KEYS[2], KEYS[3]
local subject, now = ARGV[1], ARGV[2]
local function task(kind) return subject .. ' ' .. kind end
local function holds(kind, token) return redis.call('HGET', hash, 'lease:' .. kind) == token end
local function mark(kind, at)
    local at_once = tonumber(at) == 0
    if at_once then redis.call('ZADD', owed, 'NX', now, task(kind)) end
    if redis.call('HEXISTS', hash, 'lease:' .. kind) == 1 then
        redis.call('HSET', hash, 'again:' .. kind, 1)
    elseif at_once or not redis.call('ZSCORE', owed, task(kind)) then
        redis.call('ZADD', due, at, task(kind))
    end
end
local function lease(kind, token, expiry)
    redis.call('HSET', hash, 'lease:' .. kind, token)
    redis.call('HDEL', hash, 'again:' .. kind, 'doubt:' .. kind)
    redis.call('ZADD', due, expiry, task(kind))
end
local function drop(kind)
    redis.call('ZREM', due, task(kind))
    redis.call('ZREM', owed, task(kind))
end
"""

# Given a token, it also leases the work that can start at once, which saves each job a call and a disk write.
_COMMIT = """
local rev, record, token, expiry = tonumber(ARGV[3]), ARGV[4], ARGV[5], ARGV[6]
if ARGV[9] ~= '' and redis.sha1hex(tostring(redis.pcall('HGET', hash, 'record'))) ~= ARGV[9] then return end
if tonumber(redis.call('HGET', hash, 'rev') or 0) ~= rev - 1 then return end
redis.call('HSET', hash, 'rev', rev, 'record', record)
if ARGV[7] ~= '' then redis.pcall('PUBLISH', ARGV[7], ARGV[8] .. ' ' .. ARGV[3] .. ' ' .. subject) end
local stored, leased = redis.call('HGETALL', hash), {}
for i = 10, #ARGV, 2 do
    local kind, at = ARGV[i], ARGV[i + 1]
    mark(kind, at)
    if token ~= '' and tonumber(at) == 0 and redis.call('HEXISTS', hash, 'lease:' .. kind) == 0 then
        lease(kind, token, expiry)
        table.insert(leased, kind)
    end
end
return {stored, leased}
"""

_MARK = """
local kind, doubt = ARGV[3], ARGV[4]
if redis.pcall('HEXISTS', hash, 'record') ~= 1 then return end
if doubt == '1' then redis.call('HSET', hash, 'doubt:' .. kind, 1) end
mark(kind, 0)
"""

_SCHEDULE = """
local kind, at = ARGV[3], ARGV[4]
redis.call('HSETNX', hash, 'record', '{}')
if redis.call('HEXISTS', hash, 'lease:' .. kind) == 1 or not redis.call('ZSCORE', due, task(kind)) then
    mark(kind, at)
end
"""

_CLAIM = """
local kind, token, expiry = ARGV[3], ARGV[4], ARGV[5]
local at = redis.call('ZSCORE', due, task(kind))
if not at or tonumber(at) > tonumber(now) then return end
if redis.pcall('HEXISTS', hash, 'record') ~= 1 then return drop(kind) end
local stored = redis.call('HGETALL', hash)
lease(kind, token, expiry)
return stored
"""

_RENEW = """
local kind, token, expiry, state = ARGV[3], ARGV[4], ARGV[5], ARGV[6]
if not holds(kind, token) then return 0 end
if state ~= '' then redis.call('HSET', hash, 'note:' .. kind, state) end
redis.call('ZADD', due, expiry, task(kind))
return 1
"""

# A failed task keeps a lease that no one holds, so that new work doesn't cut its wait short. It is empty, or
# `refused` if the failure is known to have changed nothing.
_RELEASE = """
local kind, token, next_at, state, failed = ARGV[3], ARGV[4], ARGV[5], ARGV[6], ARGV[7]
if not holds(kind, token) then return -1 end
if state ~= '' then redis.call('HSET', hash, 'note:' .. kind, state) end
if failed ~= '' then
    redis.call('HSET', hash, 'lease:' .. kind, failed == 'refused' and failed or '')
    redis.call('HINCRBY', hash, 'failures:' .. kind, 1)
    redis.call('ZADD', due, next_at, task(kind))
    return 0
end
redis.call('HDEL', hash, 'lease:' .. kind, 'failures:' .. kind)
drop(kind)
local again = redis.call('HDEL', hash, 'again:' .. kind)
if again == 1 then mark(kind, 0) elseif next_at ~= '' then mark(kind, next_at) end
return again
"""

_BRING_FORWARD = """
for _, times in ipairs({due, owed}) do
    local ahead = redis.call('ZRANGEBYSCORE', times, now, '+inf', 'WITHSCORES')
    for i = 1, #ahead, 2 do redis.call('ZADD', times, math.max(ahead[i + 1] - ARGV[3], now), ahead[i]) end
end
"""

_BURY = """
local seconds = tonumber(ARGV[3])
local rev = tonumber(redis.pcall('HGET', hash, 'rev'))
redis.call('DEL', hash)
for i = 4, #ARGV do drop(ARGV[i]) end
if rev and seconds > 0 then
    redis.call('HSET', hash, 'rev', rev)
    redis.call('EXPIRE', hash, seconds)
end
"""


def is_wrong_type(reply: object) -> bool:
    return isinstance(reply, ResponseError) and "WRONGTYPE" in str(reply)


def paired(fields: list[Any]) -> dict[str, Any]:
    return dict(zip(fields[::2], fields[1::2], strict=True))


def _tasks(members: list[tuple[str, float]]) -> list[tuple[Task, float]]:
    """Parse a due set's members. An unknown kind of job is left for the version that marked it."""
    parted = ((*member.rpartition(" "), at) for member, at in members)
    return [(Task(subject, JobKind(kind)), at) for subject, _, kind, at in parted if kind in _KINDS]


class Queue:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self._redis = redis
        self._wall = wall
        self.pulse = Pulse(redis)
        self.touched: set[int] = set()
        """The tags that this process has changed. The worker empties it as it reads them."""
        self._scripts = {
            body: redis.register_script(_PRELUDE + body)
            for body in (_COMMIT, _MARK, _SCHEDULE, _CLAIM, _RENEW, _RELEASE, _BRING_FORWARD, _BURY)
        }
        self.on_due: Callable[[Task, Lease | None], None] | None = None
        """Given each task that this process makes due at once, with its lease if it has been taken too."""
        self.channel = ""
        """Where each commit is published, if anywhere, as this process's name, revision and subject."""
        self.name = secrets.token_hex(4)
        self.on_commit: Callable[[Commit], None] | None = None

    async def commit(
        self, subject: str, rev: int, record: str, due: Mapping[JobKind, float], replacing: str = ""
    ) -> bool:
        """Write revision `rev` and mark its work, both or neither. False if someone else wrote it first.

        `replacing` is the text that must be there, since after lost writes a revision's number comes twice.
        """
        marks = (part for kind, at in due.items() for part in (kind.value, at))
        token = secrets.token_hex(8) if self.on_due else ""
        expiry = self._wall() + LEASE_SECONDS
        old = replacing and hashlib.sha1(replacing.encode(), usedforsecurity=False).hexdigest()
        reply = await self._run(
            _COMMIT, subject, rev, record, token, expiry, self.channel, self.name, old, *marks
        )
        if reply is None:
            return False
        stored, leased = paired(reply[0]), reply[1]
        if self.on_commit:
            self.on_commit(Commit(subject, rev, stored))
        for kind, at in due.items():
            if at == NOW and self.on_due:
                task = Task(subject, kind)
                self.on_due(task, Lease(task, token, stored) if kind in leased else None)
        return True

    async def mark(self, task: Task, *, doubt: bool = False) -> None:
        """Make a task due with no change to its record."""
        await self._run(_MARK, task.subject, task.kind.value, int(doubt))
        if self.on_due:
            self.on_due(task, None)

    async def schedule(self, task: Task, at: float) -> None:
        """Make a task due at a time, unless it has one. It is for a subject that has no record."""
        await self._run(_SCHEDULE, task.subject, task.kind.value, at)

    async def ahead(self, tags: Sequence[int], per_tag: int) -> dict[int, list[tuple[Task, float]]]:
        """The first tasks of each tag that can be read, with their due times."""
        try:
            return await self._ahead_under(tags, per_tag)
        except UNAVAILABLE:
            # On a cluster, one node that is down fails the whole pipeline, and the others still have work.
            asked = (self._ahead_under([tag], per_tag) for tag in tags)
            replies = await asyncio.gather(*asked, return_exceptions=True)
            if not (found := [reply for reply in replies if isinstance(reply, dict)]):
                raise
            return {tag: tasks for reply in found for tag, tasks in reply.items()}

    async def _ahead_under(self, tags: Sequence[int], per_tag: int) -> dict[int, list[tuple[Task, float]]]:
        pipeline = self._redis.pipeline(transaction=False)
        names = [keys.tagged(tag, name) for tag in tags for name in ("due", "owed")]
        for due, owed in zip(names[::2], names[1::2], strict=True):
            pipeline.zrange(due, 0, per_tag - 1, withscores=True)
            pipeline.zcard(owed)  # only to find one of the wrong type
        replies = await pipeline.execute(raise_on_error=False)
        for name, reply in zip(names, replies, strict=True):
            if is_wrong_type(reply):
                # Left in place, it would stop every subject of its tag.
                log.error("%s is damaged, and is set aside as %s:damaged", name, name)
                await self._redis.rename(name, f"{name}:damaged")
            elif isinstance(reply, Exception):
                raise reply
        firsts = (reply if isinstance(reply, list) else [] for reply in replies[::2])
        return dict(zip(tags, map(_tasks, firsts), strict=True))

    async def due_within(self, seconds: float) -> list[Task]:
        """The tasks that aren't due yet, and will be by then. Those on a node that is down are left out."""
        now = self._wall()

        async def under(tag: int) -> list[Task]:
            with suppress(*FAILURES):
                due = keys.tagged(tag, "due")
                members: Any = await self._redis.zrangebyscore(due, now, now + seconds, withscores=True)
                return [task for task, _ in _tasks(members)]
            return []

        return [task for tasks in await asyncio.gather(*map(under, keys.TAGS)) for task in tasks]

    async def bring_forward(self, seconds: float) -> None:
        """Make all tasks due sooner, when the wall clock has gone back. A job that runs early just waits."""
        for tag in keys.TAGS:
            await self._run(_BRING_FORWARD, "", seconds, tag=tag)

    async def peek(self, task: Task) -> Lease:
        """What a lease on this task would bring, for reading only."""
        stored: Any = await self._redis.hgetall(keys.key(task.subject))
        return Lease(task, "", stored)

    async def claim(self, task: Task) -> Lease | None:
        """Lease a task, if it is due."""
        token = secrets.token_hex(8)
        fields = await self._run(_CLAIM, task.subject, task.kind.value, token, self._wall() + LEASE_SECONDS)
        return Lease(task, token, paired(fields)) if fields else None

    async def renew(self, lease: Lease, state: Note | None = None) -> None:
        """Extend a lease, and write the job's note under it. Raises `LeaseLost`."""
        if not await self._under(lease, _RENEW, self._wall() + LEASE_SECONDS, state):
            raise LeaseLost

    async def release(
        self, lease: Lease, next_at: float | None, *, failed: bool = False, refused: bool = False
    ) -> bool:
        """End a lease. True if work was marked during it, and so is due now. Raises `LeaseLost`."""
        how = _REFUSED if refused and not lease.in_doubt else "failed"
        again: int = await self._under(lease, _RELEASE, next_at or "", lease.state, how if failed else "")
        if again < 0:
            raise LeaseLost
        return again == 1

    async def is_marked_again(self, lease: Lease) -> bool:
        """Whether the task has been given newer work since the lease began."""
        return bool(await self._redis.hexists(keys.key(lease.task.subject), f"again:{lease.task.kind}"))

    async def bury(self, subject: str, *, marker_seconds: int = 0) -> None:
        """Delete a subject with its tasks. While its marker lasts, it can't be created again."""
        await self._run(_BURY, subject, marker_seconds, *(kind.value for kind in JobKind))

    async def owes(self, subject: str, *kinds: JobKind) -> bool:
        """Whether any of these jobs has work that was wanted at once and isn't done."""
        owed = keys.tagged(keys.tag_of(subject), "owed")
        since = await self._redis.zmscore(owed, [str(Task(subject, kind)) for kind in kinds])
        return any(time is not None for time in since)

    async def backlog(self) -> tuple[int, float]:
        """How many tasks are owed, and for how many seconds the oldest has been."""
        pipeline = self._redis.pipeline(transaction=False)
        for tag in keys.TAGS:
            pipeline.zcard(keys.tagged(tag, "owed"))
            pipeline.zrange(keys.tagged(tag, "owed"), 0, 0, withscores=True)
        replies, now = await pipeline.execute(), self._wall()
        return sum(replies[::2]), max((now - first[0][1] for first in replies[1::2] if first), default=0.0)

    async def _under(self, lease: Lease, script: str, at: float | str, state: Note | None, *more: str) -> Any:
        subject, kind = lease.task
        return await self._run(
            script, subject, kind.value, lease.token, at, state.dump() if state else "", *more
        )

    async def _run(self, script: str, subject: str, *args: str | float, tag: int | None = None) -> Any:
        self.pulse.note_work()
        tag = keys.tag_of(subject) if tag is None else tag
        names = keys.tagged(tag, subject), keys.tagged(tag, "due"), keys.tagged(tag, "owed")
        try:
            return await self._scripts[script](names, (subject, self._wall(), *args))
        finally:
            self.touched.add(tag)
