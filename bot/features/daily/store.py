"""The daily deal in Redis: its subjects, and the tables, which are written as results come.

So reading a table costs the same however many have played, and however large the chat is.
"""

import math
from collections.abc import Iterable
from typing import Any

from bot.durations import DAY
from bot.features.daily.rules.daily import TABLE_DAYS, Leaderboard
from bot.features.daily.rules.record import DailyPlayer, Day, DayResult, Subscription, TableMessages
from bot.features.daily.rules.reminder import Reminder
from bot.features.people.rules.players import Player
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema
from bot.storage.store import Store

DAYS = Schema("day", Codec(Day))
DAILY_PLAYERS = Schema("regular", Codec(DailyPlayer))
TABLE_MESSAGES = Schema("board", Codec(TableMessages))
SUBSCRIPTIONS = Schema("posting", Codec(Subscription))
REMINDERS = Schema("reminder", Codec(Reminder))

_PLAYERS = Codec(Player)

# Scripts, so that a crash can leave no key without its expiry.
_LIST = """
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
for i = 1, 2 do redis.call('EXPIRE', KEYS[i], ARGV[4]) end
"""
_RANK = """
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[3])
return {redis.call('ZCOUNT', KEYS[1], '(' .. ARGV[2], '+inf') + 1, redis.call('ZCARD', KEYS[1])}
"""


class DailyStore:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self.days = Repository(store, DAYS)
        self.players = Repository(store, DAILY_PLAYERS)
        self.table_messages = Repository(store, TABLE_MESSAGES)
        self.subscriptions = Repository(store, SUBSCRIPTIONS)
        self.reminders = Repository(store, REMINDERS)
        self._list = store.redis.register_script(_LIST)
        self._rank = store.redis.register_script(_RANK)

    async def rank(self, day: int, match_id: str, result: int) -> tuple[int, int]:
        """Enter a result among all of its day. Returns its place, and out of how many."""
        place, total = await self._rank([_results(day)], [match_id, result, TABLE_DAYS * DAY])
        return place, total

    async def enter(self, player: Player, entry: DayResult) -> None:
        """Put a result on its chats' tables."""
        score = "-inf" if entry.result is None else entry.result
        for club in () if entry.restored else entry.clubs:
            await self._list(
                _table(club, entry.day), [str(player.id), score, _PLAYERS.dump(player), TABLE_DAYS * DAY]
            )

    async def remove(self, user_id: int, entry: DayResult) -> None:
        await self._redis.zrem(_results(entry.day), entry.match)
        for club in entry.clubs:
            results, names = _table(club, entry.day)
            await self._redis.zrem(results, user_id)
            await self._redis.hdel(names, str(user_id))

    async def table(self, club: int, day: int, count: int) -> Leaderboard:
        results, names = _table(club, day)
        top: Any = await self._redis.zrevrange(results, 0, count - 1, withscores=True)
        if not top:
            return Leaderboard()
        texts: Any = await self._redis.hmget(names, [user_id for user_id, _ in top])
        players = (_PLAYERS.load_or(Player(), text, "a name on a daily table") for text in texts)
        scores = (None if math.isinf(score) else int(score) for _, score in top)
        rows = list(zip(players, scores, strict=True))
        return Leaderboard(rows, int(await self._redis.zcard(results)))

    async def note_title(self, club: int, title: str) -> None:
        await self._redis.set(keys.of_club(club, "title"), title)

    async def title(self, club: int) -> str:
        return str(await self._redis.get(keys.of_club(club, "title")) or "")

    async def had_players(self, club: int, days: Iterable[int]) -> bool:
        return bool(await self._redis.exists(*(_table(club, day)[0] for day in days)))


def _results(day: int) -> str:
    return keys.key(DAYS.subject(str(day)), "results")


def _table(club: int, day: int) -> list[str]:
    return [keys.of_club(club, part) for part in (f"daily:{day}", f"daily:{day}:names")]
