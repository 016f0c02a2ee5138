"""Delivery of updates to a webhook, on this machine only."""

import asyncio
import ipaddress
import re
import time
from collections import deque
from collections.abc import Callable, Hashable

import aiohttp
from yarl import URL

from bot.backoff import backoff
from bot.local_telegram.pending import Pending
from bot.local_telegram.wire import Json, bad_request

# Telegram's pauses double up to a minute or two. These are shorter, so that tests need not wait.
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 2.0


def _is_loopback(url: str) -> bool:
    try:
        address = URL(url)
        return address.scheme in ("http", "https") and (
            address.host == "localhost" or ipaddress.ip_address(address.host or "").is_loopback
        )
    except ValueError:
        return False


class Webhook:
    """Posts each lane's updates in order, and lanes in parallel, until each gets a 2xx or expires."""

    def __init__(
        self,
        url: str,
        secret: str,
        max_connections: int,
        session: aiohttp.ClientSession,
        confirm: Callable[[Pending], None],
        expired: Callable[[Pending], bool] = lambda _: False,
    ) -> None:
        if not _is_loopback(url):
            raise bad_request("bad webhook: this local server delivers to loopback addresses only")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        self.url = url
        self.secret = secret
        self.max_connections = min(max(max_connections, 1), 100)
        self.last_error: Json = {}
        self._session = session
        self._confirm = confirm
        self._expired = expired
        self._connections = asyncio.Semaphore(self.max_connections)
        self._lanes: dict[Hashable, tuple[deque[Pending], asyncio.Task[None]]] = {}

    def deliver(self, pending: Pending) -> None:
        lane = pending.lane
        if lane not in self._lanes:
            self._lanes[lane] = deque(), asyncio.create_task(self._drain(lane))
        self._lanes[lane][0].append(pending)

    def stop(self) -> None:
        for _, task in self._lanes.values():
            task.cancel()

    async def _drain(self, lane: Hashable) -> None:
        queue, _ = self._lanes[lane]
        while queue:
            failures = 0
            while not self._expired(queue[0]) and (error := await self._post(queue[0].update)):
                self.last_error = {"last_error_date": int(time.time()), "last_error_message": error}
                await asyncio.sleep(backoff(failures, first=FIRST_PAUSE, longest=LONGEST_PAUSE))
                failures += 1
            self._confirm(queue.popleft())
        del self._lanes[lane]

    async def _post(self, update: Json) -> str | None:
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        try:
            async with (
                self._connections,
                self._session.post(self.url, json=update, headers=headers, allow_redirects=False) as response,
            ):
                await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            return f"Connection failed: {type(error).__name__}"
        if response.status // 100 == 2:
            return None
        return f"Wrong response from the webhook: {response.status} {response.reason}"
