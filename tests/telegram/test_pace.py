"""Play within Telegram's limits. Both sides count by the stage's clock, which these tests hurry along."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot import app
from bot.durations import MINUTE
from bot.local_telegram import Fault, Pace
from bot.settings import Settings
from bot.telegram.outbound import pacer, permits
from bot.telegram.outbound.allowance import Allowance
from bot.telegram.outbound.sender import address
from bot.telegram.screen import Screen
from tests.support.game import deals, players, quick
from tests.support.pages import app_settings
from tests.support.servers.ports import free_port
from tests.support.waiting import until

EDITS = ("editMessageText", "editMessageMedia")


@pytest.fixture(autouse=True)
def _quick_sleeps(monkeypatch):
    monkeypatch.setattr(pacer, "_LONGEST_SLEEP_SECONDS", 0.005)
    monkeypatch.setattr(permits, "_ASK_AGAIN_SECONDS", 0.005)
    monkeypatch.setattr(permits, "_REDIS_SECONDS", 30)  # a busy machine is no outage


async def limit(stage):
    await stage.stop()
    stage.settings["flood_limits"] = "on"
    stage.telegram.clock = stage.wall
    stage.telegram.pace = Pace(latency=(0, 0.005))
    await stage.start()
    await stage.settle()


@asynccontextmanager
async def hurried(stage, step=0.25, held=()):
    """Time passes whenever the bot has fallen silent, as it does when it waits for its allowance.

    It stands still while `held` has anything in it.
    """

    async def hurry():
        while True:
            calls = stage.telegram.counts.total()
            await asyncio.sleep(0.01)
            if calls == stage.telegram.counts.total() and not held:
                stage.skipped += step

    hurrying = asyncio.create_task(hurry())
    try:
        yield
    finally:
        hurrying.cancel()


def edits(stage):
    return sum(stage.telegram.counts[method] for method in EDITS)


def newcomers(stage, count):
    users = [stage.telegram.user(f"Гость{number}") for number in range(count)]
    for user in users:
        stage.group.add(user)
    return users


async def test_quick_play_with_double_taps_meets_no_429_no_error_and_no_second_edit(stage):
    await stage.begin("500")
    await limit(stage)

    async with hurried(stage):
        for _ in range(30):
            user = next(user for user in (stage.anya, stage.boris) if players.next_press(user))
            button = players.next_press(user)
            taps = user.tap(button), user.tap(button)
            assert [(await tap.answer()).text for tap in taps] == ["", ""]
            await stage.settle()

    assert stage.telegram.floods == 0
    assert not [call for call in stage.telegram.refused if call.method in EDITS]


@pytest.mark.parametrize("last", ["Взять", "Нок"])
async def test_a_tap_that_is_repeated_after_the_redraw_costs_nothing(stage, last):
    stage.rig(*deals.KNOCK)
    await stage.begin("раунд")
    if last == "Нок":
        await stage.press(stage.anya, "Взять")
    button = stage.table(stage.anya).button(last)
    await stage.press(stage.anya, button)
    before = edits(stage)

    assert (await stage.press(stage.anya, button)).text == ""
    assert edits(stage) == before


async def test_a_double_tap_in_a_menu_costs_one_edit(stage):
    menu = await stage.say(stage.anya, "/settings")
    button, before = menu.button("Правила"), edits(stage)

    for _ in range(2):
        await stage.press(stage.anya, button)

    assert edits(stage) == before + 1


async def test_a_page_that_failed_is_not_tried_again_over_a_newer_one(stage):
    menu, app = await stage.say(stage.anya, "/settings"), stage.app
    where, sender = address(stage.anya.id, menu.id), app.sender
    fault = stage.telegram.faults.add(Fault.SERVER_ERROR, method="editMessageText", times=3)

    app.replies.put(partial(sender.turn_page, where, Screen("older")))
    await until(lambda: fault.hits == 3 and not sender.pacer._lines)
    await sender.turn_page(where, Screen("newer"))
    await stage.settle()

    assert menu.text == "newer"


async def test_a_press_says_how_long_telegram_makes_the_table_wait(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    flood, table = stage.telegram.faults.flood(stage.anya.chat, 40), stage.table(stage.anya)
    await stage.anya.press("Взять")
    await until(lambda: flood.hits and stage.app.worker.is_idle)
    stage.skipped += 15

    for label in "Взять", "Пас":
        said = (await stage.anya.press(table.button(label))).text
        assert "Telegram просит паузу" in said
        assert 15 < int(said.split("через ")[1].split()[0]) <= 25
    assert flood.hits == 1


async def test_24_results_reach_a_group_that_is_at_its_limit_within_three_minutes(stage):
    people = newcomers(stage, 48)
    stage.rig(*deals.KNOCK)
    for first, second in zip(people[::2], people[1::2], strict=True):
        first.start()
        await stage.begin("раунд", first, second)
        await stage.press(first, "Взять")
    await limit(stage)
    async with hurried(stage):
        for user in people[:20]:
            await quick.command(stage, user, "/top", stage.group)
    began, last = stage.wall(), stage.group.last

    for user in people[::2]:
        await user.press("Нок")
    async with hurried(stage, step=1):
        await stage.group.until(lambda: sum(one.id > last.id for one in stage.group.bot_messages) == 24)
        assert stage.wall() - began < 3 * MINUTE
        await stage.settle()

    assert stage.group.transcript().count("выигрывает матч") == 24
    assert stage.telegram.floods == 0


async def test_a_refused_call_puts_nothing_in_doubt(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    flood = stage.telegram.faults.flood(stage.group, 30)
    await stage.anya.press("Взять")
    await stage.anya.press("Нок")
    await until(lambda: flood.hits and stage.app.worker.is_idle)

    flood.off()
    stage.skipped += 31
    await stage.settle()

    assert stage.group.find("27 − 8 = 19")
    assert not [call for call in stage.telegram.refused if call.method in EDITS]


async def test_a_groups_21st_command_gets_a_late_reply_and_all_keep_their_order(stage):
    people = newcomers(stage, 23)
    await limit(stage)
    began = stage.wall()

    said = [user.say(f"/stats@{stage.telegram.username}", stage.group) for user in people]
    async with hurried(stage, step=1):
        await stage.settle()

    replies = [one for one in stage.group.bot_messages if one.id > said[-1].id]
    assert [user.name in one.text for user, one in zip(people, replies, strict=True)] == [True] * 23
    assert stage.wall() - began > MINUTE
    assert stage.telegram.floods == 0


@pytest.mark.parametrize("flood_limits", ["on", "off"])
async def test_a_reply_waits_out_any_number_of_429s(stage, flood_limits):
    await stage.stop()
    await stage.start(flood_limits=flood_limits)
    stage.telegram.faults.add(Fault.FLOOD, method="sendMessage", times=7, seconds=40)

    async with hurried(stage, step=20):
        assert await stage.anya.ask("/help")


async def test_a_heap_of_commands_is_all_answered_and_a_table_goes_ahead_of_it(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await limit(stage)
    await stage.stop()
    people = [stage.telegram.user(f"Гость{number}") for number in range(300)]
    for user in people:
        user.say("/help")
    asked = stage.anya.say("/help")  # her table may not overtake this, so it has to hurry it

    await stage.start()
    await stage.anya.press("Взять")
    await stage.anya.chat.wait_for_button("Нок")

    assert sum(bool(user.chat.bot_messages) for user in people) < 250
    async with hurried(stage, step=1):
        await stage.settle()
    assert stage.anya.chat.find("Команды", after=asked)
    assert [len(user.chat.bot_messages) for user in people] == [1] * len(people)
    assert stage.telegram.floods == 0


async def test_commands_that_were_typed_over_an_hour_of_downtime_are_not_too_fast(stage):
    await stage.stop()
    for minute in range(40):
        stage.anya.say("/stats")
        stage.telegram.updates.recent[-1]["message"]["date"] -= (42 - minute) * MINUTE

    await stage.start()
    await stage.settle()

    assert stage.anya.chat.transcript().count("Ваши матчи") == 40


async def test_under_overload_a_press_says_so_and_points_to_the_app(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    stage.settings |= app_settings()
    await limit(stage)
    monkeypatch.setattr(pacer.Pacer, "is_overloaded", True)

    said = (await stage.press(stage.anya, "Взять")).text

    assert "много игроков" in said
    assert "«За стол»" in said
    assert stage.table(stage.anya).find_button("Нок")


async def test_redraws_that_wait_are_merged(stage):
    challenge = await quick.command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.anya, "Правила", challenge)
    await limit(stage)
    async with hurried(stage):
        for user in newcomers(stage, 20):
            await quick.command(stage, user, "/top", stage.group)
    before = challenge.edits

    for preset in "Классика", "Турнирные", "Оклахома":
        await stage.anya.press(preset, challenge)
    async with hurried(stage, step=5):
        await stage.settle()

    assert challenge.edits == before + 1
    assert "Оклахома" in challenge.text


@pytest.fixture
def calls_out(monkeypatch):
    """Those between their permit and their reply. A hurried clock would make seconds of that moment."""
    out, take, call = set(), Allowance.take, pacer.Pacer._call

    async def taking(self, calls):
        out.update(calls)
        answers = await take(self, calls)
        out.difference_update(one for one, permit in zip(calls, answers, strict=True) if permit.lacking)
        return answers

    async def calling(self, chat, make, spent):
        try:
            return await call(self, chat, make, spent)
        finally:
            out.discard(spent and spent.call)

    monkeypatch.setattr(Allowance, "take", taking)
    monkeypatch.setattr(pacer.Pacer, "_call", calling)
    return out


async def test_replicas_share_the_allowance(stage, calls_out):
    stage.anya.start()
    await stage.settle()
    await limit(stage)
    await stage.stop()
    ports = free_port(), free_port()
    first, second = (
        Settings.isolated(**stage.settings, webhook_url=f"http://127.0.0.1:{ports[0]}/", http_port=port)
        for port in ports
    )

    async with (
        app.running(first, stage.wall) as one,
        app.running(second, stage.wall) as other,
        hurried(stage, held=calls_out),
    ):
        senders = [one.sender, other.sender] * 13
        await asyncio.gather(*(sender.send(stage.group.id, Screen("!")) for sender in senders))

    assert stage.group.transcript().count("!") >= 26
    assert stage.telegram.floods == 0


async def test_a_photo_that_outlasts_the_usual_timeout_comes_once(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.stop()
    monkeypatch.setattr("bot.telegram.api.TIMEOUT_SECONDS", 1)
    await stage.start()
    stage.telegram.faults.add(Fault.SLOW, method="sendPhoto", chat=stage.group, seconds=1.2)

    await deals.close_round(stage, stage.anya)

    await stage.group.until(lambda: stage.group.last.photo)
    assert stage.group.transcript().count("27 − 8 = 19") == 1
