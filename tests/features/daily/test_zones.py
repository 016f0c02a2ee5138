"""A change of TIMEZONE leaves a day as it was announced."""

import pytest

from bot.durations import HOUR
from tests.support.game import players
from tests.support.game.daily import PLAY, attempt, quick_days, skip_to
from tests.support.game.quick import command


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def move_to(stage, zone):
    await stage.stop()
    await stage.start(timezone=zone)


async def test_a_zone_where_it_is_tomorrow_does_not_cut_the_day_short(stage):
    await skip_to(stage, 20)
    post = await command(stage, stage.anya, "/daily", stage.group)
    seal = players.copied(post, "Честная раздача")
    await move_to(stage, "Asia/Kamchatka")

    assert players.copied(await stage.say(stage.anya, "/daily"), "Честная раздача") == seal
    assert not (await stage.press(stage.anya, PLAY, post)).text
    await stage.play_out(stage.anya)
    await stage.advance(HOUR)
    assert "1. Аня 0" in post.text


async def test_a_zone_where_it_is_yesterday_does_not_hide_the_day(stage):
    await skip_to(stage, 4)
    seal = players.copied(await stage.say(stage.anya, "/daily"), "Честная раздача")
    await move_to(stage, "America/Los_Angeles")

    assert players.copied(await stage.say(stage.anya, "/daily"), "Честная раздача") == seal


async def test_a_leap_over_the_date_line_skips_no_day_of_a_streak(stage):
    await move_to(stage, "Pacific/Pago_Pago")
    await attempt(stage, stage.anya)
    await move_to(stage, "Pacific/Kiritimati")
    await skip_to(stage, 15)

    assert "Серия: 2 дня" in (await attempt(stage, stage.anya)).text
