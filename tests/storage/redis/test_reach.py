import os
import shutil
import signal
from contextlib import suppress

import pytest

from bot.errors import StartupError
from bot.storage.redis import embedded
from bot.storage.redis.connection import UNAVAILABLE, NoData, open_redis, reach_redis
from tests.support.servers.embedded import bot_process, is_alive, store, stored
from tests.support.servers.redis_servers import server_program


@pytest.fixture(autouse=True)
def _the_chosen_program(monkeypatch):
    monkeypatch.setattr(embedded, "find_server", server_program)


async def reached(data_dir):
    async with reach_redis(None, data_dir) as redis:
        return await redis.get("score"), (await redis.info())["process_id"]


async def test_it_makes_no_folder(tmp_path):
    with pytest.raises(NoData, match="check DATA_DIR"):
        await reached(tmp_path / "typo")
    assert not any(tmp_path.iterdir())


async def test_a_stopped_bot_gets_a_server_for_the_while(tmp_path):
    await store(tmp_path, 46)
    score, server = await reached(tmp_path)
    assert score == "46"
    assert not is_alive(server)


async def test_the_server_of_a_running_or_killed_bot_is_used_and_left_alone(tmp_path):
    with bot_process(tmp_path) as (_, server):
        assert await reached(tmp_path) == ("46", server)
    assert await reached(tmp_path) == ("46", server)
    assert await stored(tmp_path) == "46"


async def test_a_copy_of_a_running_bots_folder_is_apart_from_it(tmp_path):
    async with open_redis(None, tmp_path / "bot") as redis:
        await redis.set("score", 46)
        shutil.copytree(tmp_path / "bot", tmp_path / "copy", symlinks=True)
        await redis.set("score", 65)
        assert (await reached(tmp_path / "copy"))[0] == "46"
        assert await reached(tmp_path / "bot") == ("65", (await redis.info())["process_id"])


async def test_a_server_that_hangs_is_named_and_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "_SILENCE", 0.1)
    with bot_process(tmp_path) as (_, server):
        os.kill(server, signal.SIGSTOP)
        try:
            with pytest.raises(StartupError, match="runs, and doesn't answer"):
                await reached(tmp_path)
        finally:
            os.kill(server, signal.SIGCONT)
    assert await stored(tmp_path) == "46"


async def test_a_bot_whose_server_has_died_of_a_full_disk(small_disk, monkeypatch):
    monkeypatch.setattr(embedded, "_STEADY", 0)
    async with open_redis(None, small_disk) as redis:
        with suppress(OSError):
            (small_disk / "filler").write_bytes(bytes(4 * 2**20))
        with pytest.raises(UNAVAILABLE):
            await redis.set("score", "6" * 10_000)
        with pytest.raises(StartupError, match="No space left on device: free some"):
            await reached(small_disk)


async def test_a_bot_whose_server_is_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "_STEADY", 0)
    async with open_redis(None, tmp_path):
        (tmp_path / "redis.sock").unlink()
        with pytest.raises(StartupError, match="its Redis doesn't answer"):
            await reached(tmp_path)
