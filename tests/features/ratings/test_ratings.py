from dataclasses import replace

import pytest

from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Played
from bot.features.ratings import rules as ratings
from bot.features.ratings.rules import Standing
from bot.game import Outcome
from tests.support.game.records import ANYA, BORIS, begun


def won_by(seat, *rounds):
    played = tuple(Played("", outcome, winner, (0, 0)) for outcome, winner in rounds)
    return replace(begun(), ending=Ending.RESIGNED, winner=seat, played=played)


def test_each_player_is_credited_with_their_own_rounds_and_void_ones_do_not_count():
    record = won_by(
        0,
        (Outcome.GIN, 0),
        (Outcome.VOID, None),
        (Outcome.BIG_GIN, 0),
        (Outcome.UNDERCUT, 1),
        (Outcome.KNOCK, 0),
    )

    assert ratings.count_for_player(record, 0, [Standing()]) == [
        Standing(matches=1, wins=1, rounds=4, rounds_won=3, gins=2, streak=1, best_streak=1)
    ]
    assert ratings.count_for_player(record, 1, [Standing()]) == [
        Standing(matches=1, rounds=4, rounds_won=1, undercuts=1, streak=-1)
    ]


def test_a_streak_starts_again_when_the_luck_turns_and_the_best_one_is_kept():
    rows, streaks = [Standing()], []
    for winner in 0, 0, 1, 1, 0:
        rows = ratings.count_for_player(won_by(winner), 0, rows)
        streaks.append(rows[0].streak)

    assert streaks == [1, 2, -1, -2, 1]
    assert (rows[0].best_streak, rows[0].wins, rows[0].matches) == (2, 3, 5)


@pytest.mark.parametrize("winner", [0, 1])
def test_between_newcomers_the_winner_gains_what_the_loser_loses(winner):
    rows = ratings.count_for_club(won_by(winner), [Standing()] * 4)

    assert rows[winner].rating - 1500 == 1500 - rows[1 - winner].rating > 0
    assert [row.name for row in rows[:2]] == [ANYA.name, BORIS.name]
    assert [row.wins for row in rows] == [1 - winner, winner] * 2
    assert [row.rating for row in rows[2:]] == [None, None]


def test_an_upset_moves_the_ratings_more_than_an_expected_win():
    before = [Standing(skill=(1700, 100)), Standing(skill=(1300, 100)), Standing(), Standing()]

    expected = ratings.count_for_club(won_by(0), before)[0].rating - 1700
    upset = ratings.count_for_club(won_by(1), before)[1].rating - 1300

    assert upset > expected > 0
