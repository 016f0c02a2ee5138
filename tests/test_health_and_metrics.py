"""/healthz and /metrics, and the troubles of Redis that they show."""

import asyncio
import errno
import json
import math
import os
import re
import socket
import sys

import pytest

from bot.errors import StartupError
from bot.local_telegram import Fault
from bot.storage import keys
from bot.storage.redis import refusals
from bot.web.server import DEFAULT_PORT
from tests.support.game import deals
from tests.support.servers.forwarder import Forwarder
from tests.support.servers.ports import free_port
from tests.support.servers.redis_servers import RedisCluster, RedisServer, wait_until
from tests.support.servers.replicas import get, metrics
from tests.support.waiting import until

HEALTHY = 200, '{"redis": true, "intake": true}'


@pytest.fixture
async def port(stage):
    port = free_port()
    await stage.stop()
    await stage.start(http_port=port)
    return port


async def health_becomes(port, wanted):
    async with asyncio.timeout(30):
        while await get(port, "/healthz") != wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.fixture
def docker_check(request):
    """Runs the image's HEALTHCHECK command, and returns its exit status."""
    dockerfile = (request.config.rootpath / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.MULTILINE)[1])

    async def check(port):
        environment = os.environ | {"HTTP_PORT": str(port)}
        return await (
            await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment)
        ).wait()

    return check


async def test_health_and_metrics_follow_redis(stage, tmp_path, docker_check):
    port = free_port()
    await stage.stop()
    with RedisServer(tmp_path / "redis") as server:
        await stage.start(http_port=port, redis_url=server.url)
        await stage.begin()
        assert await get(port, "/healthz") == HEALTHY
        assert await docker_check(port) == 0
        assert (await metrics(port))["gin_redis_up"] == 1

        server.kill()
        assert await get(port, "/healthz") == (503, '{"redis": false, "intake": true}')
        assert await docker_check(port) == 1
        figures = await metrics(port)
        assert figures["gin_redis_up"] == 0
        assert math.isnan(figures["gin_running_matches"])
        assert figures["gin_presses_total"] > 0

        await asyncio.to_thread(server.start)
        await health_becomes(port, HEALTHY)
        assert (await metrics(port))["gin_running_matches"] == 1
        await stage.stop()


def fail_a_snapshot(server):
    (server.folder / "dump.rdb").mkdir()
    server.call("CONFIG", "SET", "save", "3600 1")
    server.call("BGSAVE")
    wait_until(lambda: server.call("INFO")["rdb_last_bgsave_status"] == "err", "a failed snapshot")


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("cause", "trouble", "cure"),
    [
        ("memory is full", "CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("is a replica", "REPLICAOF 127.0.0.1 {port}", "REPLICAOF NO ONE"),
        ("fewer replicas", "CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"),
        ("its disk", None, "CONFIG SET stop-writes-on-bgsave-error no"),
    ],
)
async def test_a_redis_that_takes_no_writes_is_logged_and_unhealthy(
    stage, tmp_path, closed_port, caplog, monkeypatch, cause, trouble, cure
):
    monkeypatch.setattr(refusals, "CALM_SECONDS", 0.2)
    port = free_port()
    await stage.stop()
    with RedisServer(tmp_path / "redis") as server:
        await stage.start(http_port=port, redis_url=server.url)
        stage.rig(*deals.KNOCK)
        await stage.begin()
        if trouble:
            server.call(*trouble.format(port=closed_port).split())
        else:
            fail_a_snapshot(server)

        for _ in range(2):
            assert "ещё раз" in (await stage.anya.press("Взять")).text
            assert cause in caplog.text
            assert await get(port, "/healthz") == (503, '{"redis": false, "intake": true}')
        assert "takes writes again" not in caplog.text

        server.call(*cure.split())
        assert await get(port, "/healthz") == HEALTHY
        assert not server.call("KEYS", "*health*")
        await deals.close_round(stage, stage.anya)
        await until(lambda: "takes writes again" in caplog.text)
        await stage.stop()
    assert [cause in line.message for line in caplog.records if line.levelname == "ERROR"] == [True]


@pytest.mark.logs_errors
async def test_any_full_node_of_a_cluster_fails_the_check(stage, tmp_path):
    port = free_port()
    await stage.stop()
    with RedisCluster(tmp_path) as cluster:
        await stage.start(http_port=port, redis_url=cluster.url)
        for node in cluster.nodes:
            assert await get(port, "/healthz") == HEALTHY
            node.call("CONFIG", "SET", "maxmemory", 1)
            assert (await get(port, "/healthz"))[0] == 503
            node.call("CONFIG", "SET", "maxmemory", 0)
        await stage.stop()


@pytest.mark.logs_errors
async def test_a_failover_behind_one_address_costs_one_press_at_most(stage, tmp_path):
    port = free_port()
    await stage.stop()
    with (
        RedisServer(tmp_path / "old", repl_diskless_sync_delay=0) as old,
        RedisServer(tmp_path / "new", replicaof=f"127.0.0.1 {old.port}") as new,
    ):
        async with Forwarder(old.port) as address:
            await stage.start(http_port=port, redis_url=address.url)
            stage.rig(*deals.KNOCK)
            await stage.begin()
            await until(lambda: new.call("ROLE")[3] == "connected")
            old.call("FAILOVER")
            wait_until(lambda: old.call("INFO")["master_failover_state"] == "no-failover", "the failover")
            assert (old.call("ROLE")[0], new.call("ROLE")[0]) == ("slave", "master")
            address.port = new.port

            if (await stage.anya.press("Взять")).text:
                assert not (await stage.anya.press("Взять")).text
            await stage.press(stage.anya, "Нок")

            assert stage.group.find("Аня 19 : 0 Борис")
            assert await get(port, "/healthz") == HEALTHY
            await stage.stop()


async def test_health_follows_the_polling(stage, port):
    stage.telegram.faults.add(Fault.BAD_GATEWAY, method="getUpdates", share=1)
    stage.anya.say("/help")  # ends the poll in hand
    await health_becomes(port, (503, '{"redis": true, "intake": false}'))

    stage.telegram.faults.clear()
    await health_becomes(port, HEALTHY)


@pytest.mark.logs_errors
async def test_an_error_reply_from_redis_is_reported_and_breaks_no_scrape(stage, port, redis):
    await redis.set(keys.tagged(0, "running"), "not a set")

    assert (await metrics(port))["gin_redis_up"] == 0


async def test_metrics_count_presses_and_matches_and_name_no_one(stage, port):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    before = await metrics(port)
    await deals.close_round(stage, stage.anya)

    figures = await metrics(port)
    for name in "gin_presses_total", "gin_press_seconds_count", "gin_press_seconds_bucket +Inf":
        assert figures[name] == before[name] + 2
    assert figures["gin_press_seconds_sum"] > before["gin_press_seconds_sum"]
    assert figures["gin_running_matches"] == 1
    _, text = await get(port, "/metrics")
    record = await stage.record()
    assert text.isascii()
    for private in stage.anya.id, stage.group.id, "anya", record.id, record.seed, stage.telegram.token:
        assert str(private) not in text
    assert set(re.findall(r'(\w+)="', text)) <= {"le", "kind"}


async def test_metrics_show_what_waits_for_a_flooded_chat(stage, port):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    flood = stage.telegram.faults.flood(stage.anya.chat, seconds=600)
    await stage.anya.press("Взять")
    await stage.telegram.until(lambda: flood.hits)
    stage.skipped += 30

    await until(lambda: stage.app.worker.is_idle)
    figures = await metrics(port)
    assert figures["gin_bot_api_errors_total flood"] == 1
    assert figures["gin_delivery_backlog"] == 1
    assert 30 <= figures["gin_delivery_backlog_age_seconds"] < 600

    flood.off()
    stage.skipped += 600
    await stage.settle()
    figures = await metrics(port)
    assert figures["gin_delivery_backlog"] == figures["gin_delivery_backlog_age_seconds"] == 0


async def test_every_metric_is_in_the_manual(stage, port, request):
    await stage.begin()  # the challenger hasn't started the bot, which makes for a Bot API error
    _, text = await get(port, "/metrics")
    served = {name for name in re.findall(r"# TYPE (gin_\w+)", text) if not name.endswith("_created")}

    manual = (request.config.rootpath / "docs/operating.md").read_text()
    assert served == set(re.findall(r"^\| `(gin_\w+)", manual, re.MULTILINE))


async def test_a_polling_bot_listens_only_when_given_a_port(stage, monkeypatch):
    asked = []

    def refuse(_, address):
        asked.append(address)
        raise OSError(errno.EACCES, "refused by the test")

    await stage.stop()
    monkeypatch.setattr(socket.socket, "bind", refuse)
    await stage.start(http_host="127.0.0.1")
    assert await stage.say(stage.anya, "/help")
    assert asked == []

    await stage.stop()
    with pytest.raises(StartupError):
        await stage.start(webhook_url=f"{stage.telegram.url}/unused")
    assert asked == [("127.0.0.1", DEFAULT_PORT)]


async def test_a_busy_port_is_named_and_no_webhook_is_registered(stage):
    await stage.stop()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(
            StartupError, match=rf"127.0.0.1:{port} \(HTTP_HOST, HTTP_PORT\): Address already"
        ):
            await stage.start(http_port=port, webhook_url=f"http://127.0.0.1:{port}/")

    assert stage.telegram.updates.webhook is None
