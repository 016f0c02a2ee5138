"""This replica's onlookers. A table is read once for all of them, and handed out at a gentle pace."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

from bot.errors import Unreadable
from bot.features.match.rules.record import match_id_in
from bot.features.match.service.onlookers import Onlookers, Scene, WrongTicket
from bot.features.match.store.audiences import Audiences
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

log = logging.getLogger(__name__)

TABLES_PER_SECOND = 500
"""To all the onlookers of one replica. Past that they wait longer, and skip more states."""
_AT_ONCE = 5
"""So many are sent in one turn of the event loop."""
_HEAD_START_SECONDS = 0.05
"""The players' own pushes and chats go first."""
_RECOUNT_SECONDS = 1.0


class Spectator(Protocol):
    """The page's end of an onlooker's feed."""

    effort: int
    """What it costs to show this page a table, in messages over a socket."""

    async def show_scene(self, scene: Scene) -> None: ...
    async def show_refusal(self, error: Exception) -> None: ...
    async def fail(self) -> None: ...


class OnlookerFeed:
    """Sends one page the latest scene, in a task of its own, so that a slow page holds up no other."""

    def __init__(self, page: Spectator, user_id: int, stands: "Stands") -> None:
        self.page, self.user_id = page, user_id
        self.digest = ""
        """Of the last scene that the page was given."""
        self.token: str | None = None
        """What stands for its person in the audience, while they count."""
        self.is_visible = False
        self._stands = stands
        self._stand: Stand | None = None
        self._next: Scene | Exception | None = None
        self._is_served = asyncio.Event()
        self._is_served.set()
        self._task: asyncio.Task[None] | None = None

    def open(self, ticket: str | None, is_visible: bool, digest: str = "") -> None:
        """Note which table the page watches. It is sent that table, unless it has this digest's."""
        self._leave(for_good=True)
        self.is_visible, self.digest = is_visible, digest
        if ticket:
            self._is_served.clear()
            self._stand = self._stands.at(ticket)
            self._stand.enter(self)

    def give(self, news: Scene | Exception | None) -> None:
        """Have a scene or a refusal sent, in place of any that is waiting. None if there is nothing new."""
        self._is_served.set()
        if news is None:
            return
        self._next, self.digest = news, news.digest if isinstance(news, Scene) else ""
        if self._task is None:
            self._task = asyncio.create_task(self._send())

    async def until_sent(self) -> None:
        """Wait for a table that is on its way."""
        await self._is_served.wait()
        if self._task:
            await asyncio.wait([self._task])

    async def close(self, *, leaves: bool) -> None:
        """Stop. A page that will be back at once, as between polls, stays in the count until it lapses."""
        self._leave(for_good=leaves)
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _leave(self, *, for_good: bool) -> None:
        if self._stand:
            self._stand.leave(self, for_good=for_good)
        self._stand = self._next = self.token = None
        self._is_served.set()

    async def _send(self) -> None:
        try:
            while news := self._next:
                self._next = None
                await (
                    self.page.show_scene(news) if isinstance(news, Scene) else self.page.show_refusal(news)
                )
        except Exception:
            log.exception("An onlooker's page could not be brought up to date")
            await self.page.fail()
        finally:
            self._task = None


class Pace:
    """Shared by all the stands, which take turns."""

    def __init__(self) -> None:
        self._spent = 0
        self._rest = asyncio.Lock()

    async def spend(self, effort: int) -> None:
        self._spent += effort
        if self._spent >= _AT_ONCE:
            seconds, self._spent = self._spent / TABLES_PER_SECOND, 0
            async with self._rest:
                await asyncio.sleep(seconds)


class Stand:
    """The pages that watch with one ticket."""

    def __init__(self, ticket: str, onlookers: Onlookers, audiences: Audiences, pace: Pace) -> None:
        self._ticket, self._match_id = ticket, match_id_in(ticket)
        self._onlookers, self._audiences, self._pace = onlookers, audiences, pace
        self._feeds: set[OnlookerFeed] = set()
        self._owed: set[OnlookerFeed] = set()
        self._scene: Scene | None = None
        self._is_stale = False
        self._here: set[str] = set()
        self._gone: set[str] = set()
        """With `_here`: the tokens that are yet to be noted in the audience."""
        self._showing: asyncio.Task[None] | None = None
        self._counting: asyncio.Task[None] | None = None

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for task in (self._showing, self._counting) if task]

    @property
    def is_deserted(self) -> bool:
        return not (self._feeds or self.tasks)

    def enter(self, feed: OnlookerFeed) -> None:
        self._feeds.add(feed)
        self._owed.add(feed)
        self._is_stale |= self._scene is None
        self._wake()

    def leave(self, feed: OnlookerFeed, *, for_good: bool) -> None:
        self._feeds.discard(feed)
        self._owed.discard(feed)
        if for_good and feed.token:
            self._note(gone=[feed.token])

    def changed(self) -> None:
        self._is_stale = True
        if self._feeds:
            self._wake()

    def tend(self) -> None:
        """Keep its pages in the count, and look for what changes with no commit, such as a ban."""
        self._note(here=self._tokens())
        self.changed()

    def _wake(self) -> None:
        if self._showing is None:
            self._showing = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._is_stale or self._owed:
                if self._is_stale:
                    await self._read()
                await self._hand_out()
        except (WrongTicket, Unreadable) as refusal:
            self._give_all(refusal)
            self._feeds.clear()
        except Exception as error:
            if not isinstance(error, FAILURES):
                log.exception("A table could not be read for its onlookers")
            self._give_all(None)  # the next sweep tries again
        finally:
            self._showing = None

    def _give_all(self, news: Exception | None) -> None:
        self._scene = None
        self._owed.clear()
        for feed in self._feeds:
            feed.give(news)

    async def _read(self) -> None:
        if self._scene:
            await asyncio.sleep(_HEAD_START_SECONDS)
        self._is_stale = False
        before, self._scene = self._scene, await self._onlookers.scene(self._ticket)
        if before is None or before.digest != self._scene.digest:
            self._owed |= self._feeds

    async def _hand_out(self) -> None:
        if (scene := self._scene) is None:
            return
        for feed in list(self._owed):
            if feed not in self._owed:
                continue
            self._owed.remove(feed)
            if feed.is_visible and feed.token is None and scene.match.seat_of(feed.user_id) is None:
                feed.token = self._audiences.token(self._match_id, feed.user_id)
                self._note(here=[feed.token])
            if feed.digest == scene.digest:
                feed.give(None)
            else:
                feed.give(scene)
                await self._pace.spend(feed.page.effort)

    def _tokens(self) -> set[str]:
        return {feed.token for feed in self._feeds if feed.token}

    def _note(self, here: Iterable[str] = (), gone: Iterable[str] = ()) -> None:
        self._here.update(here)
        self._gone.update(gone)
        if self._counting is None and (self._here or self._gone):
            self._counting = asyncio.create_task(self._count())

    async def _count(self) -> None:
        try:
            while self._here or self._gone:
                await asyncio.sleep(_HEAD_START_SECONDS)
                # One who has closed a page may have another open.
                here, gone = self._here, self._gone and self._gone - self._tokens()
                self._here, self._gone = set(), set()
                with suppress(*FAILURES):  # the next sweep makes up for it
                    await self._audiences.note(self._match_id, here, gone)
                await asyncio.sleep(_RECOUNT_SECONDS)
        finally:
            self._counting = None


class Stands:
    def __init__(self, store: Store, onlookers: Onlookers) -> None:
        self._onlookers, self._audiences, self._pace = onlookers, store.of(Audiences), Pace()
        self._by_match: dict[str, dict[str, Stand]] = {}
        """And by ticket, since a wrong one has a stand until the next sweep."""

    def at(self, ticket: str) -> Stand:
        stands = self._by_match.setdefault(match_id_in(ticket), {})
        if ticket not in stands:
            stands[ticket] = Stand(ticket, self._onlookers, self._audiences, self._pace)
        return stands[ticket]

    def changed(self, match_id: str) -> None:
        for stand in self._by_match.get(match_id, {}).values():
            stand.changed()

    def sweep(self) -> None:
        for match_id, stands in list(self._by_match.items()):
            for ticket, stand in list(stands.items()):
                if stand.is_deserted:
                    del stands[ticket]
                else:
                    stand.tend()
            if not stands:
                del self._by_match[match_id]

    async def aclose(self) -> None:
        tasks = [task for some in self._by_match.values() for stand in some.values() for task in stand.tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
