"""Telegram's pace: how long a call takes, and how many messages it lets through.

The limits are a model. Telegram publishes rough figures, and not how it counts.
"""

import math
import random
from collections import deque
from dataclasses import dataclass

from bot.local_telegram.recent import Recent

PER_SECOND_IN_CHAT = 1
BURST = 5
PER_MINUTE_IN_GROUP = 20
PER_SECOND_IN_ALL = 30
"""Published for broadcasts only, so it holds only where a pace asks for it."""
KEPT_CHATS = 50_000


@dataclass(frozen=True, slots=True)
class Pace:
    """By default only each chat is limited. Whether Telegram has the last two limits is not known."""

    latency: tuple[float, float] = (0.1, 0.4)  # The least and the most seconds that a call takes.
    limits: bool = True
    # The least and the most seconds that a refused chat is closed. None is until the limit has room again.
    retry_after: tuple[int, int] | None = None
    seed: int = 0
    per_second: int | None = None  # Messages and edits in all chats together.
    per_minute_in_private: int | None = None  # Messages and edits in each private chat.

    def __post_init__(self) -> None:
        if not 0 <= self.latency[0] <= self.latency[1]:
            raise ValueError(f"latency must be (least, most), from 0 up, not {self.latency}")
        if self.retry_after and not 1 <= self.retry_after[0] <= self.retry_after[1]:
            raise ValueError(f"retry_after must be (least, most), from 1 up, not {self.retry_after}")
        for name in "per_second", "per_minute_in_private":
            if (limit := getattr(self, name)) is not None and limit < 1:
                raise ValueError(f"{name} must be None, or from 1 up, not {limit}")


class _Window:
    """Admits `limit` messages in any `seconds`. None is no limit."""

    def __init__(self, limit: int | None, seconds: float) -> None:
        self.times: deque[float] = deque(maxlen=limit or 0)
        self._seconds = seconds

    def wait(self, now: float) -> float:
        """The seconds until it has room, which are 0 or less if it has."""
        is_filled = self.times and len(self.times) == self.times.maxlen
        return self._seconds - (now - self.times[0]) if is_filled else 0


@dataclass(slots=True)
class _Allowance:
    counted_at: float
    minute: _Window
    tokens: float = BURST
    closed_until: float = -math.inf


class Throttle:
    """A pace at work: its dice, and what each chat has spent."""

    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        # Two dice, so that the number of polls has no bearing on the penalties.
        self._delays, self._penalties = random.Random(pace.seed), random.Random(pace.seed)
        self._chats: Recent[int | str, _Allowance] = Recent(KEPT_CHATS)
        self._second = _Window(pace.per_second, 1)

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
            left = self._chats[chat] = _Allowance(now, _Window(self._per_minute(chat), 60))
        if now < left.closed_until:
            return math.ceil(left.closed_until - now)
        left.tokens = min(BURST, left.tokens + (now - left.counted_at) * PER_SECOND_IN_CHAT)
        left.counted_at = now
        windows = self._second, left.minute
        wait = max((1 - left.tokens) / PER_SECOND_IN_CHAT, *(window.wait(now) for window in windows))
        if wait > 0:
            penalty = self.pace.retry_after
            seconds = self._penalties.randint(*penalty) if penalty else math.ceil(wait)
            left.closed_until = now + seconds
            return seconds
        left.tokens -= 1
        for window in windows:
            window.times.append(now)
        return 0

    def _per_minute(self, chat: int | str) -> int | None:
        if isinstance(chat, str):
            return None
        return PER_MINUTE_IN_GROUP if chat < 0 else self.pace.per_minute_in_private
