"""One open page, as its feeds see it. Its messages are the same over a socket and in a poll's answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel, Field, model_validator

from bot.features.match.rules.view import MatchView
from bot.features.match.service.feeds.stands import OnlookerFeed
from bot.features.match.service.feeds.watchers import Watchers
from bot.features.match.service.onlookers import Scene
from bot.features.match.service.tables import LiveTable, Tables
from bot.features.match.web.payloads import lists
from bot.features.match.web.payloads.table import as_json
from bot.locale import Locale
from bot.web.gate import Gate, Json


class Watching(BaseModel, strict=True):
    """What a page says that it shows."""

    match: str | None = Field(None, pattern=r"^[ -~]{0,64}$")
    ticket: str | None = Field(None, pattern=r"^[ -~]{0,96}$", repr=False)
    """For an onlooker's table."""
    visible: bool = True

    @model_validator(mode="after")
    def _names_one_table(self) -> Self:
        if self.match and self.ticket:
            raise ValueError("a page names a match or a ticket, and not both")
        return self


class Page(ABC):
    """Turns what its feeds give it into messages."""

    effort = 1

    def __init__(self, user_id: int, t: Locale, gate: Gate, tables: Tables, watchers: Watchers) -> None:
        self.table, self.calls = watchers.feeds(self, user_id)
        self.onlooker = OnlookerFeed(self, user_id, watchers.stands)
        self._gate, self._tables = gate, tables
        self._t = self._calls_t = t
        self._told: Json | None = lists.news(t, [])
        """None if the page is to be told even that no other match needs its player."""

    async def show_table(self, table: LiveTable) -> None:
        if seen := table.match.round:
            self._t = self._gate.locales.of(table.match.players[seen.seat].prefs.language)
        await self._send({"type": "table", "table": as_json(self._t, table, self._tables.now())})

    async def show_calls(self, matches: Iterable[MatchView]) -> None:
        if (told := lists.news(self._calls_t, matches)) != self._told:
            self._told, now = told, self._tables.now()
            await self.table.until_sent()
            await self.onlooker.until_sent()
            await self._send({"type": "calls", **told, "now": now})

    async def show_refusal(self, error: Exception) -> None:
        await self._send({"type": "error", **self._gate.errors.explain(self._t, error)[1]})

    @abstractmethod
    async def show_scene(self, scene: Scene) -> None: ...

    @abstractmethod
    async def ping(self) -> None:
        """Ask for a sign of life."""

    @abstractmethod
    async def fail(self) -> None:
        """Have the page begin again."""

    @abstractmethod
    async def _send(self, message: Json) -> None: ...

    def _open_calls(self, match_id: str | None, *, even_none: bool) -> None:
        self._calls_t, self._told = self._t, None if even_none else self._told
        self.calls.open(match_id)
