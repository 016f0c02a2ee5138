"""Telegram's pace: how long a call takes, and how many messages it lets through.

The limits are a model. Telegram publishes rough figures, and not how it counts.
"""

import math
import random
from collections import deque
from dataclasses import dataclass, field

from bot.local_telegram.recent import Recent

PER_SECOND_IN_CHAT = 1
BURST = 5
PER_MINUTE_IN_GROUP = 20
PER_SECOND_IN_ALL = 30
KEPT_CHATS = 50_000


@dataclass(frozen=True, slots=True)
class Pace:
    latency: tuple[float, float] = (0.1, 0.4)  # The least and the most seconds that a call takes.
    limits: bool = True
    retry_after: tuple[int, int] = (5, 40)  # The least and the most seconds that a flooded chat is closed.
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.latency[0] <= self.latency[1]:
            raise ValueError(f"latency must be (least, most), from 0 up, not {self.latency}")
        if not 1 <= self.retry_after[0] <= self.retry_after[1]:
            raise ValueError(f"retry_after must be (least, most), from 1 up, not {self.retry_after}")


class _Window:
    """Admits `limit` messages in any `seconds`."""

    def __init__(self, limit: int, seconds: float) -> None:
        self.times: deque[float] = deque(maxlen=limit)
        self._seconds = seconds

    def full(self, now: float) -> bool:
        return len(self.times) == self.times.maxlen and now - self.times[0] < self._seconds


@dataclass(slots=True)
class _Allowance:
    counted_at: float
    tokens: float = BURST
    closed_until: float = -math.inf
    minute: _Window = field(default_factory=lambda: _Window(PER_MINUTE_IN_GROUP, 60))


class Throttle:
    """A pace at work: its dice, and what each chat has spent."""

    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        # Two dice, so that the number of polls has no bearing on the penalties.
        self._delays, self._penalties = random.Random(pace.seed), random.Random(pace.seed)
        self._chats: Recent[int | str, _Allowance] = Recent(KEPT_CHATS)
        self._second = _Window(PER_SECOND_IN_ALL, 1)

    def delays(self) -> tuple[float, float]:
        """The seconds before a call takes effect, and those from then until its reply."""
        whole = self._delays.uniform(*self.pace.latency)
        before = whole * self._delays.random()
        return before, whole - before

    def spend(self, chat: int | str, now: float) -> int:
        """Count a call against a chat or an inline message. Gives a retry_after, or 0 if it may pass."""
        if not self.pace.limits:
            return 0
        if not (left := self._chats.get(chat)):
            left = self._chats[chat] = _Allowance(now)
        if now < left.closed_until:
            return math.ceil(left.closed_until - now)
        left.tokens = min(BURST, left.tokens + (now - left.counted_at) * PER_SECOND_IN_CHAT)
        left.counted_at = now
        windows = [self._second, left.minute] if isinstance(chat, int) and chat < 0 else [self._second]
        if left.tokens < 1 or any(window.full(now) for window in windows):
            penalty = self._penalties.randint(*self.pace.retry_after)
            left.closed_until = now + penalty
            return penalty
        left.tokens -= 1
        for window in windows:
            window.times.append(now)
        return 0
