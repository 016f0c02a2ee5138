from dataclasses import replace

import pytest

from bot.match import turns
from bot.match.alarms import IDLE_SECONDS, schedule, tick
from bot.match.origin import Origin
from bot.match.outline import Alarm, Ending
from bot.match.terms import DAY, HOUR, MINUTE, Terms
from tests.support.records import ANYA, NOW, begun, offered, under_way

HOURLY = Terms(clock=HOUR)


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
        assert (record.alarm, (record.rings[late], record.rings[1 - late])) == (alarm, rings)
        assert tick(record, NOW, NOW + after) is record
    assert record.is_playing


def test_of_several_alarms_that_are_due_only_the_gravest_rings():
    record = tick(under_way(HOURLY), NOW, NOW + 2 * HOUR)

    assert (record.alarm, sum(record.rings)) == (Alarm.OVERDUE, 1)
    assert list(schedule(record, NOW)) == [Ending.ABANDONED]


def test_time_runs_only_from_when_the_player_got_their_cards():
    assert schedule(begun(HOURLY), NOW + 500)[Alarm.OVERDUE] == NOW + 500 + HOUR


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
    record = begun(HOURLY, origin=Origin(forfeits=True))

    assert tick(record, NOW, NOW + HOUR - 1).is_playing
    ended = tick(record, NOW, NOW + HOUR)
    assert (ended.ending, ended.winner) == (Ending.TIMED_OUT, 1 - record.round.turn)


def test_nothing_lies_ahead_of_a_finished_match():
    assert schedule(turns.resign(begun(), ANYA.id), NOW) == {}


def test_time_that_runs_out_before_both_have_moved_ends_the_match_with_no_result():
    record = tick(begun(HOURLY), NOW, NOW + HOUR)

    assert (record.ending, record.winner) == (Ending.NO_SHOW, None)
