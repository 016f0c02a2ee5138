import logging

import aiohttp
import pytest

from bot.local_telegram import LocalTelegram
from tests.support.pages import Visitor, app_settings
from tests.support.stage import Stage

HANDS = {
    "first": "7c 7d 7h 3s 4s 5s Jd Qd Kc 2c",
    "second": "9c 9h 4c 2h Ah Th Qs 8d 5d 3h",
    "upcard": "6s",
    "stock": "Ks Jh 6c 8c Tc Kh Kd",
}


@pytest.fixture
async def telegram():
    async with LocalTelegram(patience=30) as local:
        yield local


@pytest.fixture
async def stage(telegram, redis_url, tmp_path, monkeypatch, caplog, request):
    """A running bot with the Mini App. A logged error fails a test not marked `logs_errors`."""
    stage = Stage(telegram, redis_url, tmp_path, monkeypatch)
    stage.settings |= app_settings()
    await stage.start()
    yield stage
    await stage.stop()
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, [record.getMessage() for record in errors]


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
def visit(stage, http):
    def visit(user, url=None, **launch):
        return Visitor(http, url or stage.settings["web_app_url"], user.init_data(**launch))

    return visit


@pytest.fixture
async def match(stage):
    """The id of a match in which Аня is to move, with two minutes for a turn."""
    stage.rig(**HANDS)
    await stage.begin("2 минуты")
    return (await stage.record()).id
