"""Keeps the record of the backups. The commands have no token, so they leave the telling to a job."""

from collections.abc import Callable

from bot.errors import Damaged
from bot.features.admin.rules import BackupState
from bot.features.admin.store.backups import BACKUPS
from bot.storage.queue import JobKind
from bot.storage.repository import Repository
from bot.storage.store import Store

_NONE_YET = BackupState()


class Backups:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._records = Repository(store, BACKUPS)

    async def state(self) -> BackupState | None:
        return next(iter(await self._records.readable([_NONE_YET.id])), None)

    async def note_success(self, made: float, *, is_by_hand: bool) -> None:
        await self._note(lambda state: state.afresh(made, is_expected=state.is_expected or not is_by_hand))

    async def note_failure(self, cause: str) -> None:
        await self._note(lambda state: state.failed(self._store.clock.wall(), cause))

    async def note_restore(self, made: float, replaced: BackupState | None) -> None:
        """Drop the old news that came with a backup. The record that it `replaced` knows of later ones."""
        latest = max(made, replaced.made or 0) if replaced else made
        await self._note(lambda state: state.afresh(latest, is_expected=(replaced or state).is_expected))

    async def change(self, decide: Callable[[BackupState], BackupState]) -> BackupState:
        """Change the record from its own job, which marks no work."""
        return await self._records.change(_NONE_YET.id, decide) or _NONE_YET

    async def _note(self, decide: Callable[[BackupState], BackupState]) -> None:
        # Not "at once", which would count as a backlog for as long as the bot is stopped.
        work = {JobKind.PUBLIC: self._store.clock.wall()}
        try:
            await self._records.change(_NONE_YET.id, decide, work, draft=_NONE_YET)
        except Damaged:
            await self._store.queue.bury(BACKUPS.subject(_NONE_YET.id))
            await self._records.commit(decide(_NONE_YET), work)
