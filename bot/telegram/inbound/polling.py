"""Long polling that confirms an update only once it is handled or stored. aiogram's own loop doesn't wait."""

import asyncio
import logging
import math
import time
from contextlib import suppress

from bot.backoff import backoff
from bot.errors import StartupError, TryLater
from bot.storage.timekeeping import Timekeeper
from bot.telegram.api import TIMEOUT_SECONDS, Api, Conflict, Rejected, TokenRejected
from bot.telegram.inbound.essentials import Raw
from bot.telegram.inbound.inbox import Entry, Inbox

log = logging.getLogger(__name__)

_LONG_POLL_SECONDS = 3
"""Short, because each reply is the proof that lets game time run."""
_LONGEST_PAUSE_SECONDS = 3.0
_STRAGGLER_SECONDS = 0.15
"""How long the next poll waits for slow updates before they are stored."""
_SAME_OFFSET_SECONDS = 0.55
"""Telegram answers an offset that is repeated any sooner with one update only."""
_BATCH = 100
_MOST_IN_HAND = 5000
_FAILURES_TO_BE_DOWN = 4


class Poller:
    def __init__(self, api: Api, inbox: Inbox, timekeeper: Timekeeper) -> None:
        self._api = api
        self._inbox = inbox
        self._timekeeper = timekeeper
        self._next: int | None = None
        self._taken: dict[int, Entry] = {}
        self._failures = 0
        self._last_offset: int | None = None

    @property
    def is_alive(self) -> bool:
        return self._failures < _FAILURES_TO_BE_DOWN

    async def run(self) -> None:
        """Poll for ever."""
        is_first = True
        while True:
            batch: list[Raw] = []
            try:
                # While polls fail, a short one shows sooner that they work again.
                wait = 0 if self._failures else _LONG_POLL_SECONDS
                asked_at, is_repeat = time.monotonic(), self._offset() == self._last_offset
                self._last_offset = self._offset()
                batch = await (self._take_over() if is_first else self._fetch(wait))
                is_first = False
                self._take(batch)
                self._note_arrivals(batch, asked_at, wait, is_repeat=is_repeat)
                self._recover()
            except TokenRejected:
                raise StartupError(
                    "Telegram no longer accepts BOT_TOKEN: get a new one from BotFather"
                ) from None
            except (TryLater, Rejected) as error:
                await self._pause(error)
            # Behind a full batch more are waiting, and a press may be among them.
            patience = 0 if len(batch) == _BATCH else _STRAGGLER_SECONDS
            if not await self._inbox.secure(self._taken.values(), patience):
                await asyncio.wait([entry.task for entry in self._unsafe()], timeout=_SAME_OFFSET_SECONDS)
            while len(self._inbox) > _MOST_IN_HAND:  # noqa: ASYNC110
                await asyncio.sleep(_STRAGGLER_SECONDS)

    async def finish(self, seconds: float) -> None:
        """Let the updates in hand finish, and confirm those that did."""
        if unsafe := [entry.task for entry in self._unsafe()]:
            await asyncio.wait(unsafe, timeout=seconds)
        offset = self._offset()
        for task in unsafe:
            task.cancel()
        await asyncio.gather(*unsafe, return_exceptions=True)
        if offset is not None:
            with suppress(TryLater, Rejected):
                await self._api.call("getUpdates", within=2, offset=offset, limit=1)

    def _unsafe(self) -> list[Entry]:
        return [entry for entry in self._taken.values() if not entry.is_safe]

    def _offset(self) -> int | None:
        return min((entry.raw["update_id"] for entry in self._unsafe()), default=self._next)

    async def _take_over(self) -> list[Raw]:
        """The first poll. It removes a webhook only if one is in the way, which saves a backlog one call."""
        with suppress(Conflict):
            return await self._fetch(0)
        await self._api.call("deleteWebhook")
        return await self._fetch(0)

    async def _fetch(self, wait: int) -> list[Raw]:
        batch: list[Raw] = await self._api.call(
            "getUpdates",
            within=wait + TIMEOUT_SECONDS // 2,
            offset=self._offset(),
            timeout=wait,
            allowed_updates=self._inbox.intake.wanted,
        )
        return [raw for raw in batch if isinstance(raw, dict) and isinstance(raw.get("update_id"), int)]

    def _take(self, batch: list[Raw]) -> None:
        """Start on a batch's new updates. Telegram may repeat any from the batch's first one on."""
        first = batch[0]["update_id"] if batch else math.inf
        self._taken = {
            number: entry for number, entry in self._taken.items() if number >= first or not entry.is_safe
        }
        for raw in batch:
            if raw["update_id"] not in self._taken:
                self._taken[raw["update_id"]] = self._inbox.take(raw)
        # No offset outlives its use: after a silent week, Telegram may start again from a lower id.
        self._next = batch[-1]["update_id"] + 1 if batch else None

    def _note_arrivals(self, batch: list[Raw], asked_at: float, wait: int, *, is_repeat: bool) -> None:
        """Tell the timekeeper how far Telegram's queue is known to be empty. The reply itself may be old."""
        if not batch:
            has_waited = time.monotonic() - asked_at >= wait
            self._timekeeper.note_arrivals(asked_at + has_waited * wait, self._inbox.presses())
        elif len(batch) < _BATCH and not is_repeat:
            self._timekeeper.note_arrivals(asked_at, self._inbox.presses())

    async def _pause(self, error: Exception) -> None:
        self._failures += 1
        pause = backoff(self._failures, first=0.1, longest=_LONGEST_PAUSE_SECONDS)
        if not self.is_alive:
            self._timekeeper.note_outage()
        if isinstance(error, Conflict):
            log.error("Another process is taking this bot's updates. Run one poller for a token. (%s)", error)
            pause = _LONGEST_PAUSE_SECONDS
        elif self._failures == _FAILURES_TO_BE_DOWN:
            log.warning("Telegram can't be reached, and the bot keeps trying: %s", error)
        await asyncio.sleep(getattr(error, "seconds", None) or pause)

    def _recover(self) -> None:
        if not self.is_alive:
            log.info("Telegram is back")
        self._failures = 0
        self._timekeeper.note_contact()
