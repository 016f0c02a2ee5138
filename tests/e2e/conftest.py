import logging
from functools import lru_cache

import pytest

from bot.art import draw_reveal
from bot.local_telegram import LocalTelegram
from tests.support.stage import Stage

_draw_reveal_once = lru_cache(maxsize=256)(draw_reveal)


@pytest.fixture(autouse=True)
def _equal_reveals_drawn_once(monkeypatch):
    """Most tests play one of a few rigged deals."""
    monkeypatch.setattr("bot.telegram.ui.reveal.draw_reveal", _draw_reveal_once)


@pytest.fixture
async def telegram():
    async with LocalTelegram(patience=30) as local:
        yield local


@pytest.fixture
async def stage(telegram, redis_url, tmp_path, monkeypatch, caplog, request):
    """A running bot that has greeted the group. A logged error fails a test not marked `logs_errors`."""
    stage = Stage(telegram, redis_url, tmp_path, monkeypatch)
    await stage.start()
    await stage.settle()
    yield stage
    await stage.stop()
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, [record.getMessage() for record in errors]
