"""Tells one open page of the other matches that need its player."""

import asyncio
import logging

from bot.features.match.rules.view import MatchView
from bot.features.match.service.feeds.table import Viewer, Watch
from bot.features.match.service.tables import Tables, running_deadline
from bot.storage.queue import Commit
from bot.storage.redis.connection import FAILURES

log = logging.getLogger(__name__)


class CallsFeed:
    """Watches the player's live matches other than the page's own, and reads only one that has changed."""

    def __init__(self, page: Viewer, user_id: int, tables: Tables, watch: Watch) -> None:
        self.user_id = user_id
        self.revs: dict[str, int] = {}
        """Kept by `Watchers`."""
        self._tables = tables
        self._watch = watch
        self._page = page
        self._own_match: str | None = None
        self._live: list[str] = []
        self._is_list_stale = False
        self._stale: dict[str, Commit | None] = {}
        self._needing: dict[str, MatchView] = {}
        self._task: asyncio.Task[None] | None = None

    def open(self, match_id: str | None) -> None:
        self._own_match = match_id
        self.relist()

    def relist(self) -> None:
        """Read the player's list of live matches again."""
        self._is_list_stale = True
        self._wake()

    def changed(self, match_id: str, commit: Commit | None) -> None:
        self._stale[match_id] = commit
        self._wake()

    def tend(self, live: list[str]) -> None:
        """Check the stored list and the deadlines, which can move with no commit. Called every sweep."""
        if self._is_list_stale or live != self._live:
            self.relist()
        for match in self._needing.values():
            if (deadline := running_deadline(match)) and deadline <= self._tables.now():
                self.changed(match.id, None)

    async def close(self, *, at_once: bool) -> None:
        """Stop. A reading that is cut short costs its connection to Redis, so as a rule it may finish."""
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
                await self._page.show_calls(self._needing.values())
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
