"""The daily deal's rules, with no Redis and no Telegram."""

import itertools
import random
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from bot.cli import main
from bot.durations import HOUR, day_at, time_of
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import Leaderboard, Streak
from bot.features.daily.rules.record import DailyPlayer, Day, DayResult, Subscription
from bot.features.match.rules import alarms, turns
from bot.features.match.rules import view as match_view
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import view
from bot.features.people.rules.players import Player
from bot.game import Line, Match, Outcome, Seed, Sheet, format_cards
from tests.support.game.records import ANYA, BORIS, NOW, begun, played_out, played_until, seed_of

BERLIN = ZoneInfo("Europe/Berlin")
DAY = Day(id="739000", seed=seed_of(0), salt="salt", ends_at=NOW + HOUR)
VOID = Line(Outcome.VOID, None, (0, 0))


def won(first, second):
    return Line(Outcome.KNOCK, int(second > first), (first, second))


def sheet(*lines):
    return Sheet(daily.TERMS.rules, lines, daily.ROUNDS)


def attempt():
    return begun(daily.TERMS, origin=DAY.origin("day:739000"), players=(ANYA, Player(level=daily.LEVEL)))


@pytest.mark.parametrize(
    ("lines", "is_over", "winner"),
    [
        ((won(600, 0), won(90, 0)), False, None),
        ((won(30, 0), won(0, 10), won(0, 10)), True, 0),
        ((won(0, 30), won(5, 0), VOID), True, 1),
        ((won(20, 0), VOID, won(0, 20)), True, None),
        ((VOID, VOID, VOID), True, None),
    ],
)
def test_three_rounds_end_it_and_the_totals_decide(lines, is_over, winner):
    assert (sheet(*lines).is_over, sheet(*lines).winner) == (is_over, winner)


def test_each_round_is_the_same_deal_from_the_same_seat_however_the_others_ended():
    seed = Seed(DAY.seed)
    for count in range(daily.ROUNDS):
        before = itertools.product([VOID, won(9, 0), won(0, 9)], repeat=count)
        [round_] = {Match.resume(seed, sheet(*lines)).round for lines in before}
        assert round_.dealer == (seed.first_dealer() + count) % 2


def test_three_void_rounds_are_a_draw_with_a_result():
    record = attempt()
    while record.is_playing:
        moves = record.round.legal_moves()
        record = turns.play(record, [move for move in moves if move.action not in ("knock", "take")][-1], NOW)

    assert record.sheet.lines == (VOID,) * 3
    assert (record.ending, record.winner, match_view.result_of(view(record))) == (Ending.WON, None, 0)


def test_only_an_attempt_that_is_played_out_has_a_result():
    under_way = played_until(attempt(), lambda record: record.played)
    assert match_view.difference(under_way.sheet)

    assert alarms.close_if_due(under_way, DAY.closes_at - 1) is under_way
    for stopped in turns.resign(under_way, ANYA.id), alarms.close_if_due(under_way, DAY.closes_at):
        assert stopped.ending
        assert match_view.result_of(view(stopped)) is None
    whole = played_out(under_way)
    assert match_view.result_of(view(whole)) == whole.sheet.scores[0] - whole.sheet.scores[1]
    assert alarms.close_if_due(whole, DAY.closes_at) is whole


@pytest.mark.parametrize(("when", "hours"), [("2027-03-28", 23), ("2027-10-31", 25), ("2027-06-01", 24)])
def test_a_day_runs_from_midnight_to_midnight_when_the_clocks_change(when, hours):
    day = date.fromisoformat(when).toordinal()
    start, end = time_of(day, BERLIN), time_of(day + 1, BERLIN)

    assert end - start == hours * HOUR
    assert [day_at(at, BERLIN) - day for at in (start - 1, start, end - 1, end)] == [-1, 0, 0, 1]
    assert end - time_of(day, BERLIN, daily.POST_HOUR) == 14 * HOUR


@pytest.mark.parametrize("name", ["America/Havana", "America/Santiago", "Asia/Beirut"])
def test_a_day_begins_on_time_where_the_clocks_change_at_midnight(name):
    zone, first = ZoneInfo(name), date(2025, 1, 1).toordinal()
    for day in range(first, first + 365):
        start = time_of(day, zone)
        assert (day_at(start - 1, zone), day_at(start, zone)) == (day - 1, day)


def test_a_closed_day_shows_its_key_and_can_no_longer_tell_whose_an_attempt_was():
    closed = replace(DAY, salt=None)

    assert (DAY.view.key, closed.view.key) == (None, DAY.seed)
    assert DAY.attempt_id(1) not in (DAY.attempt_id(2), replace(DAY, salt="x").attempt_id(1))
    assert closed.attempt_id(1) is None
    assert DAY.seed not in repr(DAY) + repr(closed.view)


@pytest.mark.parametrize("seed", range(20))
def test_a_streak_is_right_though_days_are_told_twice_or_one_late(seed):
    dice = random.Random(seed)
    days = [day for day in range(1, 60) if dice.random() < 0.75]
    told, streak, seen = sorted(days, key=lambda day: day + 1.5 * (dice.random() < 0.3)), Streak(), set()

    def run_to(day):
        return next(length for length in itertools.count() if day - length not in seen)

    for day in told:
        streak = streak.with_day(day).with_day(day)
        seen.add(day)
        last = max(seen)
        assert [streak.on(last + later) for later in range(3)] == [run_to(last), run_to(last), 0]
        assert streak.best == max(map(run_to, seen))


def test_a_result_is_listed_where_its_player_plays_or_has_lately_joined():
    regular = DailyPlayer("1").with_club(-1, 100).with_club(-2, 100 - daily.JOINED_DAYS)
    regular = regular.with_attempt(ANYA, DayResult(100, "match", 5, clubs=(-3,)))
    assert regular.entries == (DayResult(100, "match", 5, (-3, -1)),)

    assert regular.with_attempt(ANYA, DayResult(100, "match", 99)) is regular
    assert regular.with_club(-1, 100) is regular
    assert regular.with_club(-4, 100).entries[0].clubs == (-4, -3, -1)
    assert regular.with_club(-4, 101).entries[0].clubs == (-3, -1)


def test_a_regular_does_not_grow_with_the_years():
    regular = DailyPlayer("1")
    for day in range(1, 500):
        regular = regular.with_club(-day, day).with_attempt(ANYA, DayResult(day, "match", day % 3 or None))

    assert (len(regular.entries), len(regular.joined), len(regular.streak.runs)) == (12, 30, 2)


def test_equal_results_share_a_place():
    assert Leaderboard([(BORIS, result) for result in (9, 9, 0, -4, None)]).places == [1, 1, 3, 4, None]


def test_a_post_is_due_once_a_day_and_never_at_night():
    day, posting = 739000, Subscription("-1", done=738999)
    due = [hour for hour in range(24) if posting.is_due(time_of(day, BERLIN, hour), BERLIN)]

    assert due == list(range(10, 21))
    assert not replace(posting, done=day).is_due(time_of(day, BERLIN, 12), BERLIN)


@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_verify_prints_each_round_with_its_dealer(seed, capsys):
    key = Seed(seed_of(seed))
    assert main(["verify", key.hex, key.commitment, "--daily"]) == 0

    _, *rounds = capsys.readouterr().out.split("\nRound ")
    assert len(rounds) == daily.ROUNDS
    for count, printed in enumerate(rounds):
        round_ = Match.resume(key, sheet(*[VOID] * count)).round
        assert f"dealt by the {('player', 'computer')[round_.dealer]}" in printed
        assert f"Player      {format_cards(round_.hands[0])}" in printed
        assert f"Computer    {format_cards(round_.hands[1])}" in printed
