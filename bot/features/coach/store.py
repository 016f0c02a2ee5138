"""Each player's form in their latest matches, for /stats, and the matches that wait to be analysed for it."""

from typing import Any

from bot.features.coach.rules import Form
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

KEPT = 50
"""Matches for each player."""
MOST_WAITING = 10_000
"""The backlog's size. Beyond it the oldest are dropped, and analysed only if a player asks."""
BACKLOG = Task("backlog:analyses", JobKind.COMPUTER)
"""One task for all the matches, so that any number of them take one worker and one place in the queue."""

_FORMS = Codec(Form)
_WAITING = keys.key(BACKLOG.subject, "matches")

# /forget empties the history before it deletes the forms, so none can be written after that.
_KEEP = """
local forms, history, match = KEYS[1], KEYS[2], ARGV[1]
if not redis.call('ZSCORE', history, match) then return end
redis.call('HSET', forms, match, ARGV[2])
if redis.call('HLEN', forms) <= tonumber(ARGV[3]) then return end
local oldest, ended_at = nil, math.huge
for _, other in ipairs(redis.call('HKEYS', forms)) do
    local at = tonumber(redis.call('ZSCORE', history, other)) or 0
    if at < ended_at then oldest, ended_at = other, at end
end
redis.call('HDEL', forms, oldest)
"""


class Forms:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._queue = store.queue
        self._keep = store.redis.register_script(_KEEP)

    async def of(self, user_id: int) -> list[Form]:
        """A player's form in their latest matches, oldest first."""
        texts: Any = await self._redis.hvals(keys.of_user(user_id, "forms"))
        blank = Form(0, 0, 0, {}, 0, 0)
        forms = (_FORMS.load_or(blank, text, "a player's form in a match") for text in texts)
        return sorted((form for form in forms if form.decisions), key=lambda form: form.ended_at)

    async def keep(self, user_id: int, match_id: str, form: Form) -> None:
        names = [keys.of_user(user_id, part) for part in ("forms", "history")]
        await self._keep(names, [match_id, _FORMS.dump(form), KEPT])

    async def erase(self, user_id: int) -> None:
        await self._redis.delete(keys.of_user(user_id, "forms"))

    async def add_waiting(self, match_id: str, ended_at: float, due_at: float) -> None:
        await self._redis.zadd(_WAITING, {match_id: ended_at})
        await self._redis.zremrangebyrank(_WAITING, 0, -MOST_WAITING - 1)
        await self._queue.schedule(BACKLOG, due_at)

    async def latest_waiting(self) -> str | None:
        return next(map(str, await self._redis.zrange(_WAITING, -1, -1)), None)

    async def drop_waiting(self, match_id: str) -> None:
        await self._redis.zrem(_WAITING, match_id)
