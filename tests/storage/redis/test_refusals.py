"""A Redis that answers, but takes no writes."""

import pytest

from bot.storage.redis import refusals
from bot.storage.redis.connection import UNAVAILABLE, open_redis
from tests.support.servers.redis_servers import RedisCluster, RedisServer

BEGUN, OVER = "Redis refuses writes", "Redis takes writes again"


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


async def refused(call):
    with pytest.raises(UNAVAILABLE):
        await call


def lines(caplog):
    return [message.partition(",")[0] for message in caplog.messages]


async def test_each_spell_is_logged_once_and_only_a_write_ends_it(server, caplog, monkeypatch):
    monkeypatch.setattr(refusals, "CALM_SECONDS", 0)
    async with open_redis(server.url, None) as client:
        script = client.register_script("return redis.call(ARGV[1], KEYS[1], 'hush')")
        for spell in range(2):
            server.call("CONFIG", "SET", "maxmemory", 1)
            for _ in range(3):
                await refused(script(["seed"], ["SET"]))
                await refused(client.pipeline(transaction=False).set("seed", "hush").execute())
                await client.pipeline(transaction=False).get("seed").execute()
                await client.get("seed")
                await client.delete("seed")
            assert lines(caplog) == [BEGUN, OVER] * spell + [BEGUN]
            server.call("CONFIG", "SET", "maxmemory", 0)
            await script(["seed"], ["SET"])
    assert lines(caplog) == [BEGUN, OVER] * 2
    assert "hush" not in caplog.text


async def test_a_server_that_hovers_at_its_limit_has_one_spell(server, caplog, monkeypatch):
    monkeypatch.setattr(refusals, "CALM_SECONDS", 600)
    async with open_redis(server.url, None) as client:
        for _ in range(3):
            server.call("CONFIG", "SET", "maxmemory", 1)
            await refused(client.set("score", 46))
            server.call("CONFIG", "SET", "maxmemory", 0)
            await client.set("score", 46)
        assert lines(caplog) == [BEGUN]
        monkeypatch.setattr(refusals, "CALM_SECONDS", 0)
        await client.get("score")
    assert lines(caplog) == [BEGUN, OVER]


async def test_a_write_to_another_node_ends_no_spell(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(refusals, "CALM_SECONDS", 0)
    with RedisCluster(tmp_path) as cluster:
        full = cluster.primary_of("a")
        assert cluster.primary_of("b") is not full
        async with open_redis(cluster.url, None) as client:
            write = client.register_script("return redis.call('SET', KEYS[1], 1)")
            full.call("CONFIG", "SET", "maxmemory", 1)
            await refused(write(["a"]))
            await write(["b"])
            assert lines(caplog) == [BEGUN]
            full.call("CONFIG", "SET", "maxmemory", 0)
            await write(["a"])
    assert lines(caplog) == [BEGUN, OVER]
