"""The page's socket: who may keep one, and what is said over it. docs/mini-app.md has the messages."""

import asyncio
import time
from contextlib import suppress
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field

from bot.features.match.service.feeds.watchers import Watchers
from bot.features.match.service.onlookers import Scene
from bot.features.match.service.tables import Tables
from bot.features.match.web.page import Page, Watching
from bot.features.match.web.watching import messages
from bot.web import errors, limits
from bot.web.gate import Gate, Json, dumps, parse
from bot.web.init_data import Launch, User

REPLACED = 4429
_CLOSE_SECONDS = 1.0
_SEND_SECONDS = 10.0
_STOP_SECONDS = 5.0
_PING, _PONG = dumps({"type": "ping"}), dumps({"type": "pong"})


class PageMessage(Watching):
    type: Literal["hello", "watch", "ping"]
    init_data: str = Field("", alias="initData", repr=False)
    calls: bool = False
    """Asks to be told of the other matches that need the player even if there are none."""


class SocketPage(Page):
    def __init__(
        self, socket: web.WebSocketResponse, user: User, gate: Gate, tables: Tables, watchers: Watchers
    ) -> None:
        super().__init__(user.id, gate.locales.default, gate, tables, watchers)
        self._socket, self._user = socket, user
        self._rounds_seen: int | None = None
        """How many rounds were over at the table that it watches. None until it is sent that table."""

    async def answer(self, said: PageMessage) -> None:
        if said.type == "ping":
            await self._send({"type": "pong"})
            return
        self._t = await self._gate.admit(self._user)
        self.table.open(said.match, said.visible)
        self.onlooker.open(said.ticket, said.visible)
        self._rounds_seen = None
        if said.visible or said.calls:
            self._open_calls(said.match, even_none=said.calls)

    async def show_scene(self, scene: Scene) -> None:
        shared, rounds = messages(self._t, scene), len(scene.match.sheet.lines)
        before, self._rounds_seen = self._rounds_seen, rounds
        if before is not None and before < rounds:  # or every page would ask for it at once
            await self._send_text(shared.reveal_text)
        await self._send_text(shared.table_text(self._tables.now()))

    async def ping(self) -> None:
        with suppress(ConnectionError):
            await self._socket.ping()  # a browser answers by itself

    async def fail(self) -> None:
        await self._socket.close(code=WSCloseCode.INTERNAL_ERROR, drain=False)

    async def _send(self, message: Json) -> None:
        await self._send_text(dumps(message))

    async def _send_text(self, text: str) -> None:
        """Send a message, or close a page that takes nothing in. It catches up when it connects again."""
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._socket.send_str(text)
        except (TimeoutError, ConnectionError):
            await self._socket.close(drain=False)


class Sockets:
    def __init__(self, tables: Tables, gate: Gate, watchers: Watchers) -> None:
        self._tables = tables
        self._gate = gate
        self._watchers = watchers
        self._rate = limits.Rate()
        self._room = limits.make_room_for_sockets()
        self._all: dict[web.WebSocketResponse, float] = {}
        """Every socket, with when it was last heard."""
        self._by_player: dict[int | None, list[web.WebSocketResponse]] = {}
        """Oldest first. Under None are those that have yet to say who they are."""
        self._closing: set[asyncio.Task[bool]] = set()
        self._is_stopping = False
        self._have_ended = asyncio.Event()

    @property
    def vacancies(self) -> int:
        """How many more connections may stay open."""
        return 0 if self._is_stopping else max(self._room - len(self._all), 0)

    async def run(self) -> None:
        """Close silent sockets, for ever. One timer for all costs far less than a timeout on each reading."""
        while True:
            await asyncio.sleep(limits.SILENCE_SECONDS / 3)
            self.close_silent()

    def close_silent(self) -> None:
        since = time.monotonic() - limits.SILENCE_SECONDS
        for socket, heard_at in self._all.items():
            if heard_at < since:
                self._close(socket, WSCloseCode.TRY_AGAIN_LATER)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if not self.vacancies:
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "5"})
        # Compression would keep some 300 kB for each socket.
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS, autoping=False, compress=False, max_msg_size=limits.LARGEST_FRAME
        )
        try:
            await socket.prepare(request)
        except ConnectionError:
            raise web.HTTPBadRequest from None  # no one is left to read it, but aiohttp logs anything else
        self._all[socket] = time.monotonic()
        try:
            await self._greet(socket)
        except (TimeoutError, ConnectionError):
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, drain=False)
        except Exception as error:
            status, refusal = self._gate.errors.explain(self._gate.locales.default, error)
            with suppress(ConnectionError):
                await socket.send_str(dumps({"type": "error", **refusal}))
            is_final = status in (400, 401, 403)
            await socket.close(code=4000 + status if is_final else WSCloseCode.TRY_AGAIN_LATER, drain=False)
        finally:
            del self._all[socket]
            if self._is_stopping and not self._all:
                self._have_ended.set()
        return socket

    async def aclose(self) -> None:
        """Close all, and wait for their handlers: aiohttp logs one that ends just as its own wait does."""
        self._is_stopping = True
        for socket in self._all:
            self._close(socket, WSCloseCode.GOING_AWAY)
        await asyncio.gather(*self._closing)
        if self._all:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._have_ended.wait(), _STOP_SECONDS)

    async def _greet(self, socket: web.WebSocketResponse) -> None:
        self._enter(None, socket, limits.UNNAMED_SOCKETS, WSCloseCode.TRY_AGAIN_LATER)
        try:
            first = await socket.receive(limits.HELLO_SECONDS)
        finally:
            self._exit(None, socket)
        if socket.closed or first.type is WSMsgType.CLOSING:
            return
        hello = parse(PageMessage, first.data) if first.type is WSMsgType.TEXT else None
        if hello is None or hello.type != "hello":
            raise errors.Unauthorized
        launch = self._gate.verify(hello.init_data)
        user_id = launch.user.id
        self._rate.spend(user_id)
        page = SocketPage(socket, launch.user, self._gate, self._tables, self._watchers)
        # The oldest gives way: it is most likely one that a phone dropped without a word.
        self._enter(user_id, socket, limits.SOCKETS_PER_PLAYER, REPLACED)
        try:
            page.table.hear()
            await page.answer(hello)
            with self._watchers.following(page.calls):
                await self._converse(socket, page, launch)
        finally:
            self._exit(user_id, socket)
            await page.onlooker.close(leaves=not self._is_stopping)
            await page.table.close(leaves=not self._is_stopping)
            await page.calls.close(at_once=self._is_stopping)

    async def _converse(self, socket: web.WebSocketResponse, page: SocketPage, launch: Launch) -> None:
        while True:
            frame = await socket.receive()
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                return
            launch.check_age(self._tables.now())
            if not (frame.type is WSMsgType.PONG and page.table.is_asked):
                self._rate.spend(socket)
            self._all[socket] = time.monotonic()
            page.table.hear()
            if frame.data == _PING:  # all that an idle page says, so it takes the shortest way
                await socket.send_str(_PONG)
            elif frame.type is WSMsgType.PING:
                await socket.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                await page.answer(parse(PageMessage, frame.data))

    def _enter(self, who: int | None, socket: web.WebSocketResponse, most: int, code: int) -> None:
        own = self._by_player.setdefault(who, [])
        own.append(socket)
        if len(own) > most:
            self._close(own.pop(0), code)

    def _exit(self, who: int | None, socket: web.WebSocketResponse) -> None:
        if socket in (own := self._by_player.get(who, [])):
            own.remove(socket)
            if not own:
                del self._by_player[who]

    def _close(self, socket: web.WebSocketResponse, code: int) -> None:
        task = asyncio.create_task(socket.close(code=code, drain=False))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
