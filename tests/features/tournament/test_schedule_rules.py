"""A tournament's start, call and weekly series, with no Redis and no Telegram."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.people.rules.players import Player
from bot.features.tournament.chat.private_news import notes
from bot.features.tournament.rules import entries, schedule
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Stage, TournamentWhy
from tests.support.game.cups import signed_up
from tests.support.game.records import refused

AT = 10 * DAY


def scheduled(count=3, is_weekly=False):
    return replace(signed_up(count), start=Start(AT, "UTC", is_weekly))


def tick(tournament, wall):
    return schedule.tick(tournament, {}, wall, wall)


def moved(tournament, at, wall, others=()):
    return schedule.set_start(tournament, at and Start(at, "UTC"), others, wall, wall)


def told(tournament, wall):
    return [(note.user_id, note.occasion, note.sound) for note in notes(tournament, wall)]


def weekly(zone, first):
    return Start(datetime.fromisoformat(first).replace(tzinfo=ZoneInfo(zone)).timestamp(), zone, True)


@pytest.mark.parametrize(
    ("zone", "first", "second", "third"),
    [
        ("Europe/Berlin", "2027-03-20 20:00", "2027-03-27 20:00+01:00", "2027-04-03 20:00+02:00"),
        ("Europe/Berlin", "2027-10-23 20:00", "2027-10-30 20:00+02:00", "2027-11-06 20:00+01:00"),
        ("Europe/Berlin", "2027-03-21 02:30", "2027-03-28 03:30+02:00", "2027-04-04 02:30+02:00"),
        ("Europe/Berlin", "2027-10-24 02:30", "2027-10-31 02:30+02:00", "2027-11-07 02:30+01:00"),
        ("Asia/Kamchatka", "2026-12-25 00:30", "2027-01-01 00:30+12:00", "2027-01-08 00:30+12:00"),
    ],
    ids=["spring", "autumn", "a skipped hour", "a doubled hour", "the year's turn"],
)
def test_a_weekly_start_keeps_its_hour(zone, first, second, third):
    start = weekly(zone, first)
    for expected in second, third:
        start = start.following(start.at + MINUTE)
        assert start.local.isoformat(" ", "minutes") == expected


def test_neither_weeks_of_downtime_nor_putting_one_off_shifts_a_series():
    start = Start(AT, "UTC", True)
    assert start.following(AT + 30 * DAY).at == AT + 35 * DAY
    assert start.moved_to(AT + 3 * HOUR).following(AT + 4 * HOUR).at == AT + 7 * DAY
    assert start.following(AT - DAY).at == AT + 7 * DAY  # it was started early


def test_a_zone_that_the_system_has_lost_stops_no_series():
    assert Start(AT, "Atlantis/Port", True).following(AT).at == AT + 7 * DAY


def test_a_start_must_be_within_the_next_month():
    with refused(TournamentWhy.START_IS_PAST):
        moved(scheduled(), DAY, DAY)
    with refused(TournamentWhy.START_TOO_FAR):
        moved(scheduled(), 31 * DAY + 1, 0)


def test_the_menu_cant_get_round_the_chats_limits():
    others = [replace(scheduled(), start=Start(day * DAY, "UTC")) for day in (1, 2, 3)]
    with refused(TournamentWhy.TOO_MANY_SCHEDULED):
        moved(signed_up(3), AT, 0, others)
    with refused(TournamentWhy.START_IS_TAKEN):
        moved(scheduled(), DAY + MINUTE, 0, others[:1])
    with refused(TournamentWhy.ONE_AT_A_TIME):
        moved(scheduled(), None, 0, [signed_up(3)])


@pytest.mark.parametrize(
    ("late", "stage", "is_overdue"),
    [
        (-1, Stage.SIGN_UP, False),
        (0, Stage.PLAYING, False),
        (15 * MINUTE, Stage.PLAYING, False),
        (15 * MINUTE + 1, Stage.SIGN_UP, True),
    ],
)
def test_it_starts_on_time_or_a_little_late(late, stage, is_overdue):
    after = tick(scheduled(), AT + late)
    assert (after.stage, after.is_overdue) == (stage, is_overdue)
    assert tick(after, AT + late) is after


def test_the_call_is_for_those_who_had_joined_and_comes_again_after_a_move():
    assert schedule.next_tick(scheduled(), 0, 0) == AT - 10 * MINUTE
    called = tick(scheduled(2), AT - 10 * MINUTE)
    called = entries.set_ready(entries.join(called, Player(3), 0), 3, True)
    assert told(called, AT - 1) == [(1, "notice 1", True), (2, "notice 1", True)]
    assert told(called, AT) == []

    later = tick(moved(called, AT + HOUR, AT - 1), AT - 1)
    assert told(later, AT) == [(one, "notice 2", False) for one in (1, 2, 3)]
    assert told(tick(later, AT + HOUR - 1), AT) == [(one, "notice 3", True) for one in (1, 2, 3)]


def test_presses_in_the_menu_make_one_notice():
    tournament = replace(scheduled(), page="day_")
    for second in 1, 2, 3:
        tournament = tick(moved(tournament, AT + second * HOUR, second), second)
    assert (tournament.notices, schedule.next_tick(tournament, 3, 3)) == (0, 3 + MINUTE)
    assert tick(tournament, 3 + MINUTE).notices == tick(replace(tournament, page=""), 4).notices == 1


def test_only_two_unfilled_in_a_row_stop_a_series():
    def following(ended):
        assert ended.repeats
        return replace(schedule.sequel(ended, ended.organiser, AT, AT), start=ended.start)

    second = following(tick(scheduled(2, is_weekly=True), AT))
    assert tick(second, AT).has_petered_out
    missed = tick(second, AT + HOUR)
    assert (missed.stage, following(missed).unfilled_before) == (Stage.CANCELLED, 1)
    overdue = tick(entries.join(second, Player(1), AT), AT + HOUR)
    assert tick(overdue, AT + HOUR + DAY - 1).is_live
    expired = tick(overdue, AT + HOUR + DAY)
    assert (expired.stage, following(expired).unfilled_before) == (Stage.EXPIRED, 1)
    assert following(schedule.skip(second)).unfilled_before == 1
    assert following(replace(second, stage=Stage.FINISHED, tours=((),))).unfilled_before == 0


def test_a_ban_of_its_organiser_ends_a_series_and_being_forgotten_doesnt():
    sign_up = scheduled(4, is_weekly=True)
    for tournament in sign_up, tick(sign_up, AT):
        assert not entries.ban(tournament, 1).repeats
        assert entries.ban(tournament, 2).repeats
        assert entries.forget(tournament, 1, Player()).repeats
