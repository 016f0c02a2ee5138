"""The bot's queue of updates. One leaves it only when the bot has confirmed it."""

import contextlib
import itertools
import math
import random
from collections import deque
from collections.abc import Callable

from bot.local_telegram.changes import Changes
from bot.local_telegram.faults import UPDATE
from bot.local_telegram.monitor import Monitor
from bot.local_telegram.pending import DAY, Pending
from bot.local_telegram.webhook import Webhook
from bot.local_telegram.wire import Json, conflict

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
KEPT = 1000
ONE_UPDATE_WITHIN = 0.5
SHORTEST_REPEATED_POLL = 3
RENUMBERED_AFTER = 7 * DAY

_ON_REQUEST_ONLY = frozenset({"chat_member", "message_reaction", "message_reaction_count"})
_WEBHOOK_IS_ACTIVE = (
    "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
)
_SECOND_POLLER = "terminated by other getUpdates request; make sure that only one bot instance is running"


class Updates:
    def __init__(self, world: Monitor, on_expiry: Callable[[Pending], None] | None = None) -> None:
        self.recent: deque[Json] = deque(maxlen=KEPT)
        self.allowed: list[str] = []
        self.webhook: Webhook | None = None
        self._world = world
        self._ids = itertools.count(700_000_001)
        self._queue: dict[Pending, None] = {}
        self._changes = Changes()
        self._poll = 0
        self._interruption = ""
        self._on_expiry = on_expiry
        self._last_offset, self._last_poll_at = 0, -math.inf
        self._last_push_at = math.inf
        self._stale_from = math.inf  # Offsets from here up belong to an earlier numbering.

    @property
    def pending(self) -> int:
        return len(self._queue)

    def push(self, fields: Json) -> Json:
        """Queue an update, well-formed or not, such as `{"message": {...}}`. Returns it with its id."""
        pending = Pending({"update_id": self._next_id()} | fields)
        if pending.kind in self.allowed if self.allowed else pending.kind not in _ON_REQUEST_ONLY:
            self.recent.append(pending.update)
            self._enqueue(pending)
        return pending.update

    def repeat(self, update: Json | None = None) -> None:
        """Deliver an update once more, under the same id. By default, the latest."""
        self._enqueue(Pending(update or self.recent[-1], repeated=True))

    async def confirmed(self, *, within: float | None = None) -> None:
        """Wait until the bot has confirmed every update."""
        await self._changes.until(
            lambda: not self._queue, within or self._world.patience, self._world.diagnosis
        )

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        if self.webhook:
            raise conflict(_WEBHOOK_IS_ACTIVE)
        self._interrupt(_SECOND_POLLER)
        poll = self._poll
        limit, seconds = self._slow_a_repeat(offset, limit, seconds)
        if offset >= self._stale_from:
            offset = 0
        if offset < 0:
            offset = min((each.id for each in list(self._queue)[offset:]), default=0)
        # A repeat has an old id. It must be handed out once before an offset can pass over it.
        for each in [each for each in self._queue if each.id < offset and (each.seen or not each.repeated)]:
            self.confirm(each)
        for each in [each for each in self._queue if self.expired(each)]:
            self.confirm(each)
        if seconds > 0:
            with contextlib.suppress(TimeoutError):
                await self._changes.until(
                    lambda: bool(self._queue) or self._poll != poll, min(seconds, MAX_POLL_SECONDS)
                )
        if self._poll != poll:
            raise conflict(self._interruption)
        batch = sorted(self._queue, key=lambda each: each.id)[: min(max(limit, 1), MAX_BATCH)]
        for each in batch:
            each.seen = True
        return [each.update for each in batch]

    def expired(self, pending: Pending) -> bool:
        return self._world.clock() >= pending.expires_at

    def confirm(self, pending: Pending) -> None:
        """Take an update out of the queue: the bot has it, or it has expired."""
        self._queue.pop(pending, None)
        if self.expired(pending):
            if self._on_expiry:
                self._on_expiry(pending)
        elif not pending.repeated and self._world.faults.strike(UPDATE, pending.chat_id):
            self.repeat(pending.update)
        self._notify()

    def switch_to(self, webhook: Webhook | None, *, drop_pending: bool = False) -> None:
        """Change the way of delivery. What was not confirmed the old way goes the new way."""
        if self.webhook:
            self.webhook.stop()
        self.webhook = webhook
        if drop_pending:
            self._queue.clear()
        if webhook:
            self._interrupt("terminated by setWebhook request")
            for pending in self._queue:
                webhook.deliver(pending)
        self._notify()

    def _slow_a_repeat(self, offset: int, limit: int, seconds: float) -> tuple[int, float]:
        """The limit and the timeout that a poll really gets. Time runs from the last poll's start."""
        now = self._world.clock()
        since = now - self._last_poll_at if self._world.pace and offset == self._last_offset else math.inf
        self._last_offset, self._last_poll_at = offset, now
        if since < SHORTEST_REPEATED_POLL:
            seconds = max(seconds, SHORTEST_REPEATED_POLL)
        return 1 if since < ONE_UPDATE_WITHIN else limit, seconds

    def _next_id(self) -> int:
        """After a week's silence the numbering starts anywhere. Here it goes down, which is the hard case."""
        now = self._world.clock()
        if now - self._last_push_at >= RENUMBERED_AFTER:
            old = next(self._ids)
            self._stale_from = old * 9 // 10
            self._ids = itertools.count(random.Random(old).randint(old * 6 // 10, old * 8 // 10))
        self._last_push_at = now
        return next(self._ids)

    def _enqueue(self, pending: Pending) -> None:
        pending.queued_at = self._world.clock()
        self._queue[pending] = None
        if self.webhook:
            self.webhook.deliver(pending)
        self._notify()

    def _interrupt(self, reason: str) -> None:
        self._poll += 1
        self._interruption = reason
        self._changes.notify()

    def _notify(self) -> None:
        self._changes.notify()
        self._world.changes.notify()
