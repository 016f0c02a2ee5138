"""The bot's time doesn't follow a machine's clock that jumps, and no work waits for one that went back."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from bot import app, steady_time
from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.outline import Ending
from bot.settings import Settings
from tests.support.game import cups
from tests.support.waiting import until


@pytest.fixture
def machine(monkeypatch):
    """The clock of the bot's machine, which is `error` ahead of Telegram's."""
    machine = SimpleNamespace(error=0, monotonic=time.monotonic)
    machine.time = lambda: time.time() + machine.error
    monkeypatch.setattr(steady_time, "time", machine)
    monkeypatch.setattr(steady_time, "LOOK_SECONDS", 0.001)
    return machine


@pytest.mark.parametrize("at_start", [False, True], ids=["while it runs", "as it starts"])
async def test_a_clock_that_is_a_day_ahead_for_a_while_ends_no_daily_deal(stage, machine, at_start):
    await stage.press(stage.anya, "Играть", await stage.say(stage.anya, "/daily"))
    today = (await stage.record()).origin.contest.number
    await stage.stop()
    machine.error = 2 * DAY * at_start

    async with app.running(Settings.isolated(**stage.settings)) as stage.app:
        machine.error = 2 * DAY
        await stage.say(stage.anya, "/hand")
        await stage.say(stage.boris, "/daily")
        machine.error = 0

        assert (await stage.record()).is_playing
        assert (await stage.app.services.daily.day(today)).key is None


@pytest.mark.parametrize(
    ("told", "error"), [(time.time, 0), (lambda: None, HOUR)], ids=["Telegram", "no one"]
)
async def test_after_a_jump_that_lasts_the_time_is_telegrams_or_else_the_machines(
    machine, monkeypatch, told, error
):
    monkeypatch.setattr(steady_time, "SETTLE_SECONDS", 0.001)
    wall, was_set = steady_time.SteadyTime(lambda: asyncio.sleep(0, told())), []
    await wall.set()
    machine.error = HOUR
    assert wall() == pytest.approx(time.time(), abs=5)

    keeping = asyncio.create_task(wall.keep(lambda: was_set.append(True)))
    await until(lambda: was_set)
    keeping.cancel()

    assert wall() == pytest.approx(time.time() + error, abs=5)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_time_that_goes_back_an_hour_stalls_no_tournament(stage, restarts):
    await cups.begin(stage, 3)
    match_id = (await stage.record(stage.boris)).id

    await stage.beat()  # a new process goes on from the last beat
    stage.skipped -= HOUR
    if restarts:
        await stage.stop()
        await stage.start()
    await stage.advance(0)
    await stage.advance(2 * MINUTE - 15)
    assert (await stage.app.services.match_records.get(match_id)).is_playing
    await stage.advance(30)

    assert (await stage.app.services.match_records.get(match_id)).ending is Ending.TIMED_OUT
