"""`backup` and `restore` on bare keys: what they copy, and what they refuse."""

import asyncio
import gzip
import io
import random
import stat
import tarfile

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.cli import backup, backup_file
from bot.errors import StartupError
from bot.features.restore.service import restores
from bot.features.restore.store import keyspace, lock
from bot.settings import Settings
from bot.storage.redis.pieces import Piece
from bot.storage.redis.snapshot import snapshot
from tests.support.backups import everything

pytestmark = pytest.mark.usefixtures("short_probe")

BYTES = bytes(range(256))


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

    def change(piece):
        if piece.type == "list" and piece.is_first:
            raw.set("gin:list", "now a string")
            raw.rename("gin:{0}:score", "gin:{0}:moved")

    meddle(monkeypatch, change)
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


@pytest.fixture
def untracked(raw, redis_url, monkeypatch):
    """Settings for a user who, as on Redis Cloud, can neither track changes nor pause writes."""
    monkeypatch.setattr("bot.storage.redis.snapshot._LULL_SECONDS", 0)
    rules = "on", ">hush", "~*", "&*", "+@all", "-client|tracking", "-client|pause"
    raw.execute_command("ACL", "SETUSER", "hosted", *rules)
    yield Settings.isolated(redis_url=redis_url.replace("//", "//hosted:hush@"))
    raw.acl_deluser("hosted")


def meddle(monkeypatch, change):
    """Call `change` with each piece that a backup has copied."""

    async def meddled(*args):
        async for piece in snapshot(*args):
            yield piece
            change(piece)

    monkeypatch.setattr(backup, "snapshot", meddled)


async def test_with_no_tracking_it_reads_until_nothing_has_changed(raw, untracked, tmp_path, monkeypatch):
    raw.rpush("gin:list", *range(1200))
    raw.hset("gin:hash", mapping=dict.fromkeys(range(1200), 1))
    changes = [lambda: raw.rename("gin:{0}:score", "gin:{0}:moved"), lambda: raw.lset("gin:list", 0, "late")]

    def change(piece):
        if piece.key == b"gin:list" and piece.is_first and changes:
            raw.lset("gin:list", 1, len(changes))
            changes.pop()()

    meddle(monkeypatch, change)
    await backup.back_up(untracked, path := tmp_path / "backup.gz")
    before = everything(raw)
    await backup.restore(untracked, path, force=True)
    assert (changes, everything(raw)) == ([], before)


async def test_with_no_tracking_heartbeats_and_expiry_are_no_change(raw, untracked, tmp_path, monkeypatch):
    def change(piece):
        if piece.key in keyspace.HEARTBEATS:
            raw.incr(piece.key)
        elif piece.key == b"gin:seen":
            raw.delete(piece.key)

    raw.mset(dict.fromkeys(keyspace.HEARTBEATS, 0))
    raw.set("gin:seen", 1, ex=1000)
    meddle(monkeypatch, change)
    monkeypatch.setattr("bot.storage.redis.snapshot._READINGS", 2)
    with pytest.raises(StartupError, match="keeps changing"):  # it was deleted before its time
        await backup.back_up(untracked, tmp_path / "backup.gz")

    raw.set("gin:seen", 1, ex=1000)
    monkeypatch.setattr("bot.storage.redis.snapshot.time", lambda: raw.time()[0] + 2000)
    await backup.back_up(untracked, tmp_path / "backup.gz")


async def test_with_no_tracking_play_gives_no_torn_copy(file, raw, untracked, monkeypatch):
    older = file.read_bytes()
    meddle(monkeypatch, lambda _: raw.incr("gin:{0}:score"))
    with pytest.raises(StartupError, match="no backup was made: stop the bot"):
        await backup.back_up(untracked, file)
    assert file.read_bytes() == older


@pytest.mark.parametrize("force", [True, False])
async def test_of_two_restores_at_once_the_second_names_the_first(file, raw, settings, monkeypatch, force):
    raw.flushall()
    one_has_ended, finish = asyncio.Event(), restores.finish

    async def slowly(*args):
        await one_has_ended.wait()
        return await finish(*args)

    monkeypatch.setattr(restores, "finish", slowly)
    both = [asyncio.create_task(backup.restore(settings, file, force=force)) for _ in range(2)]
    [refused], [running] = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
    one_has_ended.set()
    await running
    assert "Another restore is running" in str(refused.exception())
    assert everything(raw) == {b"gin:{0}:score": (b"46", -1)}


async def test_a_restore_waits_out_a_killed_one_and_stops_if_it_loses_its_turn(
    file, raw, settings, monkeypatch
):
    raw.set(lock.LOCK, "killed", px=200)
    await backup.restore(settings, file, force=True)

    async def overtaken(*_):
        raw.set(lock.LOCK, "another")
        await asyncio.Event().wait()

    monkeypatch.setattr(lock, "LAPSE_SECONDS", 0.5)
    monkeypatch.setattr(restores, "finish", overtaken)
    with pytest.raises(StartupError, match="run again"):
        await backup.restore(settings, file, force=True)
