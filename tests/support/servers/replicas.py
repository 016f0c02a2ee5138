"""The bot in webhook mode: alone, or as replicas behind one address."""

import itertools
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import web
from prometheus_client.parser import text_string_to_metric_families

from bot import app
from bot.local_telegram.server import serving
from bot.settings import Settings
from tests.support.servers.ports import free_port

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def get(port, path):
    """The status and the text."""
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def post(url, body, secret, **headers):
    """The status of a request to a webhook."""
    headers |= {SECRET_HEADER: secret} if secret is not None else {}
    async with aiohttp.ClientSession() as session, session.post(url, data=body, headers=headers) as response:
        return response.status


async def metrics(port):
    """Each sample's value, by its name followed by its labels' values."""
    _, text = await get(port, "/metrics")
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


class Balancer:
    """Hands requests to two ports in turn, whoever they are from, and whether or not anything listens."""

    def __init__(self):
        self.ports = free_port(), free_port()
        self.accepted = Counter()
        self._turns = itertools.cycle(self.ports)

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            self._session = await stack.enter_async_context(aiohttp.ClientSession())
            application = web.Application()
            application.router.add_post("/telegram", self._forward)
            self.url = await stack.enter_async_context(serving(application, port=0)) + "/telegram"
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    def settings(self, replica):
        return {"webhook_url": self.url, "http_port": self.ports[replica]}

    async def _forward(self, request):
        port, headers = next(self._turns), {SECRET_HEADER: request.headers[SECRET_HEADER]}
        url, body = f"http://127.0.0.1:{port}{request.path}", await request.read()
        try:
            async with self._session.post(url, data=body, headers=headers) as response:
                self.accepted[port] += response.ok
                return web.Response(status=response.status)
        except aiohttp.ClientError:
            return web.Response(status=502)


@asynccontextmanager
async def two_replicas(stage):
    """Replace the stage's polling bot with two behind a balancer.

    The stage doesn't wait for the second one's replies to commands, so use `ask` for those.
    """
    await stage.stop()
    async with Balancer() as balancer:
        await stage.start(**balancer.settings(0))
        async with app.running(Settings.isolated(**stage.settings | balancer.settings(1)), stage.wall):
            yield balancer
