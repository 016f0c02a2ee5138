"""Game time: it runs with the wall clock, but never backwards, and only while players can play."""

import math
import time
from collections.abc import Callable

from bot.storage import keys
from bot.storage.redis.connection import Client

SILENCE_SECONDS = 9.0
"""Game time runs on for so long after the last beat. No more of an outage can count against a player."""

# Game time is `beat - downtime`. A process that has been beating says how far it has got, and the furthest
# wins. So no machine's own time matters, only how it has advanced.
_BEAT = f"""
local now, reached = tonumber(ARGV[1]), tonumber(ARGV[2])
local was_silent, is_break = ARGV[3] == '1', ARGV[4] == '1'
local stored = redis.call('HMGET', KEYS[1], 'beat', 'downtime', 'resumed')
local beat, resumed = tonumber(stored[1]) or now, tonumber(stored[3]) or 0
local game = beat - (tonumber(stored[2]) or 0)
if was_silent then game = game + math.max(0, math.min(now - beat, {SILENCE_SECONDS})) end
game = math.max(game, reached)
if is_break then resumed = math.max(game, resumed + 0.001) end
local function text(time) return string.format('%.4f', time) end
redis.call('HSET', KEYS[1], 'beat', ARGV[1], 'downtime', text(now - game), 'resumed', text(resumed))
return {{text(game), text(resumed)}}
"""


class Clock:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.wall = wall
        self.resumed = 0.0
        """The game time at which the last break ended: an outage, or a start of any replica."""
        self._redis = redis
        self._beat = redis.register_script(_BEAT)
        self._game_time = 0.0
        self._beat_at: float | None = None
        self._passed = 0.0
        """The furthest that the wall clock was seen past the last beat."""
        self._beat_at_really = 0.0
        self._heard_at = -math.inf
        self._is_interrupted = False

    def now(self) -> float:
        """Game time. It stands still once the beats stop, and a new process goes on from the last beat."""
        if self._beat_at is not None:
            self._passed = max(self._passed, self.wall() - self._beat_at)
        passed = self._passed if self._is_beating() else min(self._passed, SILENCE_SECONDS)
        return round(self._game_time + passed, 3)

    def heard(self) -> float:
        """The game time up to which every press that was sent is known to have been handled."""
        return self.now() - (time.monotonic() - self._heard_at)

    def wall_at(self, game_time: float) -> float:
        """When game time will get there, if nothing goes down before."""
        return self.wall() + game_time - self.now()

    def note_heard(self, moment: float) -> None:
        """Record that every press sent before this moment, by `time.monotonic`, has been handled."""
        self._heard_at = max(self._heard_at, moment)

    def interrupt(self) -> None:
        """Have the next beat count as the end of a break, because a press may have been lost or held up."""
        self._is_interrupted = True

    def pause(self) -> None:
        """Stop as if the beats had, so that a change to the wall clock is not taken for time that passed."""
        self._beat_at_really = 0.0

    async def set_back_by(self) -> float:
        """How far the wall clock is behind the last beat: this process's, or before its first, anyone's."""
        last = self._beat_at or float(await self._redis.hget(keys.key("uptime"), "beat") or 0)
        return max(last - self.wall(), 0)

    async def beat(self) -> bool:
        """Say that players can play, and return whether that ends a break. Call it before anything else."""
        # All are read before the call: if Redis keeps it waiting, that wait is downtime too.
        now, really, was_silent = self.wall(), time.time(), not self._is_beating()
        is_break, self._is_interrupted = was_silent or self._is_interrupted, False
        try:
            reply = await self._beat([keys.key("uptime")], [now, self.now(), int(was_silent), int(is_break)])
        except BaseException:
            self.interrupt()
            raise
        self._game_time, self.resumed = map(float, reply)
        self._beat_at, self._beat_at_really, self._passed = now, really, 0.0
        return is_break

    def _is_beating(self) -> bool:
        # The system's clock, which unlike the monotonic one also runs while the machine is asleep. One that
        # has been set, either way, looks like a break.
        return 0 <= time.time() - self._beat_at_really < SILENCE_SECONDS
