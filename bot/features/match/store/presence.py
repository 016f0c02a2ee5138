"""Who has a match open in the Mini App. It lies in the match's hash, so a seat's job has it with its lease.

It holds no one's id, and runs out by itself, so that a replica that dies leaves no chat silent.
"""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH
from bot.game import Seat
from bot.storage import keys
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

PRESENCE_SECONDS = 45.0
"""How long a presence outlasts a page's last ping. Pings come every 30 seconds; a chat may lag by 60."""


class MatchSeat(NamedTuple):
    match_id: str
    seat: Seat

    @property
    def task(self) -> Task:
        return Task(MATCH.subject(self.match_id), SEATS[self.seat])


@dataclass(frozen=True, slots=True)
class Presence:
    page: str
    """Tells a page from the player's others, so that one that closes takes no other's presence away."""
    since: float
    """Since when the page has been in sight, in game time."""
    shown: int
    """The number of the last turn that the page is known to have got."""
    until: float
    """When it runs out, in Unix time like a lease."""

    def lasts(self, wall: float) -> bool:
        """Whether it still holds. One that ends too far ahead dates from before the clock was set back."""
        return wall < self.until < wall + 2 * PRESENCE_SECONDS


class Renewal(NamedTuple):
    place: MatchSeat
    until: float


_ARRIVE = """
if redis.call('HEXISTS', KEYS[1], 'record') == 0 then return end
redis.call('HSET', KEYS[1], 'here:' .. ARGV[1], ARGV[2], 'until:' .. ARGV[1], ARGV[3])
"""

_LEAVE = """
local here = redis.call('HGET', KEYS[1], 'here:' .. ARGV[1]) or ''
if string.sub(here, 1, #ARGV[2]) ~= ARGV[2] then return 0 end
return redis.call('HDEL', KEYS[1], 'here:' .. ARGV[1], 'until:' .. ARGV[1])
"""

# The seat's job waits for the presence to run out. It is put off here, or each open table would wake it.
# One that is due sooner waits for something else, and keeps its time.
_RENEW = """
local due, kept = KEYS[1], {}
for i = 1, #KEYS - 1 do
    local hash, task, kind, later = KEYS[i + 1], ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
    kept[i] = redis.pcall('HEXISTS', hash, 'here:' .. kind) == 1 and 1 or 0
    if kept[i] == 1 then
        local at, was = redis.call('ZSCORE', due, task), redis.call('HGET', hash, 'until:' .. kind)
        redis.call('HSET', hash, 'until:' .. kind, later)
        if at and tonumber(at) == tonumber(was) then redis.call('ZADD', due, later, task) end
    end
end
return kept
"""


def leased(lease: Lease) -> Presence | None:
    """The presence at the seat whose job this is, even if it has run out."""
    return _read(lease.stored, lease.task.kind)


def _read(stored: Mapping[str, str], kind: JobKind) -> Presence | None:
    try:
        page, since, shown = stored[f"here:{kind}"].split()
        return Presence(page, float(since), int(shown), float(stored[f"until:{kind}"]))
    except (KeyError, ValueError):
        return None


class Presences:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._queue = store.queue
        self._arrive, self._leave, self._renew = map(store.redis.register_script, (_ARRIVE, _LEAVE, _RENEW))

    async def has(self, place: MatchSeat, wall: float) -> bool:
        stored: Any = await self._redis.hgetall(keys.key(place.task.subject))
        presence = _read(stored, place.task.kind)
        return presence is not None and presence.lasts(wall)

    async def of_page(self, match_id: str, page: str) -> tuple[MatchSeat, Presence] | None:
        """The presence that this page has at a match, even if it has run out."""
        stored: Any = await self._redis.hgetall(keys.key(MATCH.subject(match_id)))
        for seat, kind in enumerate(SEATS):
            if (presence := _read(stored, kind)) and presence.page == page:
                return MatchSeat(match_id, seat), presence
        return None

    async def arrive(self, place: MatchSeat, presence: Presence) -> None:
        subject, kind = place.task
        value = f"{presence.page} {presence.since} {presence.shown}"
        await self._arrive([keys.key(subject)], [kind.value, value, presence.until])
        await self._queue.mark(place.task)

    async def leave(self, place: MatchSeat, page: str) -> None:
        await self.drop(place.task, page)
        await self._queue.mark(place.task)

    async def drop(self, task: Task, page: str) -> None:
        await self._leave([keys.key(task.subject)], [task.kind.value, page])

    async def renew(self, renewals: Iterable[Renewal]) -> dict[Renewal, bool]:
        """Whether each was still there to renew. Those on a node that doesn't answer are left out."""
        kept: dict[Renewal, bool] = {}

        async def under(tag: int, some: list[Renewal]) -> None:
            tasks = [one.place.task for one in some]
            names = [keys.tagged(tag, name) for name in ("due", *(task.subject for task in tasks))]
            args = (
                (str(task), task.kind.value, str(one.until)) for task, one in zip(tasks, some, strict=True)
            )
            with suppress(*FAILURES):
                reply = await self._renew(names, [part for three in args for part in three])
                kept.update(zip(some, map(bool, reply), strict=True))

        grouped = keys.by_tag(renewals, lambda one: MATCH.subject(one.place.match_id))
        await asyncio.gather(*map(under, grouped, grouped.values()))
        return kept
