"""Pairings for every size, under random results and withdrawals."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.features.tournament.rules.games import FEWEST_PLAYERS, MOST_PLAYERS, Game, System, tour_count
from bot.features.tournament.rules.pairings import next_tour
from bot.features.tournament.rules.ranking import ranking

every_size = pytest.mark.parametrize("size", range(FEWEST_PLAYERS, MOST_PLAYERS + 1))


def play(system, size, dice, leaving=0.0):
    """The tours, and who had withdrawn before each."""
    tours, withdrawn, absent_from = [], set(), []
    while tour := next_tour(system, size, tours, withdrawn, None):
        absent_from.append(set(withdrawn))
        played = []
        for game in tour:
            if not game.is_over:
                gone = {player for player in game.players if dice.random() < leaving}
                withdrawn |= gone
                winner = dice.choice([one for one in game.players if one not in gone] or [None])
                game = replace(
                    game, is_over=True, winner=winner, points=(dice.randrange(99), dice.randrange(99))
                )
            played.append(game)
        tours.append(played)
    return tours, absent_from, withdrawn


def check_league(size, tours, absent_from):
    games = [game for tour in tours for game in tour if not (game.is_bye and absent_from[-1])]
    pairs = Counter(frozenset(game.players) for game in games)
    assert max(pairs.values()) == 1, "no pair meets twice, and only withdrawals can bring a second bye"
    assert len(tours) <= tour_count(System.LEAGUE, size)
    for tour, absent in zip(tours, absent_from, strict=True):
        seated = [player for game in tour for player in game.players if player is not None]
        assert len(seated) == len(set(seated))
        assert not {game.winner for game in tour} & absent
        assert set(seated) >= set(range(size)) - absent


@pytest.mark.parametrize("size", [*range(FEWEST_PLAYERS, 34), MOST_PLAYERS])
def test_a_league_with_withdrawals(size):
    for seed in range(12 if size <= 12 else 1):
        dice = random.Random(f"{size} {seed}")
        tours, absent_from, _ = play(System.LEAGUE, size, dice, leaving=dice.choice([0.05, 0.2, 0.4]))
        check_league(size, tours, absent_from)


@pytest.mark.parametrize("size", [*range(3, 20), 31, 32, 33, 64])
def test_a_league_with_none_seats_everyone_in_every_tour(size):
    tours, absent_from, _ = play(System.LEAGUE, size, random.Random(size))

    check_league(size, tours, absent_from)
    assert [len(tour) for tour in tours] == [math.ceil(size / 2)] * len(tours)
    if size <= 6:
        assert sum(not game.is_bye for tour in tours for game in tour) == math.comb(size, 2)
    else:
        assert len(tours) == math.ceil(math.log2(size)) + 1


def test_a_swiss_pairs_the_halves_then_equal_scores_and_gives_the_bye_to_the_lowest():
    first = next_tour(System.LEAGUE, 9, [], (), None)
    assert [game.players for game in first] == [(0, 4), (1, 5), (2, 6), (3, 7), (8, None)]

    tours, *_ = play(System.LEAGUE, 16, random.Random(1))
    for number in 1, 2:
        wins = {row.player: row.wins for row in ranking(System.LEAGUE, 16, tours[:number], (), None)}
        assert all(wins[game.players[0]] == wins[game.players[1]] for game in tours[number])


@every_size
def test_a_knockout(size):
    for leaving in 0, 0.1, 0.4:
        tours, absent_from, withdrawn = play(System.KNOCKOUT, size, random.Random(size), leaving)

        assert len(tours) == math.ceil(math.log2(size))
        byes = {game.winner for game in tours[0] if game.is_bye}
        assert byes == set(range(2 ** len(tours) - size))
        left = set(range(size))
        for tour, absent in zip(tours, absent_from, strict=True):
            assert sorted(one for game in tour for one in game.players if one is not None) == sorted(left)
            left = {game.winner for game in tour} - {None}
            assert not left & absent
        if left:
            assert left == {ranking(System.KNOCKOUT, size, tours, withdrawn, None)[0].player}
        assert left or leaving


@every_size
def test_in_a_knockout_the_top_two_seeds_can_meet_only_in_the_final(size):
    tours = []
    while tour := next_tour(System.KNOCKOUT, size, tours, (), None):
        tours.append(
            [game if game.is_over else replace(game, is_over=True, winner=min(game.players)) for game in tour]
        )

    assert tours[-1][0].players == (0, 1)


def test_the_ranking_goes_by_wins_then_the_opponents_wins_then_the_difference():
    def won(winner, loser, lead):
        return Game((loser, winner), True, winner, (0, lead))

    tours = [[won(5, 0, 1), won(4, 1, 90), won(3, 2, 10)], [won(5, 4, 1), won(0, 3, 1), won(2, 1, 5)]]

    rows = ranking(System.LEAGUE, 6, tours, (), None)

    assert [(row.player, row.wins, row.opponents_wins, row.difference) for row in rows] == [
        (5, 2, 2, 2), (0, 1, 3, 0), (4, 1, 2, 89), (3, 1, 2, 9), (2, 1, 1, -5), (1, 0, 2, -95),
    ]  # fmt: skip
    assert ranking(System.LEAGUE, 6, tours, withdrawn={5}, target=None)[0].player == 5
