"""The bot as the server sees it: its calls, the faults that strike them, and waiting for what it does."""

import itertools
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.local_telegram.changes import Changes
from bot.local_telegram.faults import Fault, Faults
from bot.local_telegram.pace import Pace, Throttle
from bot.local_telegram.wire import Json, Peer

T = TypeVar("T")

LOG_LENGTH = 2000


@dataclass(slots=True)
class Call:
    method: str
    params: Json  # As they came: from a form, every value is a string.
    chat_id: int | None
    at: float  # By time.monotonic().
    status: int | None = None  # None until there is a reply, and for good if the connection was lost.
    error: str | None = None
    fault: Fault | None = None


class Monitor:
    """The lowest layer of a world. It knows nothing of messages."""

    bot: Peer

    def __init__(self, patience: float, pace: Pace | None, clock: Callable[[], float]) -> None:
        self.patience = patience
        self.pace = pace
        self.clock = clock
        self.floods = 0  # The 429s that the pace's limits gave.
        self.ids = itertools.count(5_000_000_001)  # Past 32 bits, as real ids are.
        self.changes = Changes()
        self.faults = Faults()
        self.counts: Counter[str] = Counter()
        self.calls: deque[Call] = deque(maxlen=LOG_LENGTH)
        self.refused: deque[Call] = deque(maxlen=LOG_LENGTH)

    @property
    def pace(self) -> Pace | None:
        """None is instant and unlimited. Setting a pace gives every chat its full allowance."""
        return self.throttle.pace if self.throttle else None

    @pace.setter
    def pace(self, pace: Pace | None) -> None:
        self.throttle: Throttle | None = Throttle(pace) if pace else None

    async def until(self, condition: Callable[[], T | None], *, within: float | None = None) -> T:
        """The condition's first true value. It is checked now, and after every call and change."""
        return await self.changes.until(condition, within or self.patience, self.diagnosis)

    def diagnosis(self) -> str:
        """The likely reasons why something awaited has not happened."""
        reasons = [f"Refused {call.method}: {call.error}" for call in list(self.refused)[-3:]]
        if self.floods:
            reasons.append(f"Calls over the flood limits: {self.floods}")
        return "\n".join(reasons)
