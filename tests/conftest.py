"""Fixtures for every test: a real Redis, and surroundings with none of the developer's settings."""

import gc
import logging
import os
import shutil
import socket
import subprocess
import time
from functools import lru_cache
from pathlib import Path

import aiohttp
import pytest

import bot.telegram  # noqa: F401  (first, since its way of importing aiogram is the quick one)
from bot import memory
from bot.art import draw_reveal
from bot.features.match.rules import notation, view
from bot.local_telegram import LocalTelegram
from bot.settings import Settings
from bot.storage.redis.connection import open_redis
from bot.storage.store import Store
from tests.support.pages import Visitor, app_settings
from tests.support.quick_start import remember_start_up_work
from tests.support.servers.redis_servers import RedisServer
from tests.support.stage import Stage


def pytest_configure():
    memory.collect_rarely()


def pytest_collection_modifyitems(items):
    """A test with a timeout of its own is a long one, and must not be left to run alone at the end."""
    items.sort(key=lambda item: item.get_closest_marker("timeout") is None)


def pytest_collection_finish():
    """As in the bot: what the imports have made stays for good, so the collector need not go over it."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _quick_starts():
    with pytest.MonkeyPatch.context() as patch:
        remember_start_up_work(patch)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_inherited_settings(tmp_path_factory):
    """No test, and no process that it starts, may find a real token, Redis, data folder or .env."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.lower() in Settings.model_fields:
                patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user-data")))
        yield


@pytest.fixture(autouse=True)
def _away_from_env_file(request, monkeypatch, tmp_path_factory):
    """Tests run in an empty folder.

    Child processes import the checkout through PYTHONPATH; a test of an installed copy has to unset it.
    """
    folder = tmp_path_factory.getbasetemp() / "cwd"
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def _no_remembered_deals():
    """A day has the same seed in every test, and some of them rig its decks."""
    notation.replay.cache_clear()
    view._public_facts.cache_clear()


@pytest.fixture(autouse=True)
def seasons_never_end(monkeypatch):
    """Or a test that skips a day would meet a podium if it is run at a month's end."""

    async def never(*_):
        return None

    monkeypatch.setattr("bot.features.season.service.seasons.Seasons.run_clock", never)


@pytest.fixture
def closed_port():
    """A loopback port that is held for the test, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """One for each xdist worker. A test that kills a server starts a RedisServer of its own."""
    with RedisServer(tmp_path_factory.mktemp("redis"), appendfsync="no") as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    redis_server.call("FLUSHALL")
    return redis_server.url


@pytest.fixture
async def redis(redis_url, tmp_path):
    async with open_redis(redis_url, tmp_path) as client:
        yield client


@pytest.fixture
async def store(redis):
    """No worker runs: a test leases the work that it wants done."""
    store = Store(redis, time.time)
    await store.clock.beat()
    return store


@pytest.fixture
def has_app():
    """Whether the stage serves the Mini App. The folders that test it say so in their own conftest."""
    return False


_draw_reveal_once = lru_cache(maxsize=256)(draw_reveal)


@pytest.fixture
def equal_reveals_drawn_once(monkeypatch):
    """Most tests play one of a few rigged deals."""
    monkeypatch.setattr("bot.features.match.chat.screens.reveal.draw_reveal", _draw_reveal_once)


@pytest.fixture
async def telegram():
    async with LocalTelegram(patience=30) as local:
        yield local


@pytest.fixture
async def stage(
    telegram, redis_url, tmp_path, monkeypatch, caplog, request, equal_reveals_drawn_once, has_app
):
    """A running bot that has greeted the group. A logged error fails a test not marked `logs_errors`."""
    stage = Stage(telegram, redis_url, tmp_path, monkeypatch)
    stage.settings |= app_settings() if has_app else {}
    await stage.start()
    await stage.settle()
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
def small_disk(tmp_path):
    """A tmpfs that only one process has mounted. It needs no root, and goes with that process."""
    if not shutil.which("unshare"):
        pytest.skip("a small disk needs Linux's unshare")
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a small disk")
        yield Path(f"/proc/{holder.pid}/root{tmp_path}")
