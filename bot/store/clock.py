"""Game time: the wall clock, less all the time during which no one could play."""

import time
from collections.abc import Callable

from bot.database.connection import Client
from bot.store import keys

BEAT_SECONDS = 4.0
_SILENCE_SECONDS = 3 * BEAT_SECONDS

# A process that is back from a break books the gap as downtime, unless another one was beating meanwhile.
_BEAT = """
local now, unbroken, usual = tonumber(ARGV[1]), ARGV[2] == '1', tonumber(ARGV[3])
local gap = now - tonumber(redis.call('HGET', KEYS[1], 'beat') or now)
if not unbroken and gap > usual then redis.call('HINCRBYFLOAT', KEYS[1], 'downtime', gap) end
if gap >= 0 then redis.call('HSET', KEYS[1], 'beat', ARGV[1]) end
return redis.call('HGET', KEYS[1], 'downtime') or '0'
"""


class Clock:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.wall = wall
        self._beat = redis.register_script(_BEAT)
        self._downtime = 0.0
        self._beat_at = 0.0
        self._beat_at_really = 0.0

    def now(self) -> float:
        """Game time. It stands still once the beats stop."""
        return round((self.wall() if self._is_beating() else self._beat_at) - self._downtime, 3)

    def wall_at(self, game_time: float) -> float:
        """When game time will get there, if nothing goes down before."""
        return self.wall() + game_time - self.now()

    async def beat(self) -> None:
        """Say that players can play. Call it before anything else, and then every `BEAT_SECONDS`."""
        # Both are read before the call: if Redis keeps it waiting, that wait is downtime too.
        now, really = self.wall(), time.time()
        downtime = await self._beat([keys.key("uptime")], [now, int(self._is_beating()), BEAT_SECONDS + 1])
        self._downtime, self._beat_at, self._beat_at_really = float(downtime), now, really

    def _is_beating(self) -> bool:
        # The system's clock, which unlike the monotonic one also runs while the machine is asleep.
        return time.time() - self._beat_at_really < _SILENCE_SECONDS
