"""What gives a season's points, and when its podium may be posted."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from bot.features.season.rules import Tally, first_day, month_of, post_time, tournament_points
from bot.features.tournament.rules.view import Exit, Stage
from tests.support.game import cups


def played(*matches):
    tally = Tally()
    for number, (opponent, won) in enumerate(matches):
        tally = tally.with_match(str(number), opponent, won=won)
    return tally


def finished(count, points=(100, 40)):
    tournament, dice = replace(cups.signed_up(count), stage=Stage.PLAYING), random.Random(1)
    while (tournament := cups.paired(tournament)).is_live:
        tournament = cups.decided(tournament, dice, points)
    return tournament


def test_whoever_plays_most_does_not_lead_for_that():
    tireless = played(*((str(number), number % 2 == 0) for number in range(200)))
    good = played(*((str(number), True) for number in range(6)))

    assert (tireless.points, good.points) == (10, 12)


def test_two_friends_get_no_more_than_one_title_is_worth_and_keep_their_other_matches():
    assert played(*[("friend", True)] * 50).points == 10
    assert played(*[("friend", True)] * 50, ("other", True)).points == 12


def test_only_the_best_tournaments_and_deals_count():
    tally = Tally()
    for number, points in enumerate((2, 10, 2, 5, 7, 2, 10)):
        tally = tally.with_tournament(str(number), points)
    for day in range(31):
        tally = tally.with_deal(day, margin=0 if day < 4 else -1)

    assert tally.parts == (32, 19, 0)


def test_a_repeat_changes_nothing_and_a_late_par_adds_its_point():
    def add(tally):
        return tally.with_match("m", "o", won=True).with_tournament("t", 7).with_deal(1, None)

    once = add(Tally())
    assert add(once) == once
    assert once.parts == (7, 1, 2)
    assert add(once.with_deal(1, 30)).parts == (7, 2, 2)


def test_carried_wins_keep_under_the_cap():
    assert Tally().with_carried(3, 2).with_match("m", "o", won=True).points == 6
    assert Tally().with_carried(60, 30).with_match("m", "o", won=True).points == 10


def test_a_tie_goes_to_tournament_points_and_then_to_the_first():
    start, end = 4e9, 4e9 + 31 * 86400
    best_first = [
        replace(played(("o", True)).with_deal(1, None), reached_at=end),
        Tally(reached_at=end).with_tournament("t", 2),
        replace(played(("o", True)), reached_at=start),
        replace(played(("o", True)), reached_at=start + 0.001),
    ]
    ranks = [float(one.rank) for one in best_first]

    assert ranks == sorted(set(ranks), reverse=True)


def test_a_title_pays_by_place_and_a_no_show_gets_nothing():
    tournament = finished(5)
    assert [points for _, points in tournament_points(tournament)] == [10, 7, 5, 2, 2]
    assert tournament_points(tournament)[0][0] == tournament.champion.player

    second, entrants = tournament.podium[1], list(tournament.entrants)
    entrants[second] = replace(entrants[second], exit=Exit.ABSENT)
    paid = tournament_points(replace(tournament, entrants=tuple(entrants)))
    assert [points for _, points in paid] == [10, 5, 2, 2]


def test_a_win_that_is_no_title_pays_nothing():
    tournament = finished(3)

    assert not tournament_points(replace(tournament, tours=tournament.tours[:1]))


def test_a_podium_goes_by_day_and_only_for_a_week():
    october, york = month_of(date(2026, 10, 31).toordinal()), ZoneInfo("America/New_York")

    def goes(*now):
        at = post_time(october, -3600, york, datetime(2026, 11, *now, tzinfo=york).timestamp())
        return at and f"{datetime.fromtimestamp(at, UTC):%d %H:%M}"

    assert goes(1, 0) == "01 15:00"  # summer time ends that night
    assert (goes(1, 20), goes(1, 21), goes(7, 21)) == ("02 01:00", "02 15:00", None)
    assert date.fromordinal(first_day(october + 3)) == date(2027, 1, 1)
