"""The speed benchmark still runs, and measures what it says. Nothing here depends on how fast it goes."""

import pstats
import re
import sys
import time

import pytest

from benchmarks.speed import archive, report
from benchmarks.speed.__main__ import measure, measure_pace
from benchmarks.speed.bench import Plan
from benchmarks.speed.pace import PacePlan
from benchmarks.speed.seats import Friends, Kind
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.ratings.rules import AGAINST_PEOPLE
from bot.features.ratings.store import Standings
from bot.local_telegram import Pace
from bot.storage import keys
from bot.storage.store import Store
from tests.support.waiting import due_tasks

TINY = Plan(
    matches=4, rate=200, stored=(10, 20), windows=1, window_presses=16, head_start=2, idle_seconds=0.1,
    memory_presses=10,
)  # fmt: skip


@pytest.mark.timeout(400)
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
async def test_a_tiny_run_fills_every_row_and_a_profile(tmp_path):
    profile = tmp_path / "bot.prof"
    rows = [row async for row in measure(TINY, ["play", "growth", "idle", "memory"], tmp_path, profile)]

    measured = {row.figure: row.measured for row in rows}
    assert sum(row.met is not None for row in rows) == 11
    assert float(measured["Bot API calls per turn"]) >= 5
    assert 500 < int(measured["Redis memory per running match"].removesuffix(" B")) <= 4000
    assert "play_move" in pstats.Stats(str(profile)).get_stats_profile().func_profiles


async def test_a_tiny_run_at_telegrams_pace(tmp_path):
    plan = PacePlan(matches=1, seconds=1, double_taps=1, commands=5, pace=Pace(latency=(0, 0.02)))

    measured = {row.figure: row.measured for row in await measure_pace(plan, tmp_path)}

    assert re.fullmatch(r"0\.00 \(0 for [1-9]\)", measured["Edits that change nothing, per repeated tap"])
    assert measured["Replies to 5 commands that waited through downtime"].startswith("5;")
    assert measured["429s in quick play"] == measured["429s meanwhile"] == "0"


async def test_the_scripted_friends_play_on_through_a_rematch(stage):
    stage.rig("As 2s 3s 4h 5h 6h 7d 8d 9d Td", "Kc Qc Kd Qh Ts Js Jh Tc 9h 8c", "Jd")
    friends, kinds = Friends(stage.telegram), []
    await friends.begin()
    while Kind.REMATCH not in kinds:
        kinds.append(friends.intent.kind)
        await friends.press()

    assert kinds == [Kind.PICK_UP, Kind.ROUND_END, Kind.REMATCH]
    assert friends.intent.kind is Kind.PICK_UP


async def test_the_bot_can_read_the_matches_that_are_loaded_in_bulk(redis):
    await archive.fill(redis, 30)
    store, (club, friend, _) = Store(redis, time.time), archive.people_of(2)

    finished = await store.of(Records).readable(await store.of(Lists).history(keys.club(club), 100))
    [running] = await store.of(Records).readable(await store.of(Lists).live(keys.user(friend)))
    [own] = await store.of(Standings).read(keys.user(friend), [AGAINST_PEOPLE])
    assert [record.is_finished for record in finished] == [True] * 9
    assert running.is_playing
    assert own.wins == sum(record.winner == 0 for record in finished)
    assert [row.matches for row in await store.of(Standings).top(club, 10)] == [9, 9]
    assert await store.of(Lists).count_running() == 3
    assert await due_tasks(store.queue, store.clock.wall()) == []


def test_memory_that_keeps_growing_is_a_miss():
    def verdicts(*readings):
        return [row.met for row in report.memory_rows(100_000, readings, max(readings))]

    assert verdicts(90, *[100] * 9) == [True, True]
    assert verdicts(*range(100, 110)) == [True, False]
    assert verdicts(*[260] * 10) == [False, True]
