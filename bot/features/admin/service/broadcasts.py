"""The life of a broadcast: a draft, its confirmation, and its end. The sending is the front end's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.durations import DAY, HOUR
from bot.features.admin.rules import Broadcast, Progress, Status
from bot.features.admin.store.broadcasts import BroadcastRecords
from bot.features.match.rules.view import MatchView, view
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store

LONGEST = 3000
"""A text's length in UTF-16 units. Well under Telegram's 4096, so that one which it has cut is refused."""
DRAFT_SECONDS = HOUR
SENDING_SECONDS = DAY
"""After a longer outage the news is stale, and the rest isn't sent."""


class Broadcasts:
    """Each change returns what is now stored, or None if the broadcast is over and gone."""

    def __init__(self, store: Store) -> None:
        self._wall = store.clock.wall
        self._matches = store.of(Records)
        self._lists = store.of(Lists)
        self._records = store.of(BroadcastRecords)

    async def draft(self, broadcast_id: str, operator: int, text: str) -> None:
        now = self._wall()
        draft = Broadcast(broadcast_id, operator, text, now)
        await self._records.commit(draft, {JobKind.PUBLIC: now + DRAFT_SECONDS})

    async def count_running(self) -> int:
        """How many matches a broadcast would go to now."""
        return await self._lists.count_running()

    async def get(self, broadcast_id: str) -> Broadcast | None:
        return await self._records.load(broadcast_id)

    async def going(self) -> list[Broadcast]:
        return [broadcast for broadcast in await self._records.confirmed() if broadcast.is_going]

    async def progress(self, broadcast: Broadcast) -> Progress:
        return broadcast.outcome or await self._records.progress(broadcast.id)

    async def confirm(self, broadcast_id: str, status: int | None) -> Broadcast | None:
        """Start sending a draft. Only the first call changes anything."""
        now = self._wall()
        return await self.move(broadcast_id, Status.DRAFT, stage=Status.LISTING, since=now, status=status)

    async def drop(self, broadcast_id: str) -> Broadcast | None:
        return await self.move(broadcast_id, Status.DRAFT, stage=Status.DROPPED)

    async def stop(self, broadcast_id: str) -> Broadcast | None:
        return await self._change(
            broadcast_id,
            lambda stored: replace(stored, stage=Status.STOPPED) if stored.is_going else stored,
        )

    async def sum_up(self, broadcast: Broadcast) -> None:
        """Copy the counts into the record, so that they outlast the lists that they are taken from."""
        outcome = await self.progress(broadcast)
        await self._change(broadcast.id, lambda stored: replace(stored, outcome=outcome))

    async def next_matches(self, broadcast_id: str, count: int) -> dict[str, MatchView | None]:
        """Some matches whose players are yet to be told. None for one that is gone or can't be read."""
        match_ids = await self._records.some_matches(broadcast_id, count)
        found = {record.id: view(record) for record in await self._matches.readable(match_ids)}
        return {match_id: found.get(match_id) for match_id in match_ids}

    async def move(self, broadcast_id: str, before: Status, **after: Any) -> Broadcast | None:
        """Change a broadcast's fields, if it is still at the stage `before`."""
        return await self._change(
            broadcast_id, lambda stored: replace(stored, **after) if stored.stage is before else stored
        )

    async def _change(self, broadcast_id: str, decide: Callable[[Broadcast], Broadcast]) -> Broadcast | None:
        return await self._records.change(broadcast_id, decide, {JobKind.PUBLIC: NOW})
