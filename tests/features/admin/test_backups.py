"""The operators hear, once, of a backup that has failed or is overdue."""

import pytest

from bot import app
from bot.cli import backup
from bot.durations import DAY, HOUR
from bot.errors import StartupError
from bot.features.admin.chat.backup_alarm import CATCH_UP_SECONDS
from bot.settings import Settings
from bot.storage import keys
from tests.support.backups import back_up, file_of, go_back, settings_of
from tests.support.operating import olga  # noqa: F401

FAILED, OVERDUE, GOOD = "не удалась", "Больше суток нет", "Последняя резервная копия"


@pytest.fixture
async def alarms(stage, olga):  # noqa: F811
    assert "записей нет" in (await stage.say(olga, "/admin")).text
    return lambda: [one.text for one in olga.chat.bot_messages if "повторять не буду" in one.text]


async def fail(stage, **how):
    with pytest.raises(StartupError, match="no backup was made"):
        await backup.back_up(settings_of(stage), stage.settings["data_dir"] / "<gone>" / "backup.gz", **how)


@pytest.mark.logs_errors  # of two pollers
async def test_a_failure_is_told_once_with_its_cause_by_any_replica(stage, olga, alarms):  # noqa: F811
    await stage.stop()
    stage.settings["admin_ids"] = [stage.vera.id, olga.id]  # Вера has never written to the bot
    await fail(stage)
    stage.telegram.faults.flood(olga.chat, 1)
    async with app.running(Settings.isolated(**stage.settings), stage.wall):
        await stage.start()
        await olga.chat.wait_for(FAILED)
    await fail(stage)
    await stage.stop()
    await stage.start()
    await stage.advance(3 * DAY)
    [alarm] = alarms()
    assert "<gone>/backup.gz, so no backup was made: No such file" in alarm
    assert FAILED in (await stage.say(olga, "/admin")).text

    await back_up(stage)
    overview = (await stage.say(olga, "/admin")).text
    assert (GOOD in overview, FAILED in overview) == (True, False)
    await fail(stage)
    await stage.settle()
    assert [GOOD in one for one in alarms()] == [False, True]


async def test_only_a_scheduled_backup_can_be_overdue_and_a_later_cause_is_told(stage, alarms):
    await stage.advance(3 * DAY)
    await backup.back_up(settings_of(stage), file_of(stage), is_by_hand=True)
    await fail(stage, is_by_hand=True)
    await stage.advance(3 * DAY)
    for _ in range(2):
        await back_up(stage)
        await stage.advance(DAY + HOUR)
    assert not alarms()

    await stage.advance(2 * HOUR)
    await stage.advance(3 * DAY)
    assert [OVERDUE in one and GOOD in one for one in alarms()] == [True]
    await fail(stage)
    await stage.settle()
    assert [FAILED in one for one in alarms()] == [False, True]


async def test_a_machine_that_was_off_has_time_to_make_its_backup(stage, alarms):
    await back_up(stage)
    await stage.settle()
    await stage.stop()
    await stage.advance(3 * DAY)
    await stage.start()
    await stage.settle()
    assert not alarms()
    await stage.advance(CATCH_UP_SECONDS)
    assert len(alarms()) == 1


async def test_a_restore_brings_no_old_news_and_the_watch_goes_on(stage, olga, alarms, redis):  # noqa: F811
    await back_up(stage)
    await stage.settle()
    await stage.stop()
    await fail(stage)
    await back_up(stage)  # it holds the failure, which no one has been told of
    await redis.flushall()

    await go_back(stage, 30 * DAY)
    await stage.advance(DAY)
    assert not alarms()
    assert GOOD in (await stage.say(olga, "/admin")).text
    await stage.advance(3 * HOUR)
    assert [OVERDUE in one for one in alarms()] == [True]


async def test_a_damaged_record_is_made_anew(stage, olga, redis):  # noqa: F811
    await redis.set(keys.key("backups:latest"), "damaged")
    await back_up(stage)
    assert GOOD in (await stage.say(olga, "/admin")).text
