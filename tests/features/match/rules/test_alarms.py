from dataclasses import replace

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules import alarms, chat_rules, turns
from bot.features.match.rules.alarms import IDLE_SECONDS, schedule
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Alarm, Ending
from bot.features.terms.rules import Terms
from tests.support.game.records import ANYA, NOW, begun, offered, under_way

HOURLY = Terms(clock=HOUR)


def tick(record, dealt_at, now):
    return chat_rules.after_change(record, alarms.tick(record, dealt_at, now, heard=now))


def reminded(record):
    return replace(record, alarm=Alarm.REMINDED)


def test_a_challenge_lasts_a_day():
    assert tick(offered(), None, NOW + DAY - 1).is_open
    assert tick(offered(), None, NOW + DAY).ending is Ending.EXPIRED


def test_the_mover_is_nudged_and_reminded_and_then_the_opponent_is_told_each_once():
    record = under_way(HOURLY)
    late = record.round.turn
    for after, alarm, rings in [
        (MINUTE, Alarm.NUDGED, (1, 0)),
        (45 * MINUTE, Alarm.REMINDED, (2, 0)),
        (HOUR, Alarm.OVERDUE, (2, 1)),
    ]:
        assert tick(record, NOW, NOW + after - 1) is record
        record = tick(record, NOW, NOW + after)
        assert (record.alarm, (record.resends[late], record.resends[1 - late])) == (alarm, rings)
        assert tick(record, NOW, NOW + after) is record
    assert record.is_playing


def test_of_several_alarms_that_are_due_only_one_rings_and_time_runs_out_only_after_the_reminder():
    record = tick(under_way(HOURLY), NOW, NOW + 2 * HOUR)
    assert (record.alarm, sum(record.resends)) == (Alarm.REMINDED, 1)

    record = tick(record, NOW, NOW + 2 * HOUR)
    assert record.alarm is Alarm.OVERDUE
    assert list(schedule(record, NOW)) == [Ending.ABANDONED]


@pytest.mark.parametrize("dealt_at", [None, NOW])
def test_time_runs_out_only_once_the_presses_up_to_the_deadline_are_handled(dealt_at):
    record = reminded(begun(HOURLY, origin=Origin(forfeits=True)))

    assert alarms.tick(record, dealt_at, NOW + 2 * HOUR, heard=NOW + HOUR - 1) is record
    assert alarms.tick(record, dealt_at, NOW + 2 * HOUR, heard=NOW + HOUR).ending is Ending.TIMED_OUT


def test_after_a_break_a_long_turn_is_called_again_only_in_its_last_hour_and_no_turn_twice_in_a_minute():
    assert alarms.recall_time(begun(Terms(clock=DAY)), NOW) == NOW + DAY - HOUR
    assert alarms.recall_time(begun(HOURLY), NOW) <= NOW
    assert alarms.recall_time(alarms.recall(begun(HOURLY), NOW, NOW + 5), NOW) == NOW + 5 + MINUTE


def test_time_runs_only_from_when_the_player_got_their_cards():
    assert schedule(reminded(begun(HOURLY)), NOW + 500)[Alarm.OVERDUE] == NOW + 500 + HOUR


def test_a_player_who_never_got_their_cards_does_not_lose():
    assert tick(begun(HOURLY), None, NOW + HOUR - 1).is_playing
    record = tick(begun(HOURLY), None, NOW + HOUR)
    assert (record.ending, record.winner) == (Ending.ABORTED, None)


@pytest.mark.parametrize("dealt_at", [None, NOW])
def test_with_no_clock_a_match_is_only_ever_abandoned_counting_from_the_last_press(dealt_at):
    record = replace(begun(Terms(clock=None)), pressed=(NOW, NOW + DAY))

    assert tick(record, dealt_at, NOW + DAY + IDLE_SECONDS - 1).alarm <= Alarm.NUDGED
    assert tick(record, dealt_at, NOW + DAY + IDLE_SECONDS - 1).is_playing
    ended = tick(record, dealt_at, NOW + DAY + IDLE_SECONDS)
    assert (ended.ending, ended.winner) == (Ending.ABANDONED, None)


def test_where_the_origin_forfeits_the_late_player_loses_with_no_claim():
    record = reminded(begun(HOURLY, origin=Origin(forfeits=True)))

    assert tick(record, NOW, NOW + HOUR - 1).is_playing
    ended = tick(record, NOW, NOW + HOUR)
    assert (ended.ending, ended.winner) == (Ending.TIMED_OUT, 1 - record.round.turn)


def test_nothing_lies_ahead_of_a_finished_match():
    assert schedule(turns.resign(begun(), ANYA.id), NOW) == {}


def test_time_that_runs_out_before_both_have_moved_ends_the_match_with_no_result():
    record = tick(reminded(begun(HOURLY)), NOW, NOW + HOUR)

    assert (record.ending, record.winner) == (Ending.NO_SHOW, None)
