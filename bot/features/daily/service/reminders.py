"""The evening reminder of the deal: who wants one, and whether today's is to be sent."""

from dataclasses import replace

from bot.features.daily.rules.daily import DueReminder
from bot.features.daily.rules.reminder import Reminder
from bot.features.daily.service.daily import Daily
from bot.features.daily.store import REMINDERS, DailyStore
from bot.features.people.store.people import People
from bot.refusals import Refused, Why
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store


class Reminders:
    def __init__(self, store: Store, days: Daily) -> None:
        self._queue = store.queue
        self._stored = store.of(DailyStore)
        self._people = store.of(People)
        self._days = days

    async def switch(self, user_id: int, *, is_on: bool) -> None:
        if not is_on:
            await self.stop(user_id)
            return
        if await self._people.is_being_erased(user_id):
            raise Refused(Why.BEING_ERASED)
        today = self._days.today()
        draft = Reminder(str(user_id), since=today)
        # Past its hour, today's may have been sent before it was turned off.
        if self._days.now() >= draft.time_on(self._days.end_of(today)):
            draft = replace(draft, done=today)
        await self._stored.reminders.change(
            draft.id, lambda reminder: replace(reminder, since=today), {JobKind.PUBLIC: NOW}, draft=draft
        )

    async def stop(self, user_id: int) -> None:
        await self._queue.bury(REMINDERS.subject(str(user_id)))

    async def note_reach(self, user_id: int, is_open: bool) -> None:
        if not is_open:
            await self.stop(user_id)

    def is_due(self, reminder: Reminder) -> bool:
        today = self._days.today()
        return today > reminder.done and reminder.is_in_time(self._days.end_of(today), self._days.now())

    def next_time(self, reminder: Reminder) -> float:
        today = self._days.today()
        at = reminder.time_on(self._days.end_of(today))
        return at if self._days.now() < at else reminder.time_on(self._days.end_of(today + 1))

    async def is_wanted(self, reminder: Reminder) -> bool:
        """Whether it is still on and in time, and its player hasn't begun today's deal."""
        if not reminder.is_in_time(self._days.end_of(self._days.today()), self._days.now()):
            return False
        status = await self._days.status(int(reminder.id))
        return status.is_reminded and not (status.attempt or status.is_spent)

    async def claim(self, reminder: Reminder) -> DueReminder | None:
        """Mark today's message as sent before it is: a crash may lose one, but can't repeat it."""
        user_id = int(reminder.id)
        if await self._people.is_gone(user_id):
            await self.stop(user_id)
            return None
        if not await self.is_wanted(reminder):
            return None
        status = await self._days.status(user_id)
        if status.today.restored:  # the backup may be older than today's message
            return None
        day = status.today.day
        known = await self._stored.players.readable([reminder.id])
        last_played = max((entry.day for one in known for entry in one.entries), default=0)
        if not await self._stored.reminders.commit(replace(reminder, done=day)):
            return None
        return DueReminder(status.today, status.streak_days, reminder.is_last(day, last_played))

    async def release(self, reminder: Reminder) -> None:
        """Undo a claim whose message is known not to have gone."""
        await self._stored.reminders.change(reminder.id, lambda latest: replace(latest, done=reminder.done))
