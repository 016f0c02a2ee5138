"""A move reaches the opponent's page from any replica, whatever happens to the channel."""

import asyncio

import pytest

from bot import app
from bot.features.match.service.feeds import watchers
from bot.features.match.store.changes import CHANNEL
from bot.features.match.store.records import MATCH
from bot.settings import Settings
from bot.storage import keys
from tests.support.pages import eventually
from tests.support.servers.redis_servers import RedisCluster
from tests.support.servers.replicas import Balancer


@pytest.fixture(autouse=True)
def _no_sweeps(monkeypatch):
    """Or they would hide a channel that doesn't work."""
    monkeypatch.setattr(watchers, "SWEEP_SECONDS", 3600)


@pytest.fixture(params=["server", "cluster"])
def nodes(request, redis_server, tmp_path_factory):
    if request.param == "server":
        redis_server.call("FLUSHALL")
        yield [redis_server]
        return
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.nodes


@pytest.fixture
def redis_url(nodes):
    return nodes[0].url


async def test_a_move_on_one_replica_reaches_a_page_on_another(stage, match, visit, nodes):
    def listeners():
        return sum(node.call("PUBSUB", "NUMSUB", CHANNEL)[1] for node in nodes)

    await stage.stop()
    async with Balancer() as balancer:
        first, second = (
            balancer.settings(index) | {"web_app_url": f"http://127.0.0.1:{port}/gin/"}
            for index, port in enumerate(balancer.ports)
        )
        await stage.start(**first)
        async with app.running(Settings.isolated(**stage.settings | second), stage.wall) as other:
            anya, boris = visit(stage.anya, first["web_app_url"]), visit(stage.boris, second["web_app_url"])
            await eventually(lambda: listeners() == 2)
            page = await boris.open(match)
            await anya.play(match, "take", "discard Kc")
            assert (await page.reaches(2))["legal_moves"] == ["take", "draw"]

            # A change that no one hears of is found by the sweep, which also renews the presence.
            await boris.play(match, "draw", "discard Ks")
            await page.reaches(4)
            stage.app.store.queue.channel = ""
            await anya.play(match, "draw", "discard Jh")
            await page.ping()
            await asyncio.sleep(0.1)
            assert page.tables[-1]["number"] == 4
            name = keys.key(MATCH.subject(match))
            until = float(await other.store.redis.hget(name, "until:seat1"))
            await other.services.watchers.sweep()
            await page.reaches(6)
            assert float(await other.store.redis.hget(name, "until:seat1")) > until

            stage.app.store.queue.channel = CHANNEL
            assert sum(node.call("CLIENT", "KILL", "TYPE", "pubsub") for node in nodes) == 2
            await eventually(lambda: listeners() == 2)
            await boris.play(match, "draw", "discard 6c")
            await anya.play(match, "draw", "discard 8c")
            await page.reaches(10)

            await stage.say(stage.boris, "/daily")
            await stage.press(stage.boris, "Играть")
            await page.until(lambda: [call["opponent"] for call in page.calls] == ["Компьютер"])
        await stage.stop()
