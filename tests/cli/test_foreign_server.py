"""TELEGRAM_API_URL leads to a server that says "ok" to everything, and isn't Telegram."""

from contextlib import aclosing, asynccontextmanager

import pytest
from aiohttp import web

from bot.cli.check import check
from bot.errors import TryLater
from bot.local_telegram.server import serving
from bot.metrics import Metrics
from bot.telegram.api import Api, Rejected

ME = {"id": 1, "username": "some_bot"}
each_result = pytest.mark.parametrize("result", ["fine", True, None, {"id": "1", "url": 5}], ids=str)


@asynccontextmanager
async def foreign_server(reply, status=200, **results):
    async def answer(request):
        known = results.get(request.match_info["method"])
        return web.json_response({"ok": True, "result": known} if known else reply, status=status)

    application = web.Application()
    application.router.add_post("/{token}/{method}", answer)
    async with serving(application, port=0) as url:
        yield url


@each_result
@pytest.mark.parametrize(
    ("known", "parts"), [({}, ["Telegram"]), ({"getMe": ME}, ["Webhook", "Greeting and help"])]
)
async def test_check_names_each_part_whose_reply_it_cannot_read(redis_url, monkeypatch, result, known, parts):
    lines = []
    async with foreign_server({"ok": True, "result": result}, **known) as url:
        for name, value in {"BOT_TOKEN": "1:hush", "TELEGRAM_API_URL": url, "REDIS_URL": redis_url}.items():
            monkeypatch.setenv(name, value)
        assert await check(1, lines.append) == 1

    assert [line.split(":")[0] for line in lines if "not the Bot API's" in line] == [
        f"FAIL  {part}" for part in parts
    ]


@each_result
async def test_for_the_bot_it_is_a_passing_fault(result):
    async with (
        foreign_server({"ok": True, "result": result}) as url,
        aclosing(Api("1:a", url, None, Metrics())) as api,
    ):
        for method in "getUpdates", "getChatMember", "sendPhoto":
            with pytest.raises(TryLater, match="not the Bot API's"):
                await api.call(method)


async def test_a_refusal_with_no_description_is_a_refusal():
    async with foreign_server({"ok": False}, 400) as url, aclosing(Api("1:a", url, None, Metrics())) as api:
        with pytest.raises(Rejected):
            await api.call("getMe")
