"""Tells one open page of the other matches that need its player."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import Tables
from bot.features.match.web.payloads.calls import Call, calls
from bot.locale import Locale
from bot.storage.clock import Clock
from bot.storage.queue import Commit
from bot.storage.redis.connection import FAILURES
from bot.web.gate import Json

log = logging.getLogger(__name__)


class Calls:
    """It watches the player's live matches but the page's own, and reads only one that has changed."""

    def __init__(
        self,
        user_id: int,
        service: Tables,
        clock: Clock,
        t: Locale,
        watch: Callable[["Calls", dict[str, int]], None],
        send: Callable[[Json], Awaitable[None]],
    ) -> None:
        self.user_id = user_id
        self.revs: dict[str, int] = {}
        """Kept by `Watchers`."""
        self._tables = service
        self._clock = clock
        self._t = t
        self._watch = watch
        self._send = send
        self._own_match: str | None = None
        self._live: list[str] = []
        self._is_list_stale = False
        self._stale: dict[str, Commit | None] = {}
        self._needing: dict[str, MatchView] = {}
        self._sent: list[Call] | None = []
        """None if the page is to be told even that there are none."""
        self._task: asyncio.Task[None] | None = None

    def open(self, t: Locale, match_id: str | None, *, must_answer: bool) -> None:
        self._t, self._own_match = t, match_id
        if must_answer:
            self._sent = None
        self.relist()

    def relist(self) -> None:
        """The player's list of live matches may have changed."""
        self._is_list_stale = True
        self._wake()

    def changed(self, match_id: str, commit: Commit | None) -> None:
        self._stale[match_id] = commit
        self._wake()

    def tend(self, live: list[str]) -> None:
        """Called every few seconds with the stored list. A deadline can move with no commit."""
        if self._is_list_stale or live != self._live:
            self.relist()
        for call in self._sent or ():
            if call["deadline"] and call["deadline"] <= self._clock.wall():
                self.changed(call["id"], None)

    async def close(self, *, at_once: bool) -> None:
        """A reading that is cut short costs its connection to Redis, so as a rule it may finish."""
        if self._task:
            if at_once:
                self._task.cancel()
            await asyncio.wait([self._task])
        self._watch(self, {})

    def _wake(self) -> None:
        if self._task is None:
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._is_list_stale or self._stale:
                if self._is_list_stale:
                    await self._read_list()
                while self._stale:
                    await self._read_match(*self._stale.popitem())
                await self._tell()
        except Exception as error:
            if not isinstance(error, FAILURES):
                log.exception("A page could not be told of its player's other matches")
            self._is_list_stale, self._stale = True, dict.fromkeys(self.revs)  # the next sweep tries again
        finally:
            self._task = None

    async def _read_list(self) -> None:
        self._is_list_stale = False
        self._live = await self._tables.live(self.user_id)
        others = [match_id for match_id in self._live if match_id != self._own_match]
        self._stale |= {match_id: None for match_id in others if match_id not in self.revs}
        self._needing = {match_id: match for match_id, match in self._needing.items() if match_id in others}
        self._watch(self, {match_id: self.revs.get(match_id, 0) for match_id in others})

    async def _read_match(self, match_id: str, commit: Commit | None) -> None:
        if match_id not in self.revs:
            return
        if commit and commit.rev < self.revs[match_id]:
            commit = None  # a reading has overtaken it
        rev, match = await self._tables.call(match_id, self.user_id, commit)
        self.revs[match_id] = max(rev, self.revs[match_id])
        if match:
            self._needing[match_id] = match
        else:
            self._needing.pop(match_id, None)

    async def _tell(self) -> None:
        told = calls(self._t, self._needing.values())
        if told != self._sent:
            self._sent = told
            await self._send({"type": "calls", "calls": told, "now": self._clock.wall()})
