"""The bot's own figures. They are added up as matches begin and end, so reading them has a fixed cost."""

import asyncio
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.durations import DAY
from bot.features.admin.rules import Activity, Figures
from bot.features.match.store.records import MATCH
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import JobKind
from bot.storage.repository import Repository, Schema
from bot.storage.store import Store

DAYS_KEPT = 14


class Counted(NamedTuple):
    """What a call was the first to note of a match."""

    has_begun: bool
    has_ended: bool


@dataclass(frozen=True, slots=True)
class Census:
    id: str = "matches"
    rev: int = 0
    is_done: bool = False


CENSUS = Schema("census", Codec(Census))

# The marks lie in the match's own hash, so they and the totals change together or not at all.
_NOTE_MATCH = """
local match, finished, of_day = KEYS[1], KEYS[2], KEYS[3]
local began_at, is_finished, seconds = ARGV[1], ARGV[2] == '1', tonumber(ARGV[3])
if redis.call('HEXISTS', match, 'record') == 0 then return {0, 0} end
local begun = redis.call('HSETNX', match, 'began', began_at)
if not is_finished or redis.call('HSETNX', match, 'counted', 1) == 0 then return {begun, 0} end
redis.call('INCR', finished)
if seconds > 0 then
    redis.call('INCR', of_day)
    redis.call('EXPIRE', of_day, seconds)
end
return {begun, 1}
"""

# A record that was read before its player's /forget must not bring their id back. By then they have no list.
_NOTE_PLAYER = """
local live, history, players, of_day = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local player, seconds = ARGV[1], tonumber(ARGV[2])
if redis.call('EXISTS', live, history) == 0 then return end
redis.call('SADD', players, player)
if seconds > 0 then
    redis.call('SADD', of_day, player)
    redis.call('EXPIRE', of_day, seconds)
end
"""

_READ = """
local figures = {}
for i, name in ipairs(KEYS) do
    local is_counter = string.find(name, ':finished', 1, true)
    figures[i] = is_counter and tonumber(redis.call('GET', name) or 0) or redis.call('SCARD', name)
end
return figures
"""


class Counts:
    """The counters and sets behind the figures. Days are dates' ordinals."""

    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._census = Repository(store, CENSUS)
        self._note_match = store.redis.register_script(_NOTE_MATCH)
        self._note_player = store.redis.register_script(_NOTE_PLAYER)
        self._read = store.redis.register_script(_READ)

    async def note_match(self, match_id: str, began_at: float, ended_on: int | None, today: int) -> Counted:
        """Count a match once. `began_at` is 0 if it isn't known, and `ended_on` is None while it runs."""
        subject = MATCH.subject(match_id)
        names = [keys.key(subject), *_under_tag_of(subject, "finished", f"finished:{ended_on}")]
        args = int(began_at), int(ended_on is not None), _seconds_left(ended_on, today)
        return Counted(*map(bool, await self._note_match(names, args)))

    async def note_player(self, user_id: int, day: int | None, today: int) -> None:
        lists = [keys.of_user(user_id, part) for part in ("live", "history")]
        names = lists + _under_tag_of(keys.user(user_id), "players", f"players:{day}")
        await self._note_player(names, [user_id, _seconds_left(day, today)])

    async def note_group(self, club_id: int) -> None:
        await self._redis.sadd(keys.tagged(keys.tag_of(keys.club(club_id)), "groups"), club_id)

    async def forget(self, user_id: int, today: int) -> None:
        # A day more at each end, in case TIMEZONE has changed.
        days = (f"players:{day}" for day in range(today - DAYS_KEPT - 1, today + 2))
        names = _under_tag_of(keys.user(user_id), "players", *days)
        await asyncio.gather(*(self._redis.srem(name, user_id) for name in names))

    async def began_at(self, match_id: str) -> float | None:
        """When a match began, in Unix time. None for one that the census counted."""
        return float(await self._redis.hget(keys.key(MATCH.subject(match_id)), "began") or 0) or None

    async def figures(self, today: int) -> Figures:
        days = range(today, today - DAYS_KEPT, -1)
        names = ["players", "groups", "running", "finished"]
        names += (f"{kind}:{day}" for day in days for kind in ("finished", "players"))
        by_tag = await asyncio.gather(
            *(self._read([keys.tagged(tag, name) for name in names]) for tag in keys.TAGS)
        )
        players, groups, running, finished, *by_day = map(sum, zip(*by_tag, strict=True))
        activity = list(map(Activity, map(date.fromordinal, days), by_day[::2], by_day[1::2]))
        is_complete = any(census.is_done for census in await self._census.readable([Census().id]))
        return Figures(players, groups, running, finished, activity, is_complete)

    async def ask_for_census(self, at: float, *, again: bool = False) -> None:
        """Schedule a census. It has a time, since a long job wanted at once would look like a backlog."""
        work = {JobKind.LEDGER: at}
        if not await self._census.commit(Census(), work) and again:
            await self._census.change(Census().id, lambda last: Census(rev=last.rev), work)

    async def close_census(self, census: Census) -> None:
        """Mark a census as done, unless another has been asked for since it began."""
        await self._census.commit(Census(rev=census.rev, is_done=True), {})

    async def is_counted(self, match_id: str) -> bool:
        return await self._redis.hexists(keys.key(MATCH.subject(match_id)), "counted")


def _under_tag_of(subject: str, *names: str) -> list[str]:
    return [keys.tagged(keys.tag_of(subject), name) for name in names]


def _seconds_left(day: int | None, today: int) -> int:
    """For how long a day's keys are still to be kept."""
    return 0 if day is None else (day + DAYS_KEPT - today) * DAY
