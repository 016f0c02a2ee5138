"""Tells this replica's pages of changes, whichever replica made them.

A commit is heard at once: from this process directly, and from others through Redis's channel. So is a match
that joins a player's list. The channel promises nothing, so every few seconds the watched revisions and lists
are also compared with the stored ones.
"""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.features.match.service.feeds.calls import CallsFeed
from bot.features.match.service.feeds.stands import Stands
from bot.features.match.service.feeds.table import TableFeed, Viewer
from bot.features.match.service.tables import Tables
from bot.features.match.store.changes import Changes
from bot.features.match.store.presence import Presences
from bot.storage.queue import Commit
from bot.storage.store import Store

SWEEP_SECONDS = 5.0

Watcher = TableFeed | CallsFeed


class Watchers:
    def __init__(self, store: Store, tables: Tables, stands: Stands) -> None:
        self.stands = stands
        self._store = store
        self._tables = tables
        self._changes, self._presences = store.of(Changes), store.of(Presences)
        self._by_match: dict[str, set[Watcher]] = {}
        self._by_player: dict[int, set[CallsFeed]] = {}

    def feeds(self, page: Viewer, user_id: int) -> tuple[TableFeed, CallsFeed]:
        table = TableFeed(page, user_id, self._store, self._tables, self._watch)
        return table, CallsFeed(page, user_id, self._tables, self._watch)

    @contextmanager
    def following(self, calls: CallsFeed) -> Iterator[None]:
        """Within the block, tell a feed when its player's list of live matches changes."""
        own = self._by_player.setdefault(calls.user_id, set())
        own.add(calls)
        try:
            yield
        finally:
            own.remove(calls)
            if not own:
                del self._by_player[calls.user_id]

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._changes.listen(self._changed, self._listed, self._recounted))
            while True:
                await asyncio.sleep(SWEEP_SECONDS)
                await self.sweep()

    async def sweep(self) -> None:
        """Catch up on what was missed, and renew the presence of the pages that have been heard from."""
        self.stands.sweep()
        for match_id, rev in (await self._changes.revisions(list(self._by_match))).items():
            for watcher in self._by_match.get(match_id, ()):
                if watcher.revs[match_id] != rev:  # it can be lower, if Redis has lost writes
                    watcher.revs[match_id] = rev
                    watcher.changed(match_id, None)
        pages = {one for some in self._by_match.values() for one in some if isinstance(one, TableFeed)}
        for page in pages:
            if page.is_watched:  # a count lapses with no message, if its replica has died
                page.changed(None, None)
        await self.renew(pages)
        for user_id, live in (await self._changes.live_lists(list(self._by_player))).items():
            for calls in self._by_player.get(user_id, ()):
                calls.tend(live)

    def _watch(self, watcher: Watcher, revs: dict[str, int]) -> None:
        """Tell a feed from now on of these matches alone, which it knows at these revisions."""
        for match_id in watcher.revs.keys() - revs.keys():
            self._by_match[match_id].remove(watcher)
            if not self._by_match[match_id]:
                del self._by_match[match_id]
        for match_id in revs:
            self._by_match.setdefault(match_id, set()).add(watcher)
        watcher.revs = revs

    def _changed(self, match_id: str, rev: int, commit: Commit | None) -> None:
        for watcher in self._by_match.get(match_id, ()):
            if watcher.revs[match_id] < rev:
                watcher.revs[match_id] = rev
                watcher.changed(match_id, commit)
        self.stands.changed(match_id)

    def _recounted(self, match_id: str) -> None:
        for watcher in self._by_match.get(match_id, ()):
            if isinstance(watcher, TableFeed):
                watcher.changed(match_id, None)
        self.stands.changed(match_id)

    def _listed(self, user_id: int) -> None:
        for calls in self._by_player.get(user_id, ()):
            calls.relist()

    async def renew(self, pages: Iterable[TableFeed]) -> None:
        """Prolong the presence of those that have been heard from."""
        now = self._store.clock.wall()
        due = {page: renewal for page in pages if (renewal := page.tend(now))}
        kept = await self._presences.renew(due.values())
        for page, renewal in due.items():
            if renewal in kept:
                page.renewed(renewal, is_kept=kept[renewal])
