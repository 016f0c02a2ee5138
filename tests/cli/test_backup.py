"""`backup` and `restore` on bare keys: what they copy, and what they refuse."""

import asyncio
import gzip
import io
import os
import pty
import random
import signal
import stat
import subprocess
import sys
import tarfile
from functools import partial

import pytest
from redis import Redis
from redis.exceptions import ConnectionError as RedisIsAway

from bot.cli import backup, backup_file, main
from bot.errors import StartupError
from bot.features.restore.service import restores
from bot.features.restore.store import keyspace
from bot.settings import Settings
from bot.storage.redis.pieces import Piece
from bot.storage.redis.snapshot import snapshot
from tests.support.servers.redis_servers import wait_until

BYTES = bytes(range(256))


@pytest.fixture(autouse=True)
def _short_probe(monkeypatch):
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


def everything(raw):
    read = {
        b"string": raw.get,
        b"hash": raw.hgetall,
        b"set": raw.smembers,
        b"zset": lambda key: raw.zrange(key, 0, -1, withscores=True),
        b"list": lambda key: raw.lrange(key, 0, -1),
        b"stream": raw.xrange,
    }
    return {key: (read[raw.type(key)](key), raw.pexpiretime(key)) for key in raw.scan_iter(count=1000)}


async def test_every_type_comes_back_byte_for_byte_and_other_keys_are_left_alone(raw, settings, tmp_path):
    many = [BYTES[number % 256 :] + b"%d" % number for number in range(1500)]
    raw.set(b"gin:" + BYTES, "Аня".encode() * 30_000 + BYTES, ex=1000)
    raw.set("gin:empty", "")
    raw.set("gin:one piece", bytes(2**16))
    raw.hset("gin:hash", mapping=dict(zip(many, reversed(many), strict=True)))
    raw.sadd("gin:set", *many)
    raw.zadd("gin:zset", {one: number / 7 for number, one in enumerate(many)} | {"last": "-inf", "": 1e300})
    raw.rpush("gin:list", *many, *many)
    raw.expire("gin:list", 2000)
    for one in many[:3]:
        raw.xadd("gin:stream", {one: one})
    raw.set("theirs", "secret")
    await backup.back_up(settings, path := tmp_path / "backup.gz")
    raw.set("theirs", "newer")
    before = everything(raw)
    raw.set(b"gin:later" + BYTES, 1)
    raw.rpush("gin:list", "later")

    await backup.restore(settings, path, force=True)

    assert everything(raw) == before
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    lines = gzip.decompress(path.read_bytes()).splitlines()
    assert not any(b"secret" in line for line in lines)
    for key in b"hash", b"set", b"zset", b"list":
        assert sum(line.startswith(b'["gin:%s"' % key) for line in lines) > 2


async def test_a_key_that_has_expired_since_stays_away(raw, settings, tmp_path):
    with backup_file.writing(path := tmp_path / "backup.gz") as write:
        write(Piece(b"gin:old", "string", [b"1"], expires_at=1000))
    await backup.restore(settings, path, force=True)
    assert everything(raw) == {}


async def test_it_is_of_one_moment_however_busy_redis_is(raw, redis):
    """The writer never rests, so only a hold on the writes lets the copy catch up."""
    names = [f"gin:counter:{number}" for number in range(1000)]
    raw.mset(dict.fromkeys(names, 0))
    pieces = {}

    async def count():
        while True:
            await redis.eval("for _, key in ipairs(KEYS) do redis.call('INCR', key) end", len(names), *names)

    writers = [asyncio.create_task(count()) for _ in range(4)]
    async for piece in snapshot(redis, "gin:counter:"):
        pieces[piece.key] = int(piece.items[0])
    for writer in writers:
        assert writer.cancel()

    assert len(pieces) == len(names)
    assert len(set(pieces.values())) == 1
    assert min(pieces.values()) > 0


async def test_keys_that_come_go_or_change_their_type_meanwhile(raw, settings, tmp_path, monkeypatch):
    raw.rpush("gin:list", *range(2000))

    async def meddled(redis, prefix):
        async for piece in snapshot(redis, prefix):
            yield piece
            if piece.type == "list" and piece.is_first:
                raw.set("gin:list", "now a string")
                raw.rename("gin:{0}:score", "gin:{0}:moved")

    monkeypatch.setattr(backup, "snapshot", meddled)
    await backup.back_up(settings, tmp_path / "backup.gz")
    await backup.restore(settings, tmp_path / "backup.gz", force=True)
    assert everything(raw) == {b"gin:list": (b"now a string", -1), b"gin:{0}:moved": (b"46", -1)}


def tar(mode):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        archive.addfile(tarfile.TarInfo("redis"))
    return packed.getvalue()


def edited(edit):
    return lambda whole: gzip.compress(edit(gzip.decompress(whole)))


WRONG = {
    "is empty": [lambda _: b""],
    "is a Redis snapshot": [lambda _: b"REDIS0012\xfa", lambda _: gzip.compress(b"REDIS0012\xfa")],
    "is a tar archive": [lambda _: tar("w"), lambda _: tar("w:gz")],
    "is not a file that": [lambda _: b"BOT_TOKEN=", lambda _: gzip.compress(b"{}")],
    "has been unpacked": [gzip.decompress],
    "by a newer version": [edited(lambda text: text.replace(b'backup":1', b'backup":2'))],
    "is cut short": [lambda whole: whole[:-1], edited(lambda text: text[: text.index(b'{"end"')])],
    "is damaged": [
        edited(lambda text: text.replace(b'"46"', b'"65"')),
        lambda whole: whole[:-8] + bytes(8),
        lambda whole: whole * 2,
    ],
}


@pytest.mark.parametrize("cause", WRONG)
async def test_a_wrong_file_is_named_and_nothing_is_written(file, raw, settings, cause):
    whole = file.read_bytes()
    raw.set("gin:{0}:score", 100)
    for spoil in WRONG[cause]:
        file.write_bytes(spoil(whole))
        with pytest.raises(StartupError, match=cause):
            await backup.restore(settings, file, force=True)
    assert everything(raw) == {b"gin:{0}:score": (b"100", -1)}


async def test_a_file_cut_anywhere_makes_no_data_folder(file, tmp_path):
    whole, settings = file.read_bytes(), Settings.isolated(data_dir=tmp_path / "new")
    for size in range(2, len(whole)):
        file.write_bytes(whole[:size])
        with pytest.raises(StartupError, match="is cut short"):
            await backup.restore(settings, file)
    assert not (tmp_path / "new").exists()


async def test_existing_data_takes_force(file, raw, settings):
    raw.set("gin:{0}:score", 65)
    with pytest.raises(StartupError, match="--force"):
        await backup.restore(settings, file)
    assert everything(raw) == {b"gin:{0}:score": (b"65", -1)}


async def test_a_restore_that_is_cut_short_is_not_backed_up_and_can_be_repeated(
    file, raw, redis, settings, monkeypatch
):
    async def fail(*_):
        raise RedisIsAway("Connection lost")

    with monkeypatch.context() as patch:
        patch.setattr(restores, "finish", fail)
        with pytest.raises(StartupError, match="run again: Connection lost"):
            await backup.restore(settings, file, force=True)
    with pytest.raises(keyspace.Unfinished):
        await backup.back_up(settings, file)
    await backup.restore(settings, file)
    assert everything(raw) == {b"gin:{0}:score": (b"46", -1)}


async def test_what_backup_refuses(raw, settings, tmp_path):
    (tmp_path / ".env").write_text("BOT_TOKEN=")
    causes = {".env": "is not a backup", "": "is a folder", "missing/backup.gz": "No such file or directory"}
    for name, cause in causes.items():
        with pytest.raises(StartupError, match=cause):
            await backup.back_up(settings, tmp_path / name)
    raw.flushall()
    with pytest.raises(StartupError, match="none of the bot's data"):
        await backup.back_up(settings, tmp_path / "backup.gz")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {".env": "BOT_TOKEN="}


async def test_a_full_disk_leaves_the_older_backup(raw, settings, small_disk, monkeypatch):
    await backup.back_up(settings, path := small_disk / "backup.gz")
    older = path.read_bytes()
    (small_disk / "filler").write_bytes(bytes(4 * 2**20 - 2**16))
    raw.set("gin:big", random.Random(0).randbytes(2**17))
    with pytest.raises(StartupError, match="no backup was made: No space left"):
        await backup.back_up(settings, path)
    assert path.read_bytes() == older
    assert sorted(one.name for one in small_disk.iterdir()) == ["backup.gz", "filler"]


async def test_a_restore_that_fills_the_disk_names_it(small_disk, tmp_path_factory):
    with backup_file.writing(path := tmp_path_factory.mktemp("elsewhere") / "backup.gz") as write:
        for number in range(80):
            write(Piece(b"gin:%d" % number, "string", [b"x" * 2**16]))
    with pytest.raises(StartupError, match=r"run again: the disk that holds .* has 0 MiB free"):
        await backup.restore(Settings.isolated(data_dir=small_disk), path)


def command(redis_url, *words, **how):
    env = os.environ | {"REDIS_URL": redis_url}
    return subprocess.Popen([sys.executable, "-m", "bot", *words], env=env, **how)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_backup_that_is_stopped_leaves_the_older_one(file, raw, redis_url, number):
    older = file.read_bytes()
    raw.setrange("gin:big", 2**26, "long enough to be stopped in")
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it
    with command(redis_url, "backup", file, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        wait_until(lambda: list(file.parent.glob(".*.part")), "the draft")
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == older


def test_the_commands_need_no_token_and_show_progress_only_on_a_terminal(
    raw, redis_url, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("REDIS_URL", redis_url)
    assert main(["backup", path := str(tmp_path / "backup.gz")]) == 0
    out, err = capsys.readouterr()
    assert (out.startswith("Backed up to"), err) == (True, "")

    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "w") as stderr:
        monkeypatch.setattr(sys, "stderr", stderr)
        assert main(["restore", "--force", path]) == 0
        assert b"Checking: 100%" in shown.read(1000)
    assert "Restored the backup of" in capsys.readouterr().out
