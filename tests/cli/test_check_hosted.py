"""What `check` says of a hosted Redis: a real one, with the commands taken away that such hosts take."""

import pytest

from bot.cli.check import storage
from bot.cli.check.findings import State
from bot.settings import Settings
from tests.support.servers.redis_servers import RedisServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("hosted"), appendonly="no") as server:
        yield server


async def findings(server, *denied):
    server.call("ACL", "SETUSER", "bot", "on", ">hush", "~*", "&*", "+@all", *denied)
    found = await storage.examine(Settings.isolated(redis_url=server.url.replace("//", "//bot:hush@")))
    return {one.part: one for one in found}


async def test_which_kind_of_backup_is_possible(server):
    assert (await findings(server))["Backups"].state is State.OK
    for denied in "-client|tracking", "-client", "-subscribe":
        finding = (await findings(server, denied))["Backups"]
        assert (finding.state, "while the bot is stopped" in finding.text) == (State.WARNING, True)


async def test_with_no_file_and_no_config_it_says_what_can_be_lost(server):
    assert (await findings(server))["Redis, durability"].state is State.FAILED
    finding = (await findings(server, "-config"))["Redis, durability"]
    assert finding.state is State.WARNING
    assert "the loss of this node loses all since the last backup" in finding.text
    assert "appendonly" not in finding.text


async def test_elasticache_is_given_only_advice_that_it_can_take(server, monkeypatch):
    real = storage.server_info
    theirs = {"os": "Amazon ElastiCache", "connected_slaves": 1, "maxmemory_policy": "volatile-lru"}

    async def info(*args):
        return await real(*args) | theirs

    monkeypatch.setattr(storage, "server_info", info)
    found = await findings(server, "-config")
    durability = found["Redis, durability"].text
    assert "a failover can lose the last moves" in durability
    assert ("Multi-AZ" in durability, "Turn one on" in durability) == (True, False)
    assert "parameter group" in found["Redis, eviction"].text
