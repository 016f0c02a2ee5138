"""Two replicas of the bot on a real cluster of three nodes."""

import asyncio

import pytest

from bot.features.match.store.records import MATCH
from bot.features.people.store.people import People
from bot.local_telegram import Fault
from bot.storage import keys
from tests.support.game import deals, players, quick
from tests.support.servers.redis_servers import RedisCluster, when_available
from tests.support.servers.replicas import get, metrics, two_replicas


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        for node in cluster.nodes:
            node.call("CONFIG", "SET", "appendfsync", "no")
        yield cluster


@pytest.fixture
def redis_url(cluster):
    cluster.wait_until_up()
    cluster.flush()
    return cluster.url


@pytest.fixture
async def balancer(stage):
    async with two_replicas(stage) as balancer:
        yield balancer


def everything_in(cluster):
    """Every key's name and value, as text."""
    readers = {"hash": ["HGETALL"], "zset": ["ZRANGE", 0, -1], "set": ["SMEMBERS"], "string": ["GET"]}
    found = []
    for node in cluster.nodes:
        for key in node.call("KEYS", "*"):
            read, *args = readers.get(node.call("TYPE", key), ["EXISTS"])
            found.append(f"{key} {node.call(read, key, *args)}")
    return "\n".join(found)


async def test_whole_matches_with_a_friend_and_with_the_computer(stage, balancer, cluster):
    await stage.begin("25")
    assert (await metrics(balancer.ports[1]))["gin_running_matches"] == 1
    await stage.vera.ask("/play раунд")
    await stage.press(stage.vera, "Новичок")

    await stage.play_out(stage.anya, stage.boris, stage.vera)

    duel, solo = await stage.record(stage.anya), await stage.record(stage.vera)
    assert max(duel.sheet.scores) >= 25
    assert f"{duel.players[duel.winner].name} выигрывает матч" in stage.group.last.text
    assert solo.is_finished
    assert "выигрывает" in stage.vera.chat.last.text
    assert all(balancer.accepted[port] for port in balancer.ports)
    assert all(node.call("DBSIZE") for node in cluster.nodes)
    assert (await metrics(balancer.ports[0]))["gin_running_matches"] == 0


async def test_statistics_history_and_erasure(stage, balancer, cluster):
    async def reply(user, command, where=None):
        return (await user.ask(f"{command}@{stage.telegram.username}", where)).text

    anya, boris, group = stage.anya, stage.boris, stage.group
    await quick.win(stage, anya, boris)
    await quick.win(stage, anya, stage.vera)

    assert "2 из 2" in await reply(anya, "/stats", group)
    assert "0 из 1" in await reply(boris, "/stats")
    top = await reply(boris, "/top", group)
    assert top.index("Аня") < min(top.index("Борис"), top.index("Вера"))
    history = await reply(boris, "/history", group)
    assert "Аня 80 : 0 Борис" in history
    assert "Аня 80 : 0 Вера" in history
    await stage.begin(challenger=boris, opponent=stage.vera)
    assert "Борис" in everything_in(cluster)

    await stage.press(boris, "Да", await boris.ask("/forget"))
    while await stage.app.store.of(People).is_being_erased(boris.id):
        await stage.advance(1)

    stored = everything_in(cluster)
    assert "Борис" not in stored
    assert str(boris.id) not in stored
    assert "Борис" not in await reply(anya, "/top", group)
    assert "2 из 2" in await reply(anya, "/stats", group)


async def test_play_goes_on_when_the_nodes_have_lost_their_scripts(stage, balancer, cluster):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    for node in cluster.nodes:
        node.call("SCRIPT", "FLUSH")

    await deals.close_round(stage, stage.anya)

    assert stage.group.find("Аня 19 : 0 Борис")


async def test_a_match_outlives_a_crash_of_its_node(stage, balancer, cluster):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Взять")
    node = cluster.primary_of(keys.key(MATCH.subject((await stage.record()).id)))

    node.kill()
    try:
        assert "ещё раз" in (await stage.anya.press("Нок")).text
        assert await get(balancer.ports[0], "/healthz") == (503, '{"redis": false, "intake": true}')
    finally:
        await asyncio.to_thread(node.start)
    await asyncio.to_thread(cluster.wait_until_up)
    while (await stage.anya.press("Нок")).text:  # noqa: ASYNC110
        await asyncio.sleep(0.05)

    await stage.group.wait_for("Аня 19 : 0 Борис")
    await when_available(stage.settle)


async def test_both_tables_go_back_when_a_promoted_replica_lacks_the_last_moves(stage, balancer):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    redis, key = stage.app.store.redis, keys.key(MATCH.subject((await stage.record()).id))
    replicated = await redis.hgetall(key)
    await stage.press(stage.anya, "Взять")
    await stage.press(stage.anya, "5♥️")

    await redis.hset(key, mapping=replicated)
    refusal = await stage.press(stage.boris, "Из колоды")

    assert refusal.text
    assert players.next_press(stage.boris) is None
    assert stage.table(stage.anya).find_button("Взять")
    await deals.close_round(stage, stage.anya)
    assert stage.group.find("Аня 19 : 0 Борис")


async def test_a_node_that_is_down_holds_up_no_match_on_the_others(stage, balancer, cluster):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    key = keys.key(MATCH.subject((await stage.record()).id))
    own = cluster.primary_of(key)
    other = next(node for node in cluster.nodes if node is not own)
    for node in cluster.nodes:
        node.call("CONFIG", "SET", "cluster-require-full-coverage", "no")

    other.kill()
    try:
        own.call("SCRIPT", "FLUSH")
        # A wait this long is ended only by the search for due work, which asks every node.
        stage.telegram.faults.add(Fault.FLOOD, method="editMessageText", chat=stage.anya.chat, seconds=3)
        assert not (await stage.anya.press("Взять")).text
        await stage.anya.chat.wait_for_button("Нок")
    finally:
        await asyncio.to_thread(other.start)
