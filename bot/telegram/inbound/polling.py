"""Long polling that confirms an update only after it has been handled, which aiogram's own loop doesn't."""

import asyncio
import logging
import time
from contextlib import suppress

from bot.errors import StartupError
from bot.service.worker import TryLater
from bot.telegram.api import TIMEOUT_SECONDS, Api, Conflict, Rejected, TokenRejected
from bot.telegram.inbound.intake import Intake, Raw

log = logging.getLogger(__name__)

_LONG_POLL_SECONDS = 20
_LONGEST_PAUSE_SECONDS = 3.0
_STRAGGLER_SECONDS = 0.05
"""How long the next poll waits for slow updates. It can't confirm them, and so gets them again at once."""
_STRAGGLER_SHARE = 0.05
"""Of the time that they have taken so far: while Redis is away, the wait grows to a second."""
_FAILURES_TO_BE_DOWN = 4


class Poller:
    def __init__(self, api: Api, intake: Intake) -> None:
        self._api = api
        self._intake = intake
        self._next: int | None = None
        self._taken: set[int] = set()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._taken_at: dict[int, float] = {}
        self._last_in_line: dict[object, asyncio.Task[None]] = {}
        self._failures = 0

    @property
    def is_alive(self) -> bool:
        return self._failures < _FAILURES_TO_BE_DOWN

    gets_updates = is_alive

    async def run(self) -> None:
        """Poll for ever."""
        webhook_may_be_set = True
        while True:
            try:
                if webhook_may_be_set:
                    await self._api.call("deleteWebhook")
                    webhook_may_be_set = False
                # While polls fail, a short one shows sooner that they work again.
                self._take(await self._fetch(0 if self._failures else _LONG_POLL_SECONDS))
                self._recover()
            except TokenRejected:
                raise StartupError(
                    "Telegram no longer accepts BOT_TOKEN: get a new one from BotFather"
                ) from None
            except (TryLater, Rejected) as error:
                await self._pause(error)
            if self._running:
                age = time.monotonic() - min(self._taken_at.values())
                patience = min(max(_STRAGGLER_SECONDS, age * _STRAGGLER_SHARE), 1)
                await asyncio.wait(self._running.values(), timeout=patience)

    async def finish(self, seconds: float) -> None:
        """Let the updates in hand finish, and confirm those that did."""
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)
        offset = self._offset()
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        if offset is not None:
            with suppress(TryLater, Rejected):
                await self._api.call("getUpdates", within=2, offset=offset, limit=1)

    def _offset(self) -> int | None:
        return min(self._running) if self._running else self._next

    async def _fetch(self, wait: int) -> list[Raw]:
        batch: list[Raw] = await self._api.call(
            "getUpdates",
            within=wait + TIMEOUT_SECONDS // 2,
            offset=self._offset(),
            timeout=wait,
            allowed_updates=self._intake.wanted,
        )
        return [raw for raw in batch if isinstance(raw, dict) and isinstance(raw.get("update_id"), int)]

    def _take(self, batch: list[Raw]) -> None:
        for raw in batch:
            number, line = raw["update_id"], _line_of(raw)
            if number not in self._taken and number not in self._running:
                task = asyncio.create_task(self._handle(raw, line, self._last_in_line.get(line)))
                self._running[number] = self._last_in_line[line] = task
                self._taken_at[number] = time.monotonic()
        # Whatever Telegram may send again is in its latest batch.
        self._taken = {raw["update_id"] for raw in batch}
        # No offset outlives its use: after a silent week, Telegram may start again from a lower id.
        self._next = batch[-1]["update_id"] + 1 if batch else None

    async def _handle(self, raw: Raw, line: object, ahead: asyncio.Task[None] | None) -> None:
        try:
            if ahead:
                await asyncio.wait([ahead])
            while not await self._intake.handle(raw):  # noqa: ASYNC110
                await asyncio.sleep(0.25)
        finally:
            del self._taken_at[raw["update_id"]]
            if self._last_in_line.get(line) is self._running.pop(raw["update_id"]):
                del self._last_in_line[line]

    async def _pause(self, error: Exception) -> None:
        self._failures += 1
        pause = min(0.05 * 2 ** min(self._failures, 10), _LONGEST_PAUSE_SECONDS)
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


def _line_of(raw: Raw) -> object:
    """Updates in one line are handled in order: a chat's messages, or a person's presses."""
    for kind, part in ("callback_query", "from"), ("message", "chat"), ("my_chat_member", "chat"):
        with suppress(KeyError, TypeError, ValueError):
            return part, int(raw[kind][part]["id"])
    return raw["update_id"]
