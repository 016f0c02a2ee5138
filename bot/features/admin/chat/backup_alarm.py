"""Tells each operator, once, that a backup has failed or is overdue."""

import logging
from functools import partial

from bot.durations import MINUTE
from bot.features.admin.chat import operator
from bot.features.admin.rules import BackupState
from bot.features.admin.service.backups import Backups
from bot.features.people.store.people import People
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected
from bot.telegram.outbound.sender import Sender

log = logging.getLogger(__name__)

CATCH_UP_SECONDS = 15 * MINUTE
"""A machine that was off makes the backup that it missed when it starts, and so when the bot does."""


class BackupAlarm:
    def __init__(self, store: Store, sender: Sender, locales: Locales, operators: frozenset[int]) -> None:
        self._store = store
        self._backups = Backups(store)
        self._sender = sender
        self._locales = locales
        self._operators = operators
        self._not_before = store.clock.wall() + CATCH_UP_SECONDS

    async def run(self, lease: Lease) -> float | None:
        """The record's job. Each backup and restore makes it due again."""
        now = self._store.clock.wall()
        state = await self._backups.change(lambda state: state.at(now, not_before=self._not_before))
        if not (state.failure or state.is_overdue):
            return state.deadline
        for user_id in self._operators:
            if (reader := self._store.digest(lease.subject, user_id)) not in state.told:
                await self._store.queue.renew(lease)  # so that a worker which has lost the task sends no more
                await self._tell(user_id, state)
                await self._backups.change(partial(BackupState.heard, reader=reader, news=state))
        return None

    async def _tell(self, user_id: int, state: BackupState) -> None:
        t = self._locales.of((await self._store.of(People).profile(user_id)).prefs.language)
        try:
            await self._sender.send(user_id, operator.backup_alarm(t, state))
        except Rejected as error:
            log.warning("Operator %d can't be told that there is no fresh backup: %s", user_id, error)
