"""The turn clock, the nudge, and the ends of challenges and matches that no one attends to."""

import asyncio
import time

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.outline import Ending
from bot.local_telegram import Fault
from bot.storage import clock, timekeeping
from bot.telegram.inbound import polling
from tests.support.game import players
from tests.support.game.quick import GIN_IN_ONE, both_pass, command, draw_and_discard, go_gin
from tests.support.waiting import due_tasks, until

CLAIM = "Забрать победу"
POSTING = ("sendMessage", "editMessageText")


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(**GIN_IN_ONE)


async def rung_after(stage, seconds):
    """Let time pass, and return who got a new message, and so heard a sound."""
    chats = {user.name: user.chat for user in (stage.anya, stage.boris)} | {"group": stage.group}
    before = {name: chat.bot_messages for name, chat in chats.items()}
    await stage.advance(seconds)
    return [name for name, chat in chats.items() if chat.bot_messages != before[name]]


async def be_down(stage, seconds):
    await stage.stop()
    await stage.advance(seconds)
    await stage.start()
    await stage.settle()


async def begin_with_clock(stage, label):
    stage.anya.start()
    challenge = await command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.anya, "Правила", challenge)
    await stage.press(stage.anya, label, challenge)
    await stage.press(stage.boris, "Принять", challenge)
    await both_pass(stage)


async def test_a_turn_has_a_nudge_one_reminder_and_a_day(stage):
    await stage.begin()
    await both_pass(stage)
    assert await rung_after(stage, 30) == []
    assert await rung_after(stage, 31) == ["Аня"]
    assert await rung_after(stage, 18 * HOUR - 2 * MINUTE) == []
    assert await rung_after(stage, 2 * MINUTE) == ["Аня"]
    assert "6 часов" in stage.table(stage.anya).text
    assert await rung_after(stage, 6 * HOUR - 2 * MINUTE) == []
    assert not players.moves_on(stage.table(stage.boris))

    assert await rung_after(stage, 2 * MINUTE) == ["Борис"]
    assert "время вышло" in stage.table(stage.anya).text
    assert await rung_after(stage, 10 * DAY) == []
    assert [len(players.tables(user)) for user in (stage.anya, stage.boris)] == [1, 1]

    await stage.press(stage.boris, CLAIM)
    assert "Аня не успевает сделать ход" in stage.group.last.text
    assert "\n1. Борис — " in (await command(stage, stage.vera, "/top", stage.group)).text


@pytest.mark.parametrize(("label", "seconds"), [("2 минуты", 2 * MINUTE), ("1 час", HOUR)])
async def test_a_shorter_clock_runs_out_sooner(stage, label, seconds):
    await begin_with_clock(stage, label)
    await stage.advance(seconds - 25)
    assert "четверть времени" in stage.table(stage.anya).text
    assert not players.moves_on(stage.table(stage.boris))
    await stage.advance(26)
    assert stage.table(stage.boris).find_button(CLAIM)


async def test_with_no_clock_there_is_nothing_to_claim(stage):
    await begin_with_clock(stage, "Без часов")
    await stage.advance(13 * DAY)
    assert not players.moves_on(stage.table(stage.boris))
    await stage.advance(DAY + 1)
    assert "закрыт без результата" in stage.group.last.text


async def test_a_late_move_takes_the_claim_away(stage):
    await stage.begin()
    await both_pass(stage)
    await stage.advance(DAY + 1)
    claim = stage.table(stage.boris).button(CLAIM)
    assert "ещё не вышло" in (await stage.press(stage.anya, claim)).text
    await draw_and_discard(stage, stage.anya)
    assert "ещё не вышло" in (await stage.press(stage.boris, claim)).text

    await draw_and_discard(stage, stage.boris)
    assert "ещё не вышло" in (await stage.press(stage.boris, claim)).text


async def test_picking_up_a_card_buys_no_time(stage):
    await stage.begin()
    await both_pass(stage)
    await stage.advance(DAY - HOUR)
    await stage.press(stage.anya, "Из колоды")
    await stage.advance(HOUR + 1)
    assert stage.table(stage.boris).find_button(CLAIM)


async def test_a_new_round_starts_a_new_clock(stage):
    await stage.begin("500")
    await stage.advance(DAY - HOUR)
    await go_gin(stage, stage.anya)
    await stage.advance(DAY - HOUR)
    assert not any(user.chat.find_button(CLAIM) for user in (stage.anya, stage.boris))


async def test_the_turn_rings_only_for_a_player_who_has_been_away_a_minute(stage):
    await stage.begin()
    table = stage.table(stage.boris)
    await stage.advance(MINUTE + 1)
    await stage.press(stage.anya, "Пас")
    assert table.deleted
    assert await rung_after(stage, 5) == []

    table = stage.table(stage.anya)
    await stage.press(stage.boris, "Пас")
    assert players.tables(stage.anya) == [table]
    assert table.find_button("Из колоды")


async def test_a_turn_that_came_with_a_sound_gets_no_second_nudge(stage):
    await stage.begin()
    await stage.advance(MINUTE + 1)
    await stage.press(stage.anya, "Пас")
    assert await rung_after(stage, HOUR) == []


async def test_a_player_who_never_got_their_cards_loses_nothing(stage):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.boris, "Принять", challenge)
    assert "Аня, откройте бота" in challenge.text
    await stage.advance(DAY + 1)
    assert "отменён без результата" in stage.group.last.text
    assert "ни у кого нет" in (await command(stage, stage.vera, "/top", stage.group)).text
    assert "Побед и поражений в игре с людьми пока нет" in (await stage.say(stage.boris, "/stats")).text


async def test_the_clock_starts_when_the_cards_arrive(stage):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.boris, "Принять", challenge)
    await stage.advance(DAY - HOUR)
    await stage.press(stage.anya, "Мои карты", challenge)
    await stage.advance(DAY - HOUR)
    assert not players.moves_on(stage.table(stage.boris))
    await stage.advance(HOUR + 1)
    assert (await stage.record()).ending is Ending.NO_SHOW


async def test_downtime_does_not_count_on_the_turn_clock(stage):
    await stage.begin()
    await both_pass(stage)
    table = stage.table(stage.anya)
    await be_down(stage, 30 * DAY)
    assert players.tables(stage.anya) == [table]
    await stage.advance(12 * HOUR)
    await be_down(stage, 3 * DAY)
    await stage.advance(12 * HOUR - MINUTE)
    assert not players.moves_on(stage.table(stage.boris))
    await stage.advance(2 * MINUTE)
    assert stage.table(stage.boris).find_button(CLAIM)


async def test_a_break_late_in_a_long_turn_brings_a_call_in_its_last_hour(stage):
    await stage.begin()
    await both_pass(stage)
    await stage.advance(20 * HOUR)
    table = stage.table(stage.anya)

    await be_down(stage, MINUTE)

    assert players.tables(stage.anya) == [table]
    assert await rung_after(stage, 3 * HOUR - MINUTE) == []
    assert await rung_after(stage, 2 * MINUTE) == ["Аня"]
    assert await rung_after(stage, HOUR) == ["Борис"]


async def _open(stage):
    await command(stage, stage.anya, "/play", stage.group)


async def _undealt(stage):
    await _open(stage)
    await stage.press(stage.boris, "Принять", stage.group)


async def _idle(stage):
    await stage.begin()
    await both_pass(stage)
    await stage.advance(5 * DAY)
    await draw_and_discard(stage, stage.anya)


@pytest.mark.parametrize(
    ("prepare", "seconds", "end"),
    [(_open, DAY, "никто не принял"), (_undealt, DAY, "отменён без"), (_idle, 14 * DAY, "закрыт без")],
)
async def test_what_is_left_alone_ends_on_time_and_downtime_does_not_count(stage, prepare, seconds, end):
    await prepare(stage)
    await stage.advance(seconds / 2)
    await be_down(stage, 30 * DAY)
    await stage.advance(seconds / 2 - MINUTE)
    assert not stage.group.find(end)
    await stage.advance(2 * MINUTE)
    assert stage.group.find(end)
    assert not stage.group.find_button("Принять")
    assert "ни у кого нет" in (await command(stage, stage.vera, "/top", stage.group)).text


class Machine:
    """The system's clock, for a process that lives through an outage."""

    def __init__(self):
        self.now = time.time()
        self.monotonic = time.monotonic

    def time(self):
        return self.now


@pytest.fixture
async def machine(stage, monkeypatch):
    await stage.stop()
    monkeypatch.setattr(clock, "time", machine := Machine())
    return machine


async def test_game_time_stands_still_while_no_process_beats(machine, redis):
    first, second = clock.Clock(redis, machine.time), clock.Clock(redis, machine.time)
    await first.beat()
    start = first.now()
    for _ in range(10):
        machine.now += timekeeping.BEAT_SECONDS
        await second.beat()
    await first.beat()
    assert first.now() == pytest.approx(start + 10 * timekeeping.BEAT_SECONDS, abs=0.01)

    stopped = first.now() + clock.SILENCE_SECONDS
    machine.now += HOUR
    assert first.now() == pytest.approx(stopped, abs=0.01)
    await first.beat()
    await second.beat()
    assert [first.now(), second.now()] == pytest.approx([stopped, stopped], abs=0.01)


async def test_a_beat_that_redis_keeps_waiting_does_not_hide_the_outage(machine, redis, monkeypatch):
    game = clock.Clock(redis, machine.time)
    await game.beat()
    before, evalsha = game.now(), redis.evalsha

    async def slow(*args):
        machine.now += HOUR
        return await evalsha(*args)

    with monkeypatch.context() as patch:
        patch.setattr(redis, "evalsha", slow)
        await game.beat()
    await game.beat()
    assert game.now() == pytest.approx(before + clock.SILENCE_SECONDS, abs=0.01)


async def test_time_without_telegram_does_not_count_though_the_bot_runs(stage, machine, monkeypatch):
    monkeypatch.setattr(timekeeping, "BEAT_SECONDS", 0.002)
    await stage.start()
    await begin_with_clock(stage, "2 минуты")
    outage = stage.telegram.faults.add(Fault.BAD_GATEWAY, method="getUpdates", share=1)
    stage.vera.start()  # ends the poll that is already waiting
    await stage.telegram.until(lambda: outage.hits > polling._FAILURES_TO_BE_DOWN)
    for _ in range(20):
        machine.now += 10
        stage.skipped += 10
        await asyncio.sleep(2 * timekeeping.BEAT_SECONDS)  # a beat's chance to come

    outage.off()
    await stage.advance(0)
    assert not players.moves_on(stage.table(stage.boris))
    await stage.advance(2 * MINUTE)
    assert stage.table(stage.boris).find_button(CLAIM)


async def unshown(stage, switch, seconds):
    """Let time pass while a table can't be delivered, and then let it through."""
    await until(lambda: switch.hits and stage.app.worker.is_idle)
    for _ in range(4):
        stage.skipped += seconds / 4
        await stage.beat()
        for task in await due_tasks(stage.app.store.queue, stage.wall()):
            stage.app.worker.wake(task)
        await until(lambda: stage.app.worker.is_idle)
    switch.off()
    stage.skipped += 16  # past the pause before the next try
    await stage.advance(0)


def failing(stage, user):
    return stage.telegram.faults.add(Fault.BAD_GATEWAY, method=POSTING, chat=user.chat, share=1)


@pytest.mark.parametrize("fault", [failing, lambda stage, user: stage.telegram.faults.flood(user.chat, 610)])
async def test_a_turns_time_runs_from_when_it_was_shown(stage, fault):
    await begin_with_clock(stage, "2 минуты")
    await stage.press(stage.anya, "Из колоды")
    switch = fault(stage, stage.boris)
    await stage.anya.press("2♣️")

    await unshown(stage, switch, 10 * MINUTE)

    assert stage.table(stage.boris).find_button("Из колоды")
    await stage.advance(2 * MINUTE - 20)
    assert not stage.anya.chat.find_button(CLAIM)
    await stage.advance(21)
    assert stage.anya.chat.find_button(CLAIM)


async def test_a_wait_for_the_table_in_mid_turn_is_not_counted_and_the_time_before_it_is(stage):
    await begin_with_clock(stage, "2 минуты")
    await stage.advance(50)
    switch = failing(stage, stage.anya)
    await stage.anya.press("Из колоды")

    await unshown(stage, switch, 10 * MINUTE)

    await stage.advance(50)
    assert not stage.boris.chat.find_button(CLAIM)
    await stage.advance(21)
    assert stage.boris.chat.find_button(CLAIM)


async def test_a_player_who_blocks_the_bot_in_mid_match_runs_out_of_time(stage):
    await begin_with_clock(stage, "2 минуты")
    stage.boris.block()
    await draw_and_discard(stage, stage.anya)

    await stage.advance(2 * MINUTE + 1)

    assert stage.anya.chat.find_button(CLAIM)


@pytest.mark.parametrize("error", [-3 * HOUR, 3 * HOUR])
async def test_a_machines_clock_that_is_set_wrong_and_corrected_counts_as_one_break(machine, redis, error):
    game = clock.Clock(redis, machine.time)
    await game.beat()
    seen = [game.now()]
    for jump in error, -error:
        machine.now += jump
        seen.append(game.now())
        for _ in range(10):
            await game.beat()
            machine.now += 3
            seen.append(game.now())
        await game.beat()

    assert seen == sorted(seen)
    assert seen[-1] - seen[0] == pytest.approx(60 + clock.SILENCE_SECONDS, abs=0.01)


async def test_one_replica_with_a_wrong_clock_moves_game_time_only_by_the_break_of_its_start(machine, redis):
    right, wrong = clock.Clock(redis, machine.time), clock.Clock(redis, lambda: machine.now + 3 * HOUR)
    await right.beat()
    start = right.now()
    for _ in range(10):
        await wrong.beat()
        await right.beat()
        machine.now += 3

    assert [right.now(), wrong.now()] == pytest.approx([start + 30 + 9] * 2, abs=0.01)


async def test_at_most_ten_seconds_of_dropped_packets_run_off_a_turn(stage, machine, monkeypatch):
    monkeypatch.setattr(timekeeping, "BEAT_SECONDS", 0.002)
    await stage.start()
    silence = stage.telegram.faults.add(Fault.HANG_BEFORE, method="getUpdates", share=1, seconds=600)
    stage.vera.start()  # ends the poll that is already waiting
    await stage.telegram.until(lambda: silence.hits)
    await asyncio.sleep(0.05)  # the beat that the last reply has earned
    game = stage.app.store.clock
    before, latest = game.now(), 0
    for _ in range(69):
        machine.now += 1
        stage.skipped += 1
        await asyncio.sleep(2 * timekeeping.BEAT_SECONDS)  # a beat's chance to come
        latest = max(latest, game.now())

    assert 0 < latest - before <= 10
    await game.beat()
    assert game.now() - before <= 10
