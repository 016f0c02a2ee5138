"""Fixtures for `backup` and `restore` on bare keys."""

import pytest
from redis import Redis

from bot.cli import backup
from bot.features.restore.store import keyspace
from bot.settings import Settings


@pytest.fixture
def short_probe(monkeypatch):
    monkeypatch.setattr(keyspace, "PROBE_SECONDS", 0)


@pytest.fixture
def raw(redis_url):
    with Redis.from_url(redis_url, protocol=2) as client:
        client.set("gin:{0}:score", 46)
        yield client


@pytest.fixture
def settings(redis_url):
    return Settings.isolated(redis_url=redis_url)


@pytest.fixture
async def file(raw, settings, tmp_path):
    await backup.back_up(settings, tmp_path / "backup.gz")
    return tmp_path / "backup.gz"
