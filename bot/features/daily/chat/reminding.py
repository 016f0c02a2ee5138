"""Sends the evening reminders."""

import asyncio
import logging
import random

from bot.durations import MINUTE
from bot.errors import TryLater
from bot.features.daily.chat import private_screens
from bot.features.daily.rules.daily import DueReminder
from bot.features.daily.rules.reminder import Reminder
from bot.features.daily.service.reminders import Reminders
from bot.features.daily.store import REMINDERS
from bot.features.match.service.chat_tables import is_choosing_a_discard
from bot.features.people.store.people import People
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected, Unreachable
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender

log = logging.getLogger(__name__)

AT_ONCE = 16
"""After an outage all are due together, and their waiting would leave the worker no room for play."""


class Reminding:
    def __init__(self, store: Store, reminders: Reminders, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._people = store.of(People)
        self._reminders = reminders
        self._sender = sender
        self._locales = locales
        self._sending = asyncio.Semaphore(AT_ONCE)

    async def run(self, lease: Lease) -> float:
        """A reminder's job."""
        reminder = REMINDERS.leased(lease)
        # Before the check, so that a moment which comes in between isn't put off by a day.
        later = self._reminders.next_time(reminder)
        if self._reminders.is_due(reminder):
            if await is_choosing_a_discard(self._store, int(reminder.id)) or self._sending.locked():
                return self._store.clock.wall() + random.uniform(1, 5 * MINUTE)
            async with self._sending:
                if due := await self._reminders.claim(reminder):
                    await self._send(reminder, due)
        return later

    async def _send(self, reminder: Reminder, due: DueReminder) -> None:
        async def is_stale() -> bool:
            return not await self._reminders.is_wanted(reminder)

        user_id, stops = int(reminder.id), due.is_last
        t = self._locales.of((await self._people.profile(user_id)).prefs.language)
        screen = private_screens.reminder(t, due)
        try:
            await self._sender.send(user_id, screen, priority=Priority.BULK, sound=False, is_stale=is_stale)
        except Superseded:
            return
        except Unreachable:
            stops = True
        except (Rejected, TryLater) as error:
            if isinstance(error, TryLater) and error.had_no_effect:
                await self._reminders.release(reminder)
                raise
            log.info("A reminder of the daily deal may be lost: %s", error)
        if stops:
            await self._reminders.stop(user_id)
