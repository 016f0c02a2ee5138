import asyncio
import os
import resource
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.storage.redis import embedded
from bot.storage.redis.connection import UNAVAILABLE, open_redis
from tests.support.servers.embedded import bot_process, is_alive, store, stored
from tests.support.servers.redis_servers import RedisServer, server_program, wait_until, when_available
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def _the_chosen_program(monkeypatch):
    monkeypatch.setattr(embedded, "find_server", server_program)


def journal(data_dir):
    (path,) = data_dir.glob("redis/appendonlydir/*.incr.aof")
    return path


async def test_it_is_private_and_durable_and_ends_with_the_bot(tmp_path):
    async with open_redis(None, tmp_path / "new") as redis:
        config = await redis.config_get("*")
        pid = (await redis.info())["process_id"]
        socket = Path(config["unixsocket"])
        assert (tmp_path / "new/redis.sock").readlink() == socket
        for folder in (socket.parent, tmp_path / "new"):
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert (config["port"], config["appendonly"], config["appendfsync"]) == ("0", "yes", "always")
    assert not is_alive(pid)
    assert not socket.parent.exists()


async def test_long_and_odd_paths(tmp_path, monkeypatch):
    folder = tmp_path / ("джин 'рамми\" #%? " * 6)
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    await store(folder, 46)
    assert await stored(folder) == "46"


async def test_a_second_bot_is_refused_and_disturbs_nothing(tmp_path):
    async with open_redis(None, tmp_path) as redis:
        pid = (await redis.info())["process_id"]
        with pytest.raises(StartupError, match="Another bot is using"):
            await stored(tmp_path)
        assert (await redis.info())["process_id"] == pid
        assert (tmp_path / "redis.sock").exists()


async def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StartupError, match="DATA_DIR"):
        await stored(tmp_path / "file")


async def test_a_killed_server_comes_back_with_every_confirmed_write(tmp_path):
    async with open_redis(None, tmp_path) as redis:
        for kills in range(3):
            pid = (await redis.info())["process_id"]
            await asyncio.gather(*(redis.incr("moves") for _ in range(20)))
            os.kill(pid, signal.SIGKILL)
            assert await when_available(lambda: redis.get("moves")) == str(20 * (kills + 1))


async def test_a_restart_that_fails_is_tried_again(tmp_path, caplog):
    async with open_redis(None, tmp_path) as redis:
        await redis.set("score", 46)
        pid = (await redis.info())["process_id"]
        (tmp_path / "redis").rename(tmp_path / "away")
        os.kill(pid, signal.SIGKILL)
        await asyncio.to_thread(wait_until, lambda: "No such file" in caplog.text, "a failed restart")
        (tmp_path / "away").rename(tmp_path / "redis")
        assert await when_available(lambda: redis.get("score")) == "46"


async def test_the_server_of_a_killed_bot_is_replaced(tmp_path):
    with bot_process(tmp_path) as (_, leftover):
        old_socket = (tmp_path / "redis.sock").readlink()
    assert is_alive(leftover)
    assert await stored(tmp_path) == "46"
    assert not is_alive(leftover)
    assert not old_socket.parent.exists()


@pytest.mark.parametrize("loss", [Path.unlink, lambda path: path.write_text("")], ids=["missing", "empty"])
async def test_it_is_replaced_even_with_no_process_id_on_file(tmp_path, loss):
    with bot_process(tmp_path) as (_, leftover):
        loss(tmp_path / "redis.pid")
    assert await stored(tmp_path) == "46"
    assert not is_alive(leftover)


async def test_a_stale_process_id_harms_no_one(tmp_path):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as bystander:  # noqa: ASYNC220
        (tmp_path / "redis.pid").write_text(str(bystander.pid))
        await store(tmp_path, 46)
        assert bystander.poll() is None


async def test_ctrl_c_lets_the_bot_finish_its_work(tmp_path):
    with bot_process(tmp_path) as (bot, server):
        assert os.getpgid(server) != bot.pid
        os.killpg(bot.pid, signal.SIGINT)
        assert int(bot.stdout.readline()) == server
        assert bot.wait() == 0
    assert not is_alive(server)
    assert await stored(tmp_path) == "65"


TORN = b"*3\r\n$3\r\nSET\r\n$5\r\nsco"


@pytest.mark.parametrize(
    "tail",
    [TORN, b"*1\r\n$5\r\nMULTI\r\n" + TORN + b"re\r\n$1\r\n0\r\n", bytes(10_000), TORN + bytes(100)],
    ids=["command", "script", "zeros", "command and zeros"],
)
async def test_a_torn_last_write_is_dropped(tmp_path, tail):
    await store(tmp_path, 46)
    journal(tmp_path).write_bytes(journal(tmp_path).read_bytes() + tail)
    assert await stored(tmp_path) == "46"
    await store(tmp_path, 65)
    assert await stored(tmp_path) == "65"


async def test_damage_in_the_middle_is_reported_and_left_as_it_is(tmp_path):
    await store(tmp_path, 46)
    damaged = journal(tmp_path).read_bytes().replace(b"*3", b"?3") + journal(tmp_path).read_bytes()
    journal(tmp_path).write_bytes(damaged)
    with pytest.raises(StartupError, match="did not start: Bad file format"):
        await stored(tmp_path)
    assert journal(tmp_path).read_bytes() == damaged


async def test_a_snapshot_restores_as_the_docs_say(tmp_path):
    with RedisServer(tmp_path / "elsewhere") as server:
        server.call("SET", "score", 46)
        server.call("SAVE")
    (tmp_path / "redis").mkdir()
    (server.folder / "dump.rdb").rename(tmp_path / "redis/appendonly.aof")
    assert await stored(tmp_path) == "46"


def fill(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(5 * 2**20))
    return disk / "filler"


async def test_a_full_disk_is_named_at_start(small_disk):
    await store(small_disk, 46)
    filler = fill(small_disk)
    with pytest.raises(StartupError, match=r"the disk that holds .* No space left on device: free some"):
        await stored(small_disk)
    filler.unlink()
    assert await stored(small_disk) == "46"


async def test_a_disk_that_fills_is_named_once_and_waited_for(small_disk, caplog, monkeypatch):
    checks, check = [], embedded._check_room
    async with open_redis(None, small_disk) as redis:
        monkeypatch.setattr(embedded, "_check_room", lambda home: checks.append(home) or check(home))
        await redis.set("score", 46)
        filler = fill(small_disk)
        while len(checks) < 3:
            with pytest.raises(UNAVAILABLE):
                await redis.set("score", "6" * 10_000)
            await asyncio.sleep(0.02)
        filler.unlink()
        assert await when_available(lambda: redis.get("score")) == "46"
        await redis.set("score", 65)
    assert caplog.text.count("restarting it") == 1
    assert caplog.text.count("No space left on device: free some space") == 1
    assert await stored(small_disk) == "65"


@pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limit")
async def test_a_server_that_keeps_dying_is_restarted_ever_later(tmp_path, caplog, monkeypatch):
    taken, pauses = [], embedded._pauses
    monkeypatch.setattr(embedded, "_pauses", lambda: (taken.append(pause) or pause for pause in pauses()))
    monkeypatch.setattr(embedded, "_STEADY", 600)
    caplog.set_level("INFO")
    async with open_redis(None, tmp_path) as redis:
        for deaths in range(1, 4):
            pid = (await redis.info())["process_id"]
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, 0))
            with pytest.raises(UNAVAILABLE):
                await redis.set("score", 46)
            await until(lambda deaths=deaths: caplog.text.count("running again") == deaths)
    assert taken == [0, 0.25, 0.5]
    assert caplog.text.count(signal.strsignal(signal.SIGXFSZ)) == 3
