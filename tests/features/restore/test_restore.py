"""Play that goes on from a backup, among chats that are ahead of it."""

import asyncio
import json
import re
import time

import pytest

from bot.cli import backup
from bot.cli.backup import restore
from bot.durations import DAY, HOUR, MINUTE
from bot.errors import StartupError
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.ratings.rules import AGAINST_PEOPLE, row_of
from bot.features.ratings.store import Standings
from bot.features.restore.store import keyspace
from bot.storage import keys
from bot.storage.redis.snapshot import snapshot
from bot.storage.store import Store
from tests.support import TESTS
from tests.support import snapshot as dumps
from tests.support.backups import back_up, file_of, go_back, load, notes, settings_of
from tests.support.game import cups, players, quick
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.servers.redis_servers import RedisCluster

pytestmark = pytest.mark.usefixtures("no_reveals")

FIXTURES = sorted((TESTS / "fixtures").glob("format-*.json"))
MONTH = 30 * DAY


async def counted(stage):
    """Аня's matches by her own totals, and by the group's."""
    read = stage.app.store.of(Standings).read
    (own,) = await read(keys.user(stage.anya.id), [AGAINST_PEOPLE])
    (in_club,) = await read(keys.club(stage.group.id), [row_of(stage.anya.id)])
    return own.matches, in_club.matches


async def solve(stage, user):
    await stage.press(user, "Взять", await stage.say(user, "/puzzle брать"))


async def test_from_the_embedded_server_into_a_cluster_and_back(stage, tmp_path):
    await stage.stop()
    stage.settings["redis_url"] = None
    await stage.start()
    await quick.win(stage)
    await stage.begin("раунд")
    await solve(stage, stage.vera)
    await back_up(stage)
    with pytest.raises(StartupError, match="Another bot is using"):
        await restore(settings_of(stage), file_of(stage), force=True)
    await quick.go_gin(stage, stage.anya)

    with RedisCluster(tmp_path / "cluster") as cluster:
        stage.settings["redis_url"] = cluster.url
        anyas, boriss = await go_back(stage, MONTH, is_move=True)
        assert (anyas, boriss) == ([stage.table(stage.anya)], [stage.table(stage.boris)])
        assert await counted(stage) == (1, 1)
        await quick.go_gin(stage, stage.anya)
        assert await counted(stage) == (2, 2)
        assert all(node.call("DBSIZE") for node in cluster.nodes)
        await stage.begin("раунд")
        await solve(stage, stage.vera)
        await back_up(stage)
        await stage.stop()

    stage.settings["redis_url"] = None
    await go_back(stage, MONTH, is_move=True)
    await quick.go_gin(stage, stage.anya)
    assert await counted(stage) == (3, 3)
    assert re.search("Брать или .* из 2", (await stage.say(stage.vera, "/stats")).text)


async def test_the_turn_starts_anew_from_its_table_which_alone_sounds(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    await quick.both_pass(stage)
    await stage.advance(DAY - MINUTE)
    await back_up(stage)
    await quick.draw_and_discard(stage, stage.anya)

    (_, anyas), (_, boriss) = await go_back(stage, MONTH)

    assert players.moves_on(anyas)
    assert (anyas.silent, boriss.silent) == (False, True)
    await stage.advance(DAY - HOUR)
    assert not stage.boris.chat.find_button("Забрать победу")
    await stage.advance(HOUR + MINUTE)
    assert stage.boris.chat.find_button("Забрать победу")


@pytest.mark.parametrize("last_read", [":match:", ":history"])
async def test_a_match_that_ends_during_the_backup_counts_once(stage, monkeypatch, last_read):
    await quick.win(stage)
    await stage.begin("раунд")

    async def with_a_gin(*args):
        async for piece in snapshot(*args):
            yield piece
            if last_read.encode() in piece.key and (await stage.record()).is_playing:
                await quick.go_gin(stage, stage.anya)

    monkeypatch.setattr("bot.storage.redis.snapshot._BATCH", 1)
    monkeypatch.setattr(backup, "snapshot", with_a_gin)
    await back_up(stage)

    assert await go_back(stage, MONTH) == [[], []]
    assert await counted(stage) == (2, 2)
    assert await stage.app.store.of(Lists).count_running() == 0


async def test_a_tournament_goes_on(stage):
    await cups.begin(stage, 3)
    await cups.play_tour(stage)
    await back_up(stage)
    await cups.play_tour(stage)

    await go_back(stage, MONTH)

    assert len((await cups.stored(stage)).tours) == 2
    assert (await cups.play_out(stage)).podium
    assert await counted(stage) == (2, 2)


async def test_a_bot_on_the_same_redis_is_found(stage):
    await back_up(stage)
    await stage.begin()
    with pytest.raises(StartupError, match="A bot is running on this Redis"):
        await restore(settings_of(stage), file_of(stage), force=True)
    await stage.stop()
    await stage.start()
    assert await stage.move()


async def test_a_bot_that_is_too_busy_to_look_for_work_is_found(stage, monkeypatch):
    await back_up(stage)
    monkeypatch.setattr("bot.storage.worker._MAX_POLLED", 0)
    restoring = asyncio.create_task(restore(settings_of(stage), file_of(stage), force=True))
    while not restoring.done():
        stage.app.store.queue.pulse.note_work()
        await asyncio.sleep(0.02)
    with pytest.raises(StartupError, match="A bot is running on this Redis"):
        await restoring


async def test_the_bot_refuses_half_a_restore(stage, redis):
    await stage.stop()
    await keyspace.clear(redis, force=True, is_shared=False, keeps_days=False)
    with pytest.raises(StartupError, match="cut short"):
        await stage.start()


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
async def test_an_earlier_versions_backup_opens_and_nothing_is_rated_on_its_cards(stage, redis, path):
    fixture = json.loads(path.read_text(encoding="utf-8"))
    await stage.stop()
    await redis.flushall()
    await dumps.restore(redis, fixture["redis"])
    people = {
        name: dumps.restore_person(stage.telegram, name, one) for name, one in fixture["people"].items()
    }
    ids = [key.rpartition(":")[2] for key in fixture["redis"] if ":match:" in key]
    running = {
        one.id: one for one in await Store(redis, time.time).of(Records).readable(ids) if one.is_playing
    }
    stage.skipped = fixture["time"] + MONTH - time.time()
    await back_up(stage)
    await load(stage)
    await stage.start()
    await stage.settle()

    after = await stage.app.store.of(Records).readable(running)
    assert len(after) == len(running) > 0
    for match in after:
        assert not match.origin.rated
        assert match.is_playing or match.origin.contest
        assert match.number >= running[match.id].number
        assert len(notes(stage.telegram.users[match.players[0].id].chat)) == 1
    for name in people.keys() & {"Иван", "Катя", "Лев"}:
        for match in await stage.app.services.match_records.running(keys.user(people[name].id)):
            assert match.seed not in {one.seed for one in running.values()}


async def test_the_first_releases_data_stays_in_its_format(stage, redis):
    await stage.stop()
    await redis.flushall()
    await dumps.restore(redis, json.loads(FIXTURES[0].read_text(encoding="utf-8"))["redis"])
    before = await dumps.dump(redis)
    await back_up(stage)
    await load(stage)
    after = await dumps.dump(redis)

    states = []
    for key, entry in before.items():
        if ":match:" in key:
            assert after[key]["value"].get("record") == entry["value"].get("record")
            states += (text for field, text in after[key]["value"].items() if field.startswith("note:"))
        elif not key.endswith((":due", ":owed")):
            assert after[key]["value"] == entry["value"]
    assert states
    assert all(text.startswith('{"format":1,') for text in states)
