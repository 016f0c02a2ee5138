"""The evening reminder: at most one silent message a day, and only while it is wanted."""

import json

import pytest

from bot.durations import DAY, MINUTE
from bot.features.daily.chat import reminding
from bot.features.daily.rules.daily import QUIET_DAYS
from bot.features.daily.rules.reminder import Reminder
from bot.features.daily.store import REMINDERS, DailyStore
from bot.features.people.store.people import Bans
from bot.local_telegram import Fault
from bot.storage.queue import JobKind, Task
from bot.telegram.api import Flooded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender
from tests.support.game import players, quick
from tests.support.game.daily import PLAY, give_up, quick_days, skip_to
from tests.support.game.quick import wind_up
from tests.support.snapshot import dump


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def turn_on(stage, user):
    await stage.press(user, "Напоминать", await stage.say(user, "/daily"))


async def is_on(stage, user):
    return await stage.app.store.of(DailyStore).reminders.is_taken(str(user.id))


def reminders(user):
    return [one for one in user.chat.bot_messages if "ещё не играли" in one.text]


async def run_again(stage, user):
    await stage.app.store.queue.mark(Task(REMINDERS.subject(str(user.id)), JobKind.PUBLIC))
    await stage.settle()


async def test_it_comes_once_in_the_evening_to_those_who_asked_and_have_not_played(stage):
    anya, boris, vera = stage.anya, stage.boris, stage.vera
    await stage.say(vera, "/daily")
    for user in anya, boris:
        await turn_on(stage, user)
    await stage.press(boris, PLAY)
    await skip_to(stage, 17, 59)
    assert not reminders(anya)
    await skip_to(stage, 19)
    await run_again(stage, anya)

    [reminder] = reminders(anya)
    assert reminder.silent
    assert reminders(boris) == reminders(vera) == []
    await stage.press(anya, "Не напоминать", reminder)
    assert not await is_on(stage, anya)
    await stage.press(anya, "Напоминать", reminder)
    assert anya.chat.last is reminder

    await skip_to(stage, 19)
    await stage.press(anya, PLAY, *reminders(anya))
    assert players.tables(anya)


async def test_it_stops_a_week_after_the_last_attempt(stage):
    anya = stage.anya
    await turn_on(stage, anya)
    await skip_to(stage, 19)
    await skip_to(stage, 19)
    await stage.press(anya, PLAY)
    await give_up(stage, anya)
    for _ in range(QUIET_DAYS + 1):
        await skip_to(stage, 19)

    assert ["последний раз" in one.text for one in reminders(anya)] == [False] * (QUIET_DAYS + 1) + [True]
    assert not await is_on(stage, anya)


async def test_a_doubtful_one_is_not_repeated_and_an_outage_brings_none_at_night(stage):
    anya = stage.anya
    await turn_on(stage, anya)
    fault = stage.telegram.faults.add(Fault.DROP_AFTER, method="sendMessage", share=1)
    await skip_to(stage, 19)
    fault.off()
    await stage.advance(MINUTE)
    await run_again(stage, anya)
    assert len(reminders(anya)) == 1

    for hour, count in (21, 1), (20, 2):
        await stage.stop()
        await stage.advance(DAY)
        await skip_to(stage, hour, 30)
        await stage.start()
        await stage.settle()
        assert len(reminders(anya)) == count


async def test_a_crowd_and_a_flood_wait_only_put_it_off(stage, monkeypatch):
    monkeypatch.setattr(reminding, "AT_ONCE", 1)
    await stage.stop()
    await stage.start()
    users, send, priorities = (stage.anya, stage.boris, stage.vera), Sender.send, []
    for user in users:
        await turn_on(stage, user)

    async def flooded_once(*args, priority, **how):
        priorities.append(priority)
        if len(priorities) == 1:
            raise Flooded("too many requests", MINUTE)
        return await send(*args, priority=priority, **how)

    monkeypatch.setattr(Sender, "send", flooded_once)
    await skip_to(stage, 19)
    for _ in users:
        await stage.advance(6 * MINUTE)

    assert [len(reminders(user)) for user in users] == [1, 1, 1]
    assert priorities == [Priority.BULK] * 4


async def test_it_does_not_move_the_cards_under_a_finger(stage):
    anya = stage.anya
    await turn_on(stage, anya)
    stage.rig(**quick.GIN_IN_ONE)
    await stage.press(anya, "Новичок", await stage.say(anya, "/play"))
    due = Reminder(str(anya.id)).time_on(DAY)
    await skip_to(stage, *divmod(int(due) // MINUTE - 1, 60))
    await stage.press(anya, "Взять", stage.table(anya))
    await stage.advance(due % MINUTE + MINUTE + 1)
    assert not reminders(anya)

    await stage.advance(6 * MINUTE)
    assert len(reminders(anya)) == 1


async def test_it_ends_with_a_block_a_ban_and_forget(stage):
    anya, boris, zoya = stage.anya, stage.boris, stage.telegram.user("Зоя")
    gone = stage.telegram.user("Глеб")
    for user in anya, boris, zoya, gone:
        await turn_on(stage, user)
    anya.block()
    gone.delete_account()
    await stage.app.store.of(Bans).add(boris.id, stage.wall())
    await stage.press(zoya, "Да", await stage.say(zoya, "/forget"))
    await wind_up(stage)
    assert not await is_on(stage, anya)
    assert f"reminder:{zoya.id}" not in json.dumps(await dump(stage.app.store.redis))

    await skip_to(stage, 19)
    for user in anya, boris, zoya, gone:
        assert (reminders(user), await is_on(stage, user)) == ([], False)
