"""Time that passes in small steps, with outages, flood waits and restarts in it.

Unlike `Stage.advance`, nothing here beats for the bot: its own poller has to prove that presses get through.
"""

import asyncio
import math
from types import SimpleNamespace

from bot.features.match.chat.delivery import private_chat
from bot.features.match.rules.origin import Origin
from bot.features.match.service.match_records import new_seed
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.local_telegram import Fault
from bot.local_telegram.faults import POSTING
from bot.storage import clock, timekeeping
from bot.telegram.inbound import polling
from tests.support.waiting import due_tasks, until

STEP = 4
MATCH_ID = "t" * 16


class Weather:
    def __init__(self, stage, monkeypatch):
        self.stage = stage
        self.sounds = {}
        """When each message that made a sound came, and its text at the time."""
        self.pages = []
        self._switches = {}
        """With when each is to go off."""
        self._outage = None
        moved = SimpleNamespace(time=stage.wall, monotonic=stage.wall)
        monkeypatch.setattr(clock, "time", moved)
        monkeypatch.setattr(polling, "time", moved)
        monkeypatch.setattr(polling, "_LONG_POLL_SECONDS", 0)
        monkeypatch.setattr(polling, "_LONGEST_PAUSE_SECONDS", 0.001)
        monkeypatch.setattr(timekeeping, "BEAT_SECONDS", 0.001)
        monkeypatch.setattr(private_chat, "SECOND_TAP_SECONDS", 0)

    async def begin(self, seconds):
        """A match like a tournament's, which is lost the moment that time runs out. Аня is to move."""
        stage = self.stage
        pair = tuple(Player(user.id, user.name) for user in (stage.anya, stage.boris))
        origin = Origin(forfeits=True, rematch=False, call_off=False, public=False)
        await stage.app.services.match_records.begin(MATCH_ID, pair, Terms(clock=seconds), new_seed(), origin)
        await self.calm()

    async def record(self):
        return await self.stage.app.services.match_records.get(MATCH_ID)

    def heard(self, user, since):
        """The times of a player's sounds."""
        return [at for message, (at, _) in self.sounds.items() if message.chat is user.chat and at >= since]

    @property
    def is_down(self):
        return self._outage in self._switches

    def is_flooded(self, user):
        return any(switch.chat is user.chat for switch in self._switches)

    def flood(self, user, seconds):
        faults = self.stage.telegram.faults
        switch = faults.add(Fault.FLOOD, method=POSTING, chat=user.chat, share=1, seconds=seconds)
        self._switches[switch] = self.stage.wall() + seconds
        return switch

    async def outage(self, seconds):
        self._outage = self.stage.telegram.faults.add(Fault.BAD_GATEWAY, share=1)
        self._switches[self._outage] = self.stage.wall() + seconds
        await until(lambda: self._outage.hits)

    async def restart(self, seconds):
        await self.stage.stop()
        self.pages.clear()
        self.stage.skipped += seconds
        self._let_up()
        await self.stage.start()
        await self.calm()

    async def wait(self, seconds):
        for _ in range(steps := math.ceil(seconds / STEP)):
            self.stage.skipped += seconds / steps
            self._let_up()
            for page in self.pages:
                await page.ping()
            await self.calm()

    async def calm(self):
        """Let the bot do all that it can at this moment."""
        app, counts = self.stage.app, self.stage.telegram.counts
        polls = counts["getUpdates"] + (polling._FAILURES_TO_BE_DOWN + 1 if self.is_down else 2)
        await _soon(lambda: counts["getUpdates"] >= polls)
        if not self.is_down:
            await _soon(lambda: not self.stage.telegram.updates.pending)
            now = app.store.clock.now()
            await _soon(lambda: app.store.clock.heard() > now - STEP / 2)
        await app.services.watchers.sweep()
        while True:
            await _soon(lambda: app.worker.is_idle)
            if not (due := await due_tasks(app.store.queue, app.store.clock.wall())):
                break
            for task in due:
                app.worker.wake(task)
        for user in self.stage.anya, self.stage.boris:
            for message in user.chat.sounds:
                self.sounds.setdefault(message, (self.stage.wall(), message.text))

    def _let_up(self):
        for switch, ends in list(self._switches.items()):
            switch.seconds = ends - self.stage.wall()
            if switch.seconds <= 0:
                switch.off()
                del self._switches[switch]


async def _soon(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)
