"""The real app in this process, with a real Redis, a local Telegram, friends, and a clock that tests move."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from redis.exceptions import ResponseError

from bot import app
from bot.durations import MINUTE
from bot.errors import Unreadable
from bot.features.coach.store import Forms
from bot.features.match.rules.alarms import REMINDER_SHARE
from bot.features.match.rules.outline import Alarm
from bot.features.match.service.tables import leased_table
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.settings import Settings
from bot.storage import keys
from bot.storage.queue import JobKind
from tests.support.game import deals, players
from tests.support.waiting import work_left


class Stage:
    """Аня owns the group, challenges, and so has seat 0."""

    def __init__(self, telegram, redis_url, data_dir, monkeypatch):
        self.telegram = telegram
        self.settings = {
            "bot_token": telegram.token,
            "telegram_api_url": telegram.url,
            "redis_url": redis_url,
            "data_dir": data_dir,
            "flood_limits": "off",
        }
        self.app = None
        self.skipped = 0.0
        self.has_backlog = False
        """Whether finished matches are analysed for /stats, which takes a process and seconds."""
        self._monkeypatch = monkeypatch
        self._stack = AsyncExitStack()
        self.anya = telegram.user("Аня", username="anya")
        self.boris = telegram.user("Борис", username="boris")
        self.vera = telegram.user("Вера", username="vera")
        self.group = telegram.group("Клуб", self.anya, self.boris, self.vera)

    def wall(self):
        return time.time() + self.skipped

    async def start(self, **settings):
        running = app.running(Settings.isolated(**self.settings | settings), self.wall)
        self.app = await self._stack.enter_async_context(running)
        forms = self.app.store.of(Forms)
        add = forms.add_waiting
        forms.add_waiting = lambda *args: add(*args) if self.has_backlog else asyncio.sleep(0)

    async def stop(self):
        await self._stack.aclose()
        self.app = None

    async def settle(self):
        """Wait until the bot has nothing left to do or to say."""
        async with asyncio.timeout(self.telegram.patience):
            while True:
                await self.telegram.updates.confirmed()
                for _ in range(25):  # to ask Redis costs far more than to ask the bot
                    if self.app.worker.is_idle and not self.app.replies._pending:
                        break
                    await asyncio.sleep(0.002)
                due, owed = await work_left(self.app.store)
                for task in due:
                    self.app.worker.wake(task)
                busy = due or owed or self.telegram.updates.pending
                if not busy and self.app.worker.is_idle and not self.app.replies._pending:
                    return
                await asyncio.sleep(0.002)

    async def advance(self, seconds):
        """Let time pass. While the bot is stopped, it is downtime.

        It passes in one leap, but for a stop at the reminder of each turn that runs out on the way.
        """
        if self.app:
            await self.settle()
        end = self.skipped + seconds
        for stop, task in [*(await self._reminders_within(seconds) if self.app else []), (end, None)]:
            self.skipped = stop
            if self.app:
                await self.beat()
                if task:
                    await self.app.store.queue.mark(task)
                await self.settle()

    async def beat(self):
        """What the bot does after a poll that shows no press to be waiting."""
        await self.app.timekeeper.beat()
        self.app.store.clock.note_heard(time.monotonic())

    async def _reminders_within(self, seconds):
        store, stops = self.app.store, []
        for task in await store.queue.due_within(seconds):
            if keys.kind_of(task.subject) == "match" and task.kind is JobKind.CLOCK:
                with suppress(Unreadable, ResponseError):
                    match = leased_table(await store.queue.peek(task), 0, store.clock)
                    if match.deadline and match.alarm < Alarm.REMINDED:
                        left = match.deadline - self.wall()
                        ahead = max(left - match.terms.clock * REMINDER_SHARE, 0) + 0.01
                        stops += [(self.skipped + ahead, task)] if max(ahead, left - MINUTE) < seconds else []
        return sorted(stops)

    async def say(self, user, text, where=None, **how):
        """Send a message and let the bot finish. Returns its last new message in that chat, if any."""
        said = user.say(text, where, **how)
        await self.settle()
        return said.chat.find(after=said)

    async def press(self, user, button, where=None, **how):
        """Press a button and let the bot finish. Returns the answer to the press."""
        answer = await user.press(button, where, **how)
        await self.settle()
        return answer

    def rig(self, first, second, upcard, stock=""):
        """From now on seat 1 deals first, and each round gives these hands to its non-dealer and dealer."""
        deals.rig(self._monkeypatch.setattr, first, second, upcard, stock)

    async def begin(self, words="", challenger=None, opponent=None, where=None):
        """Start a match in the group, with both tables open. Returns the message that was the challenge."""
        challenger, opponent, where = challenger or self.anya, opponent or self.boris, where or self.group
        challenge = await self.say(challenger, f"/play@{self.telegram.username} {words}", where)
        await self.press(opponent, "Принять", challenge)
        if not challenger.chat.started:
            await self.press(challenger, "Мои карты", challenge)
        return challenge

    async def get_going(self, *users):
        """Play until both have moved, so that the match can be lost."""
        while not (await self.record(users[0] if users else None)).can_be_lost:
            assert await self.move(*users)

    def table(self, user):
        """The player's newest table."""
        return players.tables(user)[0]

    async def move(self, *users):
        """Make one scripted press for whichever of these players is to move. False if none is."""
        for user in users or (self.anya, self.boris):
            if button := players.next_press(user):
                answer = await self.press(user, button)
                assert not answer.text, f"{button.label}: {answer.text}"
                return True
        return False

    async def play_out(self, *users):
        """Play on until no one has a move."""
        while await self.move(*users):
            pass

    async def record(self, user=None):
        """A player's latest live match as it is stored, or else their latest finished one."""
        owner, matches = keys.user((user or self.anya).id), self.app.services.match_records
        live = [one for one in await matches.live(owner) if not (one.offer and one.offer.aside)]
        return live[-1] if live else await self.latest_result(user or self.anya)

    async def latest_result(self, user):
        latest = await self.app.store.of(Lists).history(keys.user(user.id), 1)
        return next(iter(await self.app.store.of(Records).readable(latest)), None)
