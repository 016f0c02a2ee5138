"""Best-effort calls: answers to presses and replies to commands. They never hold up the intake."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.backoff import backoff
from bot.errors import TryLater
from bot.telegram.api import Api, Rejected

log = logging.getLogger(__name__)

Reply = Callable[[], Awaitable[object]]

_TRIES = 5
_LONGEST_WAIT_SECONDS = 60
_MOST_PENDING = 10_000
_LONGEST_TOAST = 200


class Replies:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._pending: set[asyncio.Task[None]] = set()

    def put(self, *calls: Reply) -> None:
        """Make the calls in order, in the background, each with a few tries."""
        if len(self._pending) >= _MOST_PENDING:
            log.warning("Too many replies are waiting for Telegram, so one is dropped")
            return
        task = asyncio.create_task(self._make(calls))
        self._pending.add(task)
        task.add_done_callback(self._pending.discard)

    def answer(self, query_id: str, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        if len(text) > _LONGEST_TOAST:
            text = text[: _LONGEST_TOAST - 1] + "…"
        params = {"text": text, "show_alert": alert, "url": url} if text or url else {}
        self.put(
            lambda: self._api.call("answerCallbackQuery", within=None, callback_query_id=query_id, **params)
        )

    async def finish(self, seconds: float) -> None:
        if self._pending:
            await asyncio.wait(self._pending, timeout=seconds)
        for task in self._pending:
            task.cancel()
        await asyncio.gather(*self._pending, return_exceptions=True)

    async def _make(self, calls: tuple[Reply, ...]) -> None:
        try:
            for call in calls:
                await persist(call)
        except (Rejected, TryLater) as error:
            log.info("A reply was not delivered: %s", error)
        except Exception:
            log.exception("A reply failed")


async def persist(call: Reply) -> None:
    for attempt in range(1, _TRIES):
        try:
            await call()
            return
        except TryLater as error:
            wait = error.seconds or backoff(attempt, first=0.1, longest=_LONGEST_WAIT_SECONDS)
            if wait > _LONGEST_WAIT_SECONDS:
                raise
            await asyncio.sleep(wait)
    await call()
