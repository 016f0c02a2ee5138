"""Game time: it runs with the wall clock, but never backwards, and only while players can play."""

import time
from collections.abc import Callable

from bot.database.connection import Client
from bot.store import keys

BEAT_SECONDS = 2.0
"""The least time between two beats."""
_SILENCE_SECONDS = 9.0
"""Game time runs on for so long after the last beat. No more of an outage can count against a player."""
_SHORT_BREAK_SECONDS = 5.0

# Game time is `beat - downtime`. A process that has been beating says how far it has got, and the furthest
# wins. So no machine's own time matters, only how it has advanced.
_BEAT = """
local now, reached, short_break = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local stored = redis.call('HMGET', KEYS[1], 'beat', 'downtime')
local beat = tonumber(stored[1]) or now
local game, gap = beat - (tonumber(stored[2]) or 0), now - beat
game = math.max(game, reached or (gap > 0 and gap <= short_break and game + gap) or game)
redis.call('HSET', KEYS[1], 'beat', ARGV[1], 'downtime', string.format('%.4f', now - game))
return string.format('%.4f', game)
"""


class Clock:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.wall = wall
        self._beat = redis.register_script(_BEAT)
        self._game_time = 0.0
        self._beat_at = 0.0
        self._beat_at_really = 0.0

    def now(self) -> float:
        """Game time. It stands still once the beats stop."""
        return round(self._game_time + (max(self.wall() - self._beat_at, 0) if self._is_beating() else 0), 3)

    def wall_at(self, game_time: float) -> float:
        """When game time will get there, if nothing goes down before."""
        return self.wall() + game_time - self.now()

    async def beat(self) -> None:
        """Say that players can play. Call it before anything else, and then whenever Telegram is heard."""
        # All are read before the call: if Redis keeps it waiting, that wait is downtime too.
        now, really, reached = self.wall(), time.time(), self.now() if self._is_beating() else ""
        game_time = float(await self._beat([keys.key("uptime")], [now, reached, _SHORT_BREAK_SECONDS]))
        self._game_time, self._beat_at, self._beat_at_really = game_time, now, really

    def _is_beating(self) -> bool:
        # The system's clock, which unlike the monotonic one also runs while the machine is asleep. One that
        # has been set, either way, looks like a break.
        return 0 <= time.time() - self._beat_at_really < _SILENCE_SECONDS
