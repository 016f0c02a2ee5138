"""The speed benchmark still runs, and measures what it says. Nothing here depends on how fast it goes."""

import os
import pstats
import random
import re
import sys
import time

import pytest

from benchmarks.speed import archive, bench, crowd, crowd_report, pace, report
from benchmarks.speed.__main__ import measure
from benchmarks.speed.bench import Plan
from benchmarks.speed.cpu import Meter
from benchmarks.speed.crowd import CrowdPlan
from benchmarks.speed.pace import PacePlan
from benchmarks.speed.quick_players import DailyPlayer, Presses
from benchmarks.speed.seats import Friends, Kind
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.ratings.rules import AGAINST_PEOPLE
from bot.features.ratings.store import Standings
from bot.local_telegram import Pace
from bot.local_telegram.monitor import Call
from bot.local_telegram.wire import too_many_requests
from bot.storage import keys
from bot.storage.store import Store
from tests.support.game.daily import quick_days
from tests.support.servers.process import BotProcess
from tests.support.waiting import due_tasks

TINY = Plan(
    matches=4, rate=200, stored=(10, 20), windows=1, window_presses=16, head_start=2, idle_seconds=0.1,
    memory_presses=10, flood_limits="off",
)  # fmt: skip


needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")


def quickly_started(*args, command, **settings):
    """The floor imports aiogram as anyone would, which takes several times as long as the bot's way."""
    if command[-1].endswith("floor"):
        script = f"import bot.telegram, runpy; runpy.run_module({command[-1]!r}, run_name='__main__')"
        command = [sys.executable, "-c", script]
    return BotProcess(*args, command=command, **settings)


@pytest.mark.timeout(400)
@needs_linux
async def test_a_tiny_run_fills_every_row_and_a_profile(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "BotProcess", quickly_started)
    profile = tmp_path / "bot.prof"
    rows = [row async for row in measure(TINY, ["play", "growth", "idle", "memory"], tmp_path, profile)]

    measured = {row.figure: row.measured for row in rows}
    assert sum(row.met is not None for row in rows) == 12
    assert float(measured["Bot API calls per turn"]) >= 5
    assert 500 < int(measured["Redis memory per running match"].removesuffix(" B")) <= 4000
    assert "play_move" in pstats.Stats(str(profile)).get_stats_profile().func_profiles


async def test_a_tiny_run_at_telegrams_pace(stage):
    limits = Pace(latency=(0, 0.02), per_second=30)
    plan = PacePlan(matches=1, seconds=1, double_taps=1, commands=5, pace=limits)
    await stage.stop()
    stage.settings["flood_limits"] = "on"
    await stage.start()

    rows = report.pace_rows(plan, *await pace.play(plan, stage.telegram, stage.stop, stage.start))

    measured = {row.figure: row.measured for row in rows}
    assert re.fullmatch(r"0\.00 \(0 for [1-9]\)", measured["Edits that change nothing, per repeated tap"])
    assert measured["Replies to 5 commands that waited through downtime"].startswith("5;")
    assert measured["429s in quick play"] == measured["429s meanwhile"] == "0"


@needs_linux
async def test_each_of_the_crowds_loads_plays_and_fills_its_rows(stage):
    plan = CrowdPlan(
        Pace(latency=(0, 0), limits=False), matches=2, opening_seconds=0, live_seconds=0, people=2,
        arrival_seconds=0, rush_seconds=0.2, stranger_seconds=0.1, solo_seconds=0, thinking=(0, 0),
    )  # fmt: skip
    meter = Meter(os.getpid())

    rows = [row for load in crowd.LOADS.values() for row in await load(plan, stage.telegram, meter)]

    live, daily, solo = (
        next(row.measured for row in rows if words in row.figure)
        for words in ("2 live matches", "answer to /daily", "stands still")
    )
    assert live.endswith("of 2")
    assert daily.endswith("of 2")
    assert solo.startswith("median")
    assert {row.measured for row in rows if row.target == "none"} == {"0"}
    assert "% for the bot" in crowd_report.cpu_row(meter).measured


async def test_the_daily_player_stops_at_the_scorecard(stage, monkeypatch):
    await quick_days(stage, monkeypatch)
    monkeypatch.setattr(DailyPlayer, "thinking", (0, 0))
    player = DailyPlayer(stage.anya, random.Random(0), double_taps=0)
    await stage.anya.ask("/daily")
    await player.begin()

    await player.play(Presses(), lambda: False)

    assert (await stage.record()).is_finished


def posts(times, refused, retry_after=1):
    refusal = too_many_requests(retry_after).description
    return [Call("sendMessage", {}, 1, at, error=refusal if at in refused else None) for at in times]


@pytest.mark.parametrize(
    ("refused", "found", "share", "verdicts"),
    [
        ([*range(5, 9), 40], "1.0 s", "0.07%", [True, True]),
        (range(5, 21), "13.0 s", "0.37%", [False, True]),
        (range(5, 60), "54.0 s", "3.26%", [False, False]),
    ],
)
def test_the_rush_is_judged_from_its_first_refusal(refused, found, share, verdicts):
    rush = crowd_report.Rush(commands=[("/daily", 10), ("/help", 11), ("/help", None)])

    rows = list(crowd_report.rush_rows(1, 30, rush, posts([n / 30 for n in range(1800)], refused)))

    assert rows[0].measured.startswith(found)
    assert rows[1].measured.startswith(share)
    assert [row.met for row in rows[:6]] == [*verdicts, None, True, False, False]


@pytest.mark.parametrize(("redraws", "met"), [([0, 19, 66, 72], True), ([0, 19, 68], False), ([0, 19], None)])
def test_a_table_may_stand_still_only_through_the_first_retry_after(redraws, met):
    row, _ = crowd_report.solo_rows(20, redraws, posts([20, 61], refused=[20, 61], retry_after=40))

    assert row.met is met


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
