"""Two friends who play in the Mini App. They speak to the bot as its page does, with no browser."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from typing import NamedTuple

from aiohttp import ClientSession
from yarl import URL

from benchmarks.speed.seats import DRAWS, Kind
from bot.game import deadwood, parse_cards
from bot.local_telegram import LocalTelegram, User
from bot.local_telegram.changes import Changes

PING_SECONDS = 30
"""As in the page's connection.js."""
_PATIENCE = 90


class Page:
    """One open table."""

    def __init__(self, http: ClientSession, user: User, address: URL) -> None:
        self.table: dict = {}
        self._http = http
        self._init_data = user.init_data()
        self._match = address.query["match"]
        self._api = address.with_query(None) / "api"
        self._changes = Changes()

    async def open(self, stack: AsyncExitStack) -> None:
        # Browsers offer to compress, which costs memory if the server agrees.
        self.socket = await stack.enter_async_context(
            self._http.ws_connect(self._api / "socket", compress=15)
        )
        hello = {"type": "hello", "initData": self._init_data, "match": self._match, "visible": True}
        await self.socket.send_json(hello)
        for work in self._read(), self._ping():
            stack.callback(asyncio.create_task(work).cancel)
        await self.shows(0)

    async def move(self, move: str) -> None:
        async with self._http.post(
            self._api / "matches" / self._match / "moves",
            json={"number": self.table["number"], "move": move, "sure": True},
            headers={"Authorization": f"tma {self._init_data}"},
        ) as response:
            if response.status != 200:
                raise AssertionError(f"«{move}» was refused: {await response.text()}")
            self._accept(await response.json())

    async def shows(self, number: int) -> float:
        """When the table reached this move's number."""
        return await self._changes.until(
            lambda: self.table.get("number", -1) >= number and time.monotonic(), within=_PATIENCE
        )

    def _accept(self, table: dict) -> None:
        if table["rev"] >= self.table.get("rev", 0):
            self.table = table
            self._changes.notify()

    async def _read(self) -> None:
        async for frame in self.socket:
            if table := frame.json().get("table"):
                self._accept(table)

    async def _ping(self) -> None:
        await asyncio.sleep(random.uniform(0, PING_SECONDS))
        while True:
            await self.socket.send_str('{"type":"ping"}')
            await asyncio.sleep(PING_SECONDS)


class Intent(NamedTuple):
    seat: int
    move: str
    kind: Kind


class AppFriends:
    """Their match begins in a group, and is too long to end."""

    intent: Intent

    def __init__(self, telegram: LocalTelegram) -> None:
        self.users = telegram.user("Александра", last_name="Иванова"), telegram.user("Константин")
        self.group = telegram.group("Клуб", *self.users, supergroup=True)
        self.chats = [self.group.id, *(user.id for user in self.users)]
        self.pages: list[Page] = []
        self._draws = 0

    async def begin(self) -> None:
        for user in self.users:
            await user.ask("/start")
        self.users[0].say(f"/play@{self.group.world.username} 500", self.group)
        await self.users[1].press("Принять", self.group, follow=False)
        self.addresses = [await app_address(user) for user in self.users]

    async def open(self, http: ClientSession, stack: AsyncExitStack) -> None:
        self.pages = [Page(http, *opened) for opened in zip(self.users, self.addresses, strict=True)]
        for page in self.pages:
            await page.open(stack)
        self._decide()

    async def press(self) -> float:
        """Returns when the opponent saw it. A turn is shown whole, so a pick-up ends with its answer."""
        seat, move, kind = self.intent
        mine, theirs = self.pages[seat], self.pages[1 - seat]
        if kind is Kind.PICK_UP:
            await mine.move(move)
            seen = time.monotonic()
        else:
            seen, _ = await asyncio.gather(theirs.shows(mine.table["number"] + 1), mine.move(move))
        self._draws = 0 if kind is Kind.ROUND_END else self._draws + (move == "draw")
        self._decide()
        return seen

    def _decide(self) -> None:
        [(seat, table)] = [(i, page.table) for i, page in enumerate(self.pages) if page.table["legal_moves"]]
        move = choose(table["hand"], table["legal_moves"])
        kinds = {
            "draw": Kind.PICK_UP,
            "pass": Kind.PASS,
            "discard": Kind.DISCARD if self._draws < DRAWS else Kind.ROUND_END,
        }
        self.intent = Intent(seat, move, kinds.get(move.split()[0], Kind.ROUND_END))


def choose(hand: list[str], moves: list[str]) -> str:
    """Knock at once, draw blind, and discard to the least deadwood."""
    if move := next((move for move in moves if move.split()[0] in ("knock", "draw", "pass")), None):
        return move
    cards = set(parse_cards(" ".join(hand)))
    return min(moves, key=lambda move: deadwood(cards - set(parse_cards(move.split()[1]))))


async def app_address(user: User) -> URL:
    """That of the button on the player's table."""

    def find() -> str | None:
        buttons = (button for message in user.chat.newest_first() for button in message.buttons)
        return next((button.web_app for button in buttons if "?match=" in (button.web_app or "")), None)

    return URL(await user.chat.until(find))
