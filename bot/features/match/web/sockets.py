"""The page's socket: who may keep one, and what is said over it. docs/mini-app.md has the messages."""

import asyncio
import time
from contextlib import suppress
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, Field

from bot.features.match.service.tables import Tables
from bot.features.match.web.calls import Calls
from bot.features.match.web.page import Page
from bot.features.match.web.watchers import Watchers
from bot.storage.store import Store
from bot.web import errors, limits
from bot.web.gate import Gate, dumps, parse
from bot.web.init_data import Launch

REPLACED = 4429
_CLOSE_SECONDS = 1.0
_STOP_SECONDS = 5.0
_PING, _PONG = dumps({"type": "ping"}), dumps({"type": "pong"})


class Said(BaseModel, strict=True):
    type: Literal["hello", "watch", "ping"]
    init_data: str = Field("", alias="initData", repr=False)
    match: str | None = Field(None, pattern=r"^[ -~]{0,64}$")
    visible: bool = True
    calls: bool = False
    """Asks to be told of the other matches that need the player even if there are none."""


class Sockets:
    def __init__(self, store: Store, tables: Tables, gate: Gate, watchers: Watchers) -> None:
        self._store = store
        self._tables = tables
        self._gate = gate
        self._watchers = watchers
        self._rate = limits.Rate()
        self._room = limits.make_room_for_sockets()
        self._all: dict[web.WebSocketResponse, float] = {}
        """With when each was last heard."""
        self._by_player: dict[int | None, list[web.WebSocketResponse]] = {}
        """Oldest first. Under None are those that have yet to say who they are."""
        self._closing: set[asyncio.Task[bool]] = set()
        self._is_stopping = False
        self._have_ended = asyncio.Event()

    async def run(self) -> None:
        """One timer for all costs far less than a timeout on each reading."""
        while True:
            await asyncio.sleep(limits.SILENCE_SECONDS / 3)
            self.close_silent()

    def close_silent(self) -> None:
        since = time.monotonic() - limits.SILENCE_SECONDS
        for socket, heard_at in self._all.items():
            if heard_at < since:
                self._close(socket, WSCloseCode.TRY_AGAIN_LATER)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self._is_stopping or len(self._all) >= self._room:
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
        """Waits for the handlers too: aiohttp logs an error for one that ends just as its own wait does."""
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
        hello = parse(Said, first.data) if first.type is WSMsgType.TEXT else None
        if hello is None or hello.type != "hello":
            raise errors.Unauthorized
        launch = self._gate.verify(hello.init_data)
        user_id = launch.user.id
        self._rate.spend(user_id)
        locales, watch = self._gate.locales, self._watchers.watch
        page = Page(socket, user_id, self._store, self._tables, self._gate, watch)
        calls = Calls(user_id, self._tables, self._store.clock, locales.default, watch, page.send_after_table)
        # The oldest gives way: it is most likely one that a phone dropped without a word.
        self._enter(user_id, socket, limits.SOCKETS_PER_PLAYER, REPLACED)
        try:
            page.hear()
            await self._answer(page, calls, launch, hello)
            with self._watchers.following(calls):
                await self._converse(socket, page, calls, launch)
        finally:
            self._exit(user_id, socket)
            await page.close(leaves=not self._is_stopping)
            await calls.close(at_once=self._is_stopping)

    async def _converse(
        self, socket: web.WebSocketResponse, page: Page, calls: Calls, launch: Launch
    ) -> None:
        while True:
            frame = await socket.receive()
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                return
            launch.check_age(self._store.clock.wall())
            if not (frame.type is WSMsgType.PONG and page.is_asked):
                self._rate.spend(socket)
            self._all[socket] = time.monotonic()
            page.hear()
            if frame.data == _PING:  # all that an idle page says, so it takes the shortest way
                await socket.send_str(_PONG)
            elif frame.type is WSMsgType.PING:
                await socket.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                await self._answer(page, calls, launch, parse(Said, frame.data))

    async def _answer(self, page: Page, calls: Calls, launch: Launch, said: Said) -> None:
        if said.type == "ping":
            await page.send({"type": "pong"})
        else:
            t = await self._gate.admit(launch.user)
            page.open(t, said.match, said.visible)
            if said.visible:
                calls.open(t, said.match, must_answer=said.calls)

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
