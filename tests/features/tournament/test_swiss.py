"""A Swiss that players leave and come back to."""

import random
from collections import Counter
from dataclasses import replace

import networkx
import pytest

from bot.features.tournament.rules.games import System, tour_count
from bot.features.tournament.rules.pairings import next_tour


def swiss(size, dice, absent_from):
    """Each tour, with the players who were in when it was paired. `absent_from` gives the rest, by tour."""
    tours = []
    for number in range(tour_count(System.LEAGUE, size)):
        absent = absent_from(number)
        tour = next_tour(System.LEAGUE, size, tours, absent, None)
        yield tour, set(range(size)) - absent, tours
        tours = [*tours, [game if game.is_over else decided(game, dice) for game in tour]]


def decided(game, dice):
    seat = dice.randrange(2)
    points = (50 + dice.randrange(40), dice.randrange(50))[:: 1 - 2 * seat]
    return replace(game, is_over=True, winner=game.players[seat], points=points)


def most_matches(present, earlier):
    unmet = networkx.complete_graph(present)
    unmet.remove_edges_from(game.players for tour in earlier for game in tour)
    return len(networkx.max_weight_matching(unmet, maxcardinality=True))


@pytest.mark.parametrize("size", [7, 8, 9, 10, 13, 17])
def test_everyone_has_one_match_or_a_bye_whoever_goes_and_returns(size):
    for seed in range(400 // size if size < 13 else 8):
        dice, absent = random.Random(f"{size} {seed}"), set()
        going = dice.choice([0.1, 0.3, 0.6])

        def absent_from(number, dice=dice, absent=absent, going=going):
            for player in range(1, size) if number else ():
                if dice.random() < (0.3 if player in absent else going):
                    absent ^= {player}
            return set(absent)

        for tour, present, earlier in swiss(size, dice, absent_from):
            seated = Counter(player for game in tour for player in game.players if player is not None)
            assert seated == Counter(present), seed
            matches = {frozenset(game.players) for game in tour if not game.is_bye}
            assert not matches & {frozenset(game.players) for past in earlier for game in past}, seed
            assert len(matches) == most_matches(present, earlier), seed
            assert all(game.winner == game.players[0] for game in tour if game.is_bye), seed


@pytest.mark.parametrize("leaves_before", [1, 2, 3])
def test_when_one_of_seven_leaves_the_other_six_have_a_match_in_every_tour(leaves_before):
    for seed in range(140):

        def absent_from(number, leaver=seed % 7):
            return {leaver} if number >= leaves_before else set()

        for tour, _, _ in swiss(7, random.Random(seed), absent_from):
            assert sum(not game.is_bye for game in tour) == 3, seed
