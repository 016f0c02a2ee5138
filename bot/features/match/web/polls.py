"""What stands in for the socket where a network refuses one: a request that is held until there is news.

No replica remembers a page between its polls. Each answer has a mark, which the next poll brings back.
"""

import asyncio
from contextlib import suppress

from pydantic import BaseModel, Field

from bot.features.match.service.feeds.table import ANSWER_SECONDS, Bookmark
from bot.features.match.service.feeds.watchers import Watchers
from bot.features.match.service.onlookers import Scene
from bot.features.match.service.tables import LiveTable, Tables
from bot.features.match.web.page import Page, Watching
from bot.features.match.web.sockets import Sockets
from bot.features.match.web.watching import messages
from bot.ids import id_from
from bot.web import limits
from bot.web.gate import Call, Gate, Json


class Mark(BaseModel, strict=True):
    """The table feed's bookmark, and digests of what the page has."""

    token: str = Field(pattern=r"^[0-9a-f]{8}$")
    visible_since: float | None = Field(ge=0, allow_inf_nan=False)
    shown: int
    table: str
    calls: str


class PollBody(Watching):
    mark: Mark | None = None
    wait: bool = True


class PolledPage(Page):
    """A page for the length of one poll."""

    effort = 10

    def __init__(self, call: Call, body: PollBody, gate: Gate, tables: Tables, watchers: Watchers) -> None:
        super().__init__(call.user.id, call.t, gate, tables, watchers)
        self.is_due = asyncio.Event()
        """Set when the poll is to be answered."""
        self._body = body
        self._has_table, self._has_calls = (body.mark.table, body.mark.calls) if body.mark else ("", "")
        self._messages: dict[str, Json] = {}
        """The latest of each type."""

    async def open(self) -> None:
        body, mark = self._body, self._body.mark
        bookmark = Bookmark(mark.token, mark.visible_since, mark.shown) if mark else None
        await self.table.resume(body.match, body.visible, bookmark, limits.POLL_SECONDS + ANSWER_SECONDS)
        self.onlooker.open(body.ticket, body.visible, self._has_table)
        await self.onlooker.until_sent()
        self._open_calls(body.match, even_none=True)

    async def close(self) -> Json:
        """Stop the feeds, and give the poll's answer."""
        bookmark = await self.table.pause()
        await self.onlooker.close(leaves=False)
        await self.calls.close(at_once=False)
        mark = Mark(**bookmark._asdict(), table=self._has_table, calls=self._has_calls)
        return {"messages": list(self._messages.values()), "mark": mark.model_dump()}

    async def show_table(self, table: LiveTable) -> None:
        if (digest := id_from(f"{table.revs} {table.match.onlookers}")) != self._has_table:
            self._has_table = digest
            await super().show_table(table)

    async def show_scene(self, scene: Scene) -> None:
        self._has_table = scene.digest
        table = messages(self._t, scene).table | {"now": self._tables.now()}
        await self._send({"type": "table", "table": table})

    async def ping(self) -> None:
        self.is_due.set()  # the next poll is the sign of life

    async def fail(self) -> None:
        await self._send({"type": "error", "error": "failed"})

    async def _send(self, message: Json) -> None:
        self._messages[message["type"]] = message
        if message["type"] == "calls":
            # The deadline of a turn that is yet to be shown moves on with the time, and that is no news.
            calls = [call | {"deadline": bool(call["deadline"])} for call in message["calls"]]
            digest = id_from(str([calls, message["challenges"]]))
            if digest == self._has_calls:
                return
            self._has_calls = digest
        self.is_due.set()


class Polls:
    def __init__(self, tables: Tables, gate: Gate, watchers: Watchers, sockets: Sockets) -> None:
        self._tables = tables
        self._gate = gate
        self._watchers = watchers
        self._sockets = sockets
        self._held: dict[int, list[PolledPage]] = {}
        """By player, oldest first."""
        self._count = 0

    async def serve(self, call: Call) -> Json:
        body = call.parsed(PollBody)
        page = PolledPage(call, body, self._gate, self._tables, self._watchers)
        try:
            await page.open()
            await self._watchers.renew([page.table])
            # A held poll takes an open file, as a socket does.
            if body.wait and self._count < self._sockets.vacancies:
                with self._watchers.following(page.calls):
                    await self._hold(call.user.id, page)
        finally:
            answer = await page.close()
        return answer

    async def aclose(self) -> None:
        for own in self._held.values():
            for page in own:
                page.is_due.set()

    async def _hold(self, user_id: int, page: PolledPage) -> None:
        own = self._held.setdefault(user_id, [])
        own.append(page)
        self._count += 1
        for oldest in own[: -limits.SOCKETS_PER_PLAYER]:
            oldest.is_due.set()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(page.is_due.wait(), limits.POLL_SECONDS)
        finally:
            self._count -= 1
            own.remove(page)
            if not own:
                del self._held[user_id]
