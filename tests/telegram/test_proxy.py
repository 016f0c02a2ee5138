"""TELEGRAM_PROXY, through small but real proxies that lead only to the local Telegram."""

import asyncio
import base64
from contextlib import aclosing, suppress
from urllib.parse import urlsplit

import pytest

from bot.metrics import Metrics
from bot.settings import Settings
from bot.telegram.api import Api
from tests.support.game import deals
from tests.support.stage import Stage
from tests.support.waiting import until

USER, PASSWORD, IN_A_URL = b"bot", b"p@ss/word", "bot:p%40ss%2Fword"
HOST = "telegram.invalid"
"""No resolver knows this name, so a call can arrive only through the proxy."""


async def greet_http(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    allowed = (
        head.startswith(f"CONNECT {HOST}:80 ".encode()) and base64.b64encode(USER + b":" + PASSWORD) in head
    )
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if allowed else b"HTTP/1.1 407 Who are you\r\n\r\n")
    return allowed


async def greet_socks5(reader, writer):
    async def counted():
        return await reader.readexactly((await reader.readexactly(1))[0])

    await reader.readexactly(1)
    await counted()
    writer.write(b"\x05\x02")  # by name and password
    await reader.readexactly(1)
    known = (await counted(), await counted()) == (USER, PASSWORD)
    writer.write(b"\x01\x00" if known else b"\x01\x01")
    request = await reader.readexactly(4), await counted(), await reader.readexactly(2)
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return known and request == (b"\x05\x01\x00\x03", HOST.encode(), b"\x00\x50")


async def greet_socks4a(reader, writer):
    head, _, host = await reader.readexactly(8), await reader.readuntil(b"\0"), await reader.readuntil(b"\0")
    writer.write(b"\x00\x5a" + bytes(6))
    return (head[:7], host) == (b"\x04\x01\x00\x50\0\0\0", HOST.encode() + b"\0")


GREETINGS = {
    "http": greet_http,
    "socks4": greet_socks4a,
    "socks4a": greet_socks4a,
    "socks5": greet_socks5,
    "socks5h": greet_socks5,
}


class Proxy:
    def __init__(self, scheme, telegram):
        self.scheme = scheme
        self.down = False
        self._port = urlsplit(telegram.url).port
        self._writers = []

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def serve(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            if not self.down and await GREETINGS[self.scheme](reader, writer):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
                await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))
        writer.close()

    async def _pipe(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()


@pytest.mark.parametrize("scheme", GREETINGS)
async def test_under_every_scheme_the_proxy_resolves_the_name(telegram, scheme):
    async with await asyncio.start_server(Proxy(scheme, telegram).serve, "127.0.0.1", 0) as server:
        url = f"{scheme}://{IN_A_URL}@127.0.0.1:{server.sockets[0].getsockname()[1]}"
        proxy = Settings.isolated(telegram_proxy=url).telegram_proxy
        async with aclosing(Api(telegram.token, f"http://{HOST}", proxy, Metrics())) as api:
            assert (await api.me()).username == telegram.username


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_round_through_a_proxy_that_goes_down_on_the_way(
    telegram, redis_url, tmp_path, monkeypatch, caplog, scheme
):
    proxy, stage = Proxy(scheme, telegram), Stage(telegram, redis_url, tmp_path, monkeypatch)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as server:
        url = f"{scheme}://{IN_A_URL}@127.0.0.1:{server.sockets[0].getsockname()[1]}"
        await stage.start(telegram_proxy=url, telegram_api_url=f"http://{HOST}")
        try:
            stage.rig(*deals.KNOCK)
            await stage.begin()

            proxy.down = True
            proxy.cut()
            stage.anya.tap(stage.table(stage.anya).button("Взять"))
            await until(lambda: "Telegram can't be reached" in caplog.text)
            proxy.down = False

            await stage.press(stage.anya, "Нок")
            assert stage.group.find("27 − 8 = 19").photo
        finally:
            await stage.stop()
            proxy.cut()
    assert "ERROR" not in caplog.text
