"""A Mini App page in the chaos run. It speaks HTTP and the socket as the real one does, with no browser."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import ClientError, ClientTimeout, WSMsgType

from bot.game import deadwood, parse_cards
from bot.local_telegram import Answer

PING_SECONDS = 30
"""As in the page's connection.js, like the pauses between attempts."""
_PASSING = 429, 503
_FAULTS = ClientError, ConnectionError, TimeoutError


@dataclass
class Request:
    """A move that was sent. It has a press's `answered`, with no text if the move was taken."""

    answered: Answer | None = None


class Page:
    """One open table."""

    def __init__(self, http, address, user, match_id, dice, counts):
        self.table = None
        """The latest that it was given."""
        self.is_connected = False
        self.changed = asyncio.Event()
        self.problems = []
        self._http, self._dice, self._counts = http, dice, counts
        self._api, self._match_id, self._init_data = f"{address}api/", match_id, user.init_data()
        self._socket = None
        self._requests = []
        self._listening = asyncio.create_task(self._listen())
        counts["pages opened"] += 1

    @property
    def is_sending(self):
        return not all(task.done() for task in self._requests)

    def send(self, number, move):
        request = Request()
        self._requests.append(asyncio.create_task(self._insist(request, number, move)))
        return request

    async def close(self):
        if self.is_connected:
            with suppress(*_FAULTS):
                await self._socket.send_json({"type": "watch", "match": None, "visible": False})
        for task in self._listening, *self._requests:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _insist(self, request, number, move):
        """A move is sent until it is answered."""
        for failures in itertools.count():
            with suppress(*_FAULTS):
                async with self._http.post(
                    f"{self._api}matches/{self._match_id}/moves",
                    json={"number": number, "move": move, "sure": True},
                    headers={"Authorization": f"tma {self._init_data}"},
                    timeout=ClientTimeout(10),
                ) as response:
                    status, text = response.status, await response.text()
                    if status == 200:
                        self._accept(await response.json())
                    elif status not in (409, *_PASSING):
                        self.problems.append(f"a page's move got {status}: {text}")
                if status not in _PASSING:
                    request.answered = Answer(text="" if status == 200 else text)
                    return
            await self._pause(min(failures, 2))

    async def _listen(self):
        """Only the socket brings the opponent's moves, so a push that is lost shows as a stuck match."""
        hello = {"type": "hello", "initData": self._init_data, "match": self._match_id, "visible": True}
        failures = 0
        while True:
            with suppress(*_FAULTS):
                async with self._http.ws_connect(f"{self._api}socket") as self._socket:
                    await self._socket.send_json(hello)
                    pinging = asyncio.create_task(self._ping())
                    try:
                        await self._read()
                    finally:
                        pinging.cancel()
            failures = 0 if self.is_connected else failures + 1
            self.is_connected = False
            await self._pause(failures)

    async def _read(self):
        async for frame in self._socket:
            message = frame.json() if frame.type is WSMsgType.TEXT else {"type": "error"}
            if message["type"] == "error":
                return
            if message["type"] == "table":
                self._counts["pages that connected again"] += bool(self.table) and not self.is_connected
                self.is_connected = True
                self._accept(message["table"])

    async def _ping(self):
        with suppress(*_FAULTS):
            while True:
                await asyncio.sleep(PING_SECONDS)
                await self._socket.send_json({"type": "ping"})

    def _accept(self, table):
        if self.table is None or table["rev"] >= self.table["rev"]:
            self.table = table
            self.changed.set()

    async def _pause(self, failures):
        await asyncio.sleep(min(0.4 * 2 ** min(failures, 5), 8) * self._dice.uniform(0.5, 1))


def hand_on(table):
    return frozenset(parse_cards(" ".join(table["hand"])))


def choose(table):
    """The same play as in the chat: take what melds, discard to the least deadwood, knock at once."""
    moves, turn, hand = table["legal_moves"], table["round"], hand_on(table)
    if turn["new_card"] is None:
        fits = "take" in moves and deadwood([*hand, *parse_cards(turn["pile"][-1])]) <= deadwood(hand)
        return "take" if fits else next(move for move in moves if move != "take")
    if turn["best_knock"]:
        return f"knock {turn['best_knock']}"
    left = turn["discards"]
    return f"discard {min(left, key=lambda card: (left[card]['deadwood'], -parse_cards(card)[0].rank))}"
