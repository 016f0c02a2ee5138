"""An open page, while Redis is away or refuses the channel."""

import pytest

from bot.features.match.store.changes import CHANNEL
from tests.support.pages import eventually
from tests.support.servers.redis_servers import RedisServer, when_available


@pytest.fixture
def server(tmp_path):
    (tmp_path / "redis").mkdir()
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def redis_url(server):
    return server.url


async def test_a_page_outlasts_a_crash_of_redis_and_then_the_loss_of_the_channel(
    stage, match, visit, server, caplog
):
    anya, page = visit(stage.anya), await visit(stage.boris).open(match)
    server.kill()
    status, answer = await anya.ask("POST", f"matches/{match}/moves", {"number": 0, "move": "pass"})
    assert (status, answer["error"]) == (503, "unavailable")
    assert await (await anya.connect(match)).closed() == 1013
    await stage.app.services.watchers.sweep()

    server.start()
    await when_available(stage.app.store.redis.ping)
    await eventually(lambda: server.call("PUBSUB", "NUMSUB", CHANNEL)[1] == 1)
    await anya.play(match, "pass")
    await page.reaches(1)

    server.call("ACL", "SETUSER", "default", "resetchannels")
    await eventually(lambda: "Redis refuses the channel" in caplog.text)
    await visit(stage.boris).play(match, "pass")
    await page.reaches(2)
