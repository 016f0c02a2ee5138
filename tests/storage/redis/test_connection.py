import asyncio

import pytest
from redis import exceptions

from bot.errors import StartupError
from bot.storage.redis import clients
from bot.storage.redis.connection import UNAVAILABLE, open_redis
from tests.support.servers.forwarder import Forwarder
from tests.support.servers.ports import free_port
from tests.support.servers.redis_servers import (
    RedisCluster,
    RedisServer,
    wait_until,
    when_available,
)


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
async def client(server, tmp_path):
    async with open_redis(server.url, tmp_path) as client:
        yield client


async def refusal(url):
    with pytest.raises(StartupError) as caught:
        async with open_redis(url, None):
            pass
    assert "hush" not in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)


async def crowd(client):
    """More calls at once than there are connections. Each has to get its own reply."""
    keys = [f"key {number}" for number in range(3 * clients.CONNECTIONS)]
    await asyncio.gather(*(client.set(key, key) for key in keys))
    assert await asyncio.gather(*(client.get(key) for key in keys)) == keys
    replies = await asyncio.gather(*(client.pipeline(transaction=False).get(key).execute() for key in keys))
    assert replies == [[key] for key in keys]


async def test_a_crowd_waits_for_a_bounded_number_of_connections(client):
    await crowd(client)
    assert (await client.info())["connected_clients"] <= clients.CONNECTIONS


async def test_scripts_run_and_text_comes_back_as_text(redis):
    await redis.script_flush()
    assert await redis.register_script("return ARGV[1]")(args=["7♣️"]) == "7♣️"


async def test_a_mistaken_command_is_not_an_outage(redis):
    await redis.set("word", "gin")
    with pytest.raises(exceptions.ResponseError) as caught:
        await redis.incr("word")
    assert not isinstance(caught.value, UNAVAILABLE)


async def test_no_server_at_start(closed_port):
    place = f"127.0.0.1:{closed_port}"
    assert f"Can't use Redis at {place}" in await refusal(f"redis://:hush@{place}")


async def test_a_silent_server_at_start(server, monkeypatch):
    monkeypatch.setattr(clients, "DEADLINE", 0.2)
    server.freeze()
    assert "No reply" in await refusal(server.url)


async def test_something_else_on_the_port():
    async def answer(reader, writer):
        await reader.readline()
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as web:
        assert "is not Redis" in await refusal(f"redis://127.0.0.1:{web.sockets[0].getsockname()[1]}")


async def test_passwords(tmp_path):
    with RedisServer(tmp_path, requirepass="right/one") as server:
        assert "password" in await refusal(server.url)
        assert "password" in await refusal(server.url.replace("//", "//:hush@"))
        async with open_redis(server.url.replace("//", "//:right%2Fone@"), tmp_path) as client:
            assert await client.ping()


@pytest.mark.parametrize(
    ("ending", "cause"), [("/99", "DB index"), ("?hush=1", "option"), ("?db=hush", "option")]
)
async def test_a_url_that_redis_refuses(redis_url, ending, cause):
    assert cause in await refusal(redis_url + ending)


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("CONFIG SET maxmemory-policy noeviction", None),
        ("CONFIG SET maxmemory-policy volatile-lru", "may evict"),
        ("CONFIG SET appendonly no", "no append-only file"),
        ("ACL SETUSER default -info", "refuses INFO"),
    ],
)
async def test_a_risky_server_gets_a_warning_even_without_config(server, caplog, command, warning):
    server.call(*command.split())
    server.call("ACL", "SETUSER", "default", "-config")
    async with open_redis(server.url, None):
        assert [warning in line for line in caplog.messages] == ([True] if warning else [])


async def test_calls_fail_while_the_server_is_dead_and_work_once_it_is_back(server, client):
    await client.set("score", "46")
    server.kill()
    with pytest.raises(UNAVAILABLE):
        await client.get("score")
    server.start()
    assert await client.get("score") == "46"


async def test_a_restart_between_calls_goes_unnoticed(server, client):
    await crowd(client)
    await asyncio.to_thread(server.restart)
    await crowd(client)


async def test_a_call_that_times_out_is_not_sent_again_nor_its_reply_misplaced(server, client, monkeypatch):
    await client.set("name", "Аня")
    server.freeze()
    with monkeypatch.context() as patch:
        patch.setattr(clients, "DEADLINE", 0.2)
        with pytest.raises(UNAVAILABLE):
            await client.incr("moves")
        with pytest.raises(UNAVAILABLE):
            await client.pipeline().get("moves").execute()
        queued = (client.get("moves") for _ in range(2 * clients.CONNECTIONS))
        assert all(
            isinstance(end, UNAVAILABLE) for end in await asyncio.gather(*queued, return_exceptions=True)
        )
    server.thaw()
    assert await client.get("name") == "Аня"
    assert await client.get("moves") == "1"
    await crowd(client)


@pytest.mark.parametrize(
    "command", ["CONFIG SET maxmemory 1", "CONFIG SET min-replicas-to-write 1", "REPLICAOF 127.0.0.1 {port}"]
)
async def test_a_server_that_cannot_write_for_now_is_away(server, client, closed_port, command):
    server.call(*command.format(port=closed_port).split())
    with pytest.raises(UNAVAILABLE):
        await client.set("score", "46")
    with pytest.raises(UNAVAILABLE):
        await client.eval("return redis.call('set', KEYS[1], 46)", 1, "score")


@pytest.mark.parametrize("fate", ["a replica", "a replica that serves nothing", "silent"])
async def test_one_failed_call_moves_every_connection_to_the_new_primary(
    server, tmp_path, closed_port, monkeypatch, fate
):
    with RedisServer(tmp_path / "new") as new:
        async with Forwarder(server.port) as address, open_redis(address.url, None) as client:
            await crowd(client)
            address.port = new.port
            with monkeypatch.context() as patch:
                if fate == "silent":
                    patch.setattr(clients, "DEADLINE", 0.2)
                    server.freeze()
                else:
                    server.call(
                        "CONFIG", "SET", "replica-serve-stale-data", "no" if "nothing" in fate else "yes"
                    )
                    server.call("REPLICAOF", "127.0.0.1", closed_port)
                with pytest.raises(UNAVAILABLE):
                    await client.set("score", 46)
            await crowd(client)
        assert new.call("DBSIZE") == 3 * clients.CONNECTIONS


async def test_a_cluster_is_detected_from_any_node(tmp_path):
    with RedisCluster(tmp_path) as cluster:
        async with open_redis(cluster.nodes[2].url, None) as client:
            await crowd(client)
        assert all(node.call("DBSIZE") for node in cluster.nodes)
        cluster.flush()
        assert not any(node.call("DBSIZE") for node in cluster.nodes)


async def test_a_cluster_that_is_not_formed(tmp_path):
    with RedisServer(tmp_path, cluster_enabled="yes", cluster_port=free_port()) as node:
        assert "is down" in await refusal(node.url)


@pytest.mark.parametrize("fault", [RedisServer.kill, RedisServer.freeze])
async def test_a_client_follows_a_failover(tmp_path, fault):
    with RedisCluster(tmp_path, replicas=True) as cluster:
        primary = cluster.primary_of("score")
        async with open_redis(primary.url, None) as client:
            read = client.register_script("return redis.call('get', KEYS[1])")
            await client.set("score", 46)
            assert await read(["score"]) == "46"
            replicas = cluster.nodes[3:]
            wait_until(lambda: any(node.call("DBSIZE") for node in replicas), "the replica's copy")
            fault(primary)
            with pytest.raises(UNAVAILABLE):
                await read(["score"])
            assert await when_available(lambda: read(["score"])) == "46"
