"""A player's side of the Mini App's protocol, with no browser."""

import asyncio
import json
import re
from contextlib import suppress

import aiohttp

from tests.support.servers.ports import free_port


def app_settings(path="/gin/"):
    port = free_port()
    return {"web_app_url": f"http://127.0.0.1:{port}{path}", "http_port": port}


def every_route(stage, match):
    """All that the site has, so that a new route can't be forgotten here. Each names the match if it can."""
    queries = {"lesson": f"match={match}", "history": f"before={match}"}
    bodies = {
        "poll": {"match": match, "wait": False},
        "matches": {"opponent": "friend", "key": "k", "past": match},
    }
    for route in stage.app.site.routes:
        path = route.path.partition("/api/")[2]
        if path not in ("", "texts", "socket"):
            body = bodies.get(path, {"number": 0, "move": "pass", "reaction": 0, "action": "propose"})
            query = queries.get(path, "number=0")
            path = re.sub(r"\{\w+\}", match, path.replace("{round:[0-9]{1,6}}", "0"))
            yield route.method, f"{path}?{query}", body if route.method == "POST" else None


class Visitor:
    """One person's requests to one replica."""

    def __init__(self, session, url, init_data):
        self.session, self.url, self.init_data = session, url, init_data
        self.answers = []

    async def ask(self, verb, path, body=None, **how):
        """The status and the JSON."""
        headers = {"Authorization": f"tma {self.init_data}"}
        url = f"{self.url}api/{path}"
        async with self.session.request(verb, url, json=body, headers=headers, **how) as response:
            self.answers.append(await response.json())
            return response.status, self.answers[-1]

    async def get(self, path):
        status, answer = await self.ask("GET", path)
        assert status == 200, answer
        return answer

    async def post(self, path, **body):
        status, answer = await self.ask("POST", path, body)
        assert status == 200, answer
        return answer

    async def play(self, match_id, *moves):
        table = await self.get(f"matches/{match_id}")
        for move in moves:
            table = await self.post(f"matches/{match_id}/moves", number=table["number"], move=move, sure=True)
        return table

    async def connect(self, match_id, hello=None, **how):
        socket = await self.session.ws_connect(f"{self.url}api/socket", **how)
        first = {"type": "hello", "initData": self.init_data, "match": match_id}
        await socket.send_json(first | (hello or {}))
        return OpenPage(socket)

    async def open(self, match_id, **how):
        """A page that has had its first table."""
        page = await self.connect(match_id, **how)
        await page.until(lambda: page.tables)
        return page


class OpenPage:
    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.reading = asyncio.create_task(self._read())

    @property
    def tables(self):
        return [message["table"] for message in self.messages if message["type"] == "table"]

    @property
    def calls(self):
        """The other matches that need the player, as the page was last told."""
        told = [message["calls"] for message in self.messages if message["type"] == "calls"]
        return told[-1] if told else []

    async def until(self, condition):
        await eventually(condition)

    async def reaches(self, number):
        await eventually(lambda: self.tables and self.tables[-1]["number"] == number)
        return self.tables[-1]

    async def ping(self):
        """Returns once the server has read all that was sent before."""
        before = self.messages.count({"type": "pong"})
        await self.socket.send_str('{"type":"ping"}')
        await eventually(lambda: self.messages.count({"type": "pong"}) > before)

    async def closed(self):
        """The server's close code."""
        await eventually(self.reading.done)
        return self.socket.close_code

    async def _read(self):
        with suppress(aiohttp.ClientError):
            async for frame in self.socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self.messages.append(json.loads(frame.data))


async def eventually(condition):
    async with asyncio.timeout(15):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
