"""Play that goes on from a backup, among chats that are ahead of it."""

import asyncio
import json

import pytest

from bot.commands import backup
from bot.commands.restore import restore
from bot.database.snapshot import snapshot
from bot.errors import StartupError
from bot.match.terms import DAY, HOUR, MINUTE
from bot.settings import Settings
from bot.store import keys, restores
from bot.store.standings import AGAINST_PEOPLE, row_of
from tests.e2e.test_format import FIXTURES
from tests.support import cups, players, quick
from tests.support import snapshot as dumps
from tests.support.cups import no_reveals  # noqa: F401
from tests.support.redis_servers import RedisCluster

pytestmark = pytest.mark.usefixtures("no_reveals")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.gz"


def settings_of(stage):
    return Settings.isolated(redis_url=stage.settings["redis_url"], data_dir=stage.settings["data_dir"])


async def load(stage, file):
    await stage.stop()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(restores, "PROBE_SECONDS", 0)
        await restore(settings_of(stage), file, force=True)


async def go_back(stage, file):
    """Restore a month later. Returns Аня's and Борис's new messages."""
    last = {user: user.chat.last.id for user in (stage.anya, stage.boris)}
    await load(stage, file)
    await stage.advance(30 * DAY)
    await stage.start()
    await stage.settle()
    return [[new for new in user.chat.bot_messages if new.id > old] for user, old in last.items()]


async def counted(stage):
    """Аня's matches by her own totals, and by the group's."""
    read = stage.app.store.standings.read
    (own,) = await read(keys.user(stage.anya.id), [AGAINST_PEOPLE])
    (in_club,) = await read(keys.club(stage.group.id), [row_of(stage.anya.id)])
    return own.matches, in_club.matches


async def test_from_the_embedded_server_into_a_cluster_and_back(stage, file, tmp_path):
    await stage.stop()
    stage.settings["redis_url"] = None
    await stage.start()
    await quick.win(stage)
    await stage.begin("раунд")
    await backup.back_up(settings_of(stage), file)
    with pytest.raises(StartupError, match="Another bot is using"):
        await restore(settings_of(stage), file, force=True)
    await quick.go_gin(stage, stage.anya)

    with RedisCluster(tmp_path / "cluster") as cluster:
        stage.settings["redis_url"] = cluster.url
        anyas, boriss = await go_back(stage, file)
        assert (anyas, boriss) == ([stage.table(stage.anya)], [stage.table(stage.boris)])
        assert await counted(stage) == (1, 1)
        await quick.go_gin(stage, stage.anya)
        assert await counted(stage) == (2, 2)
        assert all(node.call("DBSIZE") for node in cluster.nodes)
        await stage.begin("раунд")
        await backup.back_up(settings_of(stage), file)
        await stage.stop()

    stage.settings["redis_url"] = None
    await go_back(stage, file)
    await quick.go_gin(stage, stage.anya)
    assert await counted(stage) == (3, 3)


async def test_the_turn_starts_anew_from_its_table_which_alone_sounds(stage, file):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    await quick.both_pass(stage)
    await stage.advance(DAY - MINUTE)
    await backup.back_up(settings_of(stage), file)
    await quick.draw_and_discard(stage, stage.anya)

    (anyas,), (boriss,) = await go_back(stage, file)

    assert players.moves_on(anyas)
    assert (anyas.silent, boriss.silent) == (False, True)
    await stage.advance(DAY - HOUR)
    assert not stage.boris.chat.find_button("Забрать победу")
    await stage.advance(HOUR + MINUTE)
    assert stage.boris.chat.find_button("Забрать победу")


@pytest.mark.parametrize("last_read", [":match:", ":history"])
async def test_a_match_that_ends_during_the_backup_counts_once(stage, file, monkeypatch, last_read):
    await quick.win(stage)
    await stage.begin("раунд")

    async def with_a_gin(redis, prefix):
        async for piece in snapshot(redis, prefix):
            yield piece
            if last_read.encode() in piece.key and (await stage.record()).is_playing:
                await quick.go_gin(stage, stage.anya)

    monkeypatch.setattr("bot.database.snapshot._BATCH", 1)
    monkeypatch.setattr(backup, "snapshot", with_a_gin)
    await backup.back_up(settings_of(stage), file)

    assert await go_back(stage, file) == [[], []]
    assert await counted(stage) == (2, 2)
    assert await stage.app.store.lists.count_running() == 0


async def test_a_tournament_goes_on(stage, file):
    await cups.begin(stage, 3)
    await cups.play_tour(stage)
    await backup.back_up(settings_of(stage), file)
    await cups.play_tour(stage)

    await go_back(stage, file)

    assert len((await cups.stored(stage)).tours) == 2
    assert (await cups.play_out(stage)).podium
    assert await counted(stage) == (2, 2)


async def test_a_bot_on_the_same_redis_is_found(stage, file):
    await backup.back_up(settings_of(stage), file)
    await stage.begin()
    with pytest.raises(StartupError, match="A bot is running on this Redis"):
        await restore(settings_of(stage), file, force=True)
    await stage.stop()
    await stage.start()
    assert await stage.move()


async def test_a_bot_that_is_too_busy_to_look_for_work_is_found(stage, file, monkeypatch):
    await backup.back_up(settings_of(stage), file)
    monkeypatch.setattr("bot.service.worker._MAX_POLLED", 0)
    restoring = asyncio.create_task(restore(settings_of(stage), file, force=True))
    while not restoring.done():
        stage.app.store.queue.pulse.note_work()
        await asyncio.sleep(0.02)
    with pytest.raises(StartupError, match="A bot is running on this Redis"):
        await restoring


async def test_the_bot_refuses_half_a_restore(stage, redis):
    await stage.stop()
    await restores.begin(redis, force=True, is_shared=False)
    with pytest.raises(StartupError, match="cut short"):
        await stage.start()


async def test_the_first_releases_data_stays_in_its_format(stage, redis, file):
    await stage.stop()
    await redis.flushall()
    await dumps.restore(redis, json.loads(FIXTURES[0].read_text(encoding="utf-8"))["redis"])
    before = await dumps.dump(redis)
    await backup.back_up(settings_of(stage), file)
    await load(stage, file)
    after = await dumps.dump(redis)

    notes = []
    for key, entry in before.items():
        if ":match:" in key:
            assert after[key]["value"].get("record") == entry["value"].get("record")
            notes += (text for field, text in after[key]["value"].items() if field.startswith("note:"))
        elif not key.endswith((":due", ":owed")):
            assert after[key]["value"] == entry["value"]
    assert notes
    assert all(text.startswith('{"format":1,') for text in notes)
