"""The operator's figures: each match counts once, whatever is repeated and whoever stored it."""

import json
import logging
import time
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.cli import stats
from bot.durations import DAY
from bot.features.admin.store.counts import Counts
from bot.features.match.store.records import MATCH
from bot.settings import Settings
from bot.storage.queue import JobKind, Task
from tests.support import TESTS, snapshot
from tests.support.game import quick
from tests.support.game.cups import no_reveals  # noqa: F401

RELEASED = json.loads((TESTS / "fixtures/format-1.json").read_text(encoding="utf-8"))


async def totals(stage):
    figures = await stage.app.services.counting.figures()
    assert figures.is_complete
    return figures.players, figures.groups, figures.running, figures.finished


async def days(stage, count):
    return [day[1:] for day in (await stage.app.services.counting.figures()).days[:count]]


async def test_a_match_is_counted_and_logged_once_and_on_its_local_day(stage, caplog, no_reveals):  # noqa: F811
    caplog.set_level(logging.INFO, "bot.features.admin.service.counting")
    now = datetime.fromtimestamp(stage.wall(), ZoneInfo("Europe/Moscow"))
    await stage.advance(DAY + now.replace(hour=23, minute=50).timestamp() - now.timestamp())
    stage.rig(**quick.GIN_IN_ONE)
    await stage.say(stage.vera, "/play")
    await stage.begin("раунд")
    assert await totals(stage) == (2, 1, 1, 0)
    await stage.advance(20 * 60)
    await quick.go_gin(stage, stage.anya)

    match = await stage.record()
    await stage.app.store.queue.mark(Task(MATCH.subject(match.id), JobKind.LEDGER))
    await stage.app.store.of(Counts).ask_for_census(stage.wall(), again=True)
    await stage.settle()
    assert await totals(stage) == (2, 1, 0, 1)
    assert await days(stage, 3) == [(1, 2), (0, 2), (0, 0)]
    assert [
        one.getMessage() for one in caplog.records if one.name == "bot.features.admin.service.counting"
    ] == [
        f"Match {match.id} begins: in a group",
        f"Match {match.id} ends: won, rounds played: 1",
    ]

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/forget"))
    await quick.wind_up(stage)
    await stage.app.services.counting.note(match)  # read before the erasure
    assert await totals(stage) == (1, 1, 0, 1)
    assert await days(stage, 2) == [(1, 1), (0, 1)]


async def test_what_the_release_stored_is_counted_after_the_upgrade(stage, redis):
    await stage.stop()
    await redis.flushall()
    await snapshot.restore(redis, RELEASED["redis"])
    stored = [
        json.loads(one["value"]["record"]) for key, one in RELEASED["redis"].items() if ":match:" in key
    ]
    begun = [record for record in stored if not record["offer"]]
    finished = sum(bool(record["ending"]) for record in begun)
    players = {player["id"] for record in begun for player in record["players"]} - {None}
    assert 0 < finished < len(begun) < len(stored)

    settings = Settings.isolated(**stage.settings)
    assert "aren't all counted" in stats.report(await stats.read(settings), "UTC")
    stage.skipped = RELEASED["time"] + DAY - time.time()
    await stage.start()
    await stage.settle()
    assert await totals(stage) == (len(players), 1, len(begun) - finished, finished)
    assert sum(count for count, _ in await days(stage, 14)) == finished
    printed = stats.report(await stats.read(settings), "UTC").split()
    assert printed[:4] == ["Players", str(len(players)), "Groups", "1"]
    assert "counted" not in printed
    await stage.stop()
    assert not (await stats.read(settings, recount=True)).is_complete
