"""Tells this replica's pages of changes, whichever replica made them.

A commit is heard at once: from this process directly, and from others through Redis's channel. The channel
promises nothing, so every few seconds the watched revisions are also compared with the stored ones.
"""

import asyncio
from collections.abc import Iterable

from bot.store.queue import Commit
from bot.store.store import Store
from bot.web.page import Page

SWEEP_SECONDS = 5.0


class Watchers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pages: dict[str, set[Page]] = {}

    def watch(self, page: Page, revs: dict[str, int]) -> None:
        """From now on the page is told of these matches alone, which it knows at these revisions."""
        for match_id in page.revs.keys() - revs.keys():
            self._pages[match_id].remove(page)
            if not self._pages[match_id]:
                del self._pages[match_id]
        for match_id in revs:
            self._pages.setdefault(match_id, set()).add(page)
        page.revs = revs

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(self._store.changes.listen(self._changed))
            while True:
                await asyncio.sleep(SWEEP_SECONDS)
                await self.sweep()

    async def sweep(self) -> None:
        """Catch up on what was missed, and renew the presence of the pages that have been heard from."""
        for match_id, rev in (await self._store.changes.revisions(list(self._pages))).items():
            for page in self._pages.get(match_id, ()):
                if page.revs[match_id] != rev:  # it can be lower, if Redis has lost writes
                    page.refresh()
        await self._renew({page for pages in self._pages.values() for page in pages})

    def _changed(self, match_id: str, rev: int, commit: Commit | None) -> None:
        for page in self._pages.get(match_id, ()):
            if page.revs[match_id] < rev:
                page.revs[match_id] = rev
                page.refresh(commit)

    async def _renew(self, pages: Iterable[Page]) -> None:
        now = self._store.clock.wall()
        due = {page: renewal for page in pages if (renewal := page.tend(now))}
        kept = await self._store.presence.renew(due.values())
        for page, renewal in due.items():
            if renewal in kept:
                page.renewed(renewal, is_kept=kept[renewal])
