"""A tournament's record and its transitions, with no Redis and no Telegram."""

import random
from dataclasses import replace

import pytest

from bot.durations import MINUTE
from bot.features.match.rules import alarms, turns
from bot.features.match.rules.outline import Alarm, Ending
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries, progress
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Exit, Stage, TournamentWhy
from bot.game import Rules
from tests.support.game import records
from tests.support.game.cups import decided, paired, signed_up
from tests.support.game.records import NOW, refused


def match_of(tournament, game):
    players = tuple(tournament.players[seed] for seed in game.players)
    origin = progress.origin_of(tournament, game, "tournament:x")
    return records.begun(Terms(Rules(target=100), clock=MINUTE), origin=origin, players=players)


def test_the_sign_up_takes_64_and_each_once():
    full = signed_up(64)
    assert entries.join(full, Player(1, "again"), NOW) is full
    with refused(TournamentWhy.TOURNAMENT_FULL):
        entries.join(full, Player(65), NOW)


def test_the_start_seeds_the_ready_by_rating_and_then_by_who_came_first():
    waiting = entries.set_ready(signed_up(5), 2, False)
    started = entries.start(waiting, {1: 1400, 2: 1900, 3: 1500, 4: 1600, 5: 1500})
    assert [player.id for player in started.players] == [4, 3, 5, 1]


def test_a_start_with_other_seeds_names_other_matches():
    first, second = (paired(entries.start(signed_up(4), ratings)) for ratings in ({}, {4: 2000}))
    assert first.tours == second.tours
    assert not {*map(first.match_id, first.tours[0])} & {*map(second.match_id, second.tours[0])}


def test_a_result_counts_once_and_a_stale_pairing_not_at_all():
    tournament = paired(entries.start(signed_up(4), {}))
    game = tournament.open_games[0]
    won, lost = (progress.GameResult(replace(game, is_over=True, winner=seed)) for seed in game.players)
    noted = progress.enter_results(tournament, [won], 0)
    assert progress.enter_results(noted, [lost], 0) is noted

    ready = decided(noted, random.Random(0))
    tour, left = paired(ready).tours[-1], entries.withdraw(ready, 1, Exit.LEFT)
    assert progress.advance(left, ready, tour) is left
    assert len(progress.advance(paired(ready), ready, tour).tours) == 2


@pytest.mark.parametrize(
    ("gone", "ending", "winner"),
    [
        ({}, None, None),
        ({1: Exit.LEFT}, Ending.RESIGNED, 3),
        ({4: Exit.REMOVED}, Ending.DISQUALIFIED, 0),
        ({1: Exit.LEFT, 4: Exit.REMOVED}, Ending.CANCELLED, None),
    ],
)
def test_a_withdrawal_ends_the_match_as_it_ends_the_game(gone, ending, winner):
    tournament = paired(entries.start(signed_up(4), {}))
    game = tournament.open_games[0]
    match = match_of(tournament, game)
    for user_id, why in gone.items():
        tournament = entries.withdraw(tournament, user_id, why)

    match = progress.cut_short(match, tournament, game)

    assert match.ending is ending
    if gone:
        assert (
            progress.result_of(match, game).game.winner
            == progress.walkover(tournament, game).game.winner
            == winner
        )


def test_whoever_moved_in_an_earlier_round_has_shown_up():
    tournament = paired(entries.start(signed_up(4), {}))
    game = tournament.open_games[0]
    fresh = match_of(tournament, game)
    passed = turns.play(fresh, records.sensible_move(fresh), NOW)
    second_round = records.played_until(fresh, lambda match: match.played)

    absent = [
        progress.result_of(
            alarms.tick(replace(one, alarm=Alarm.REMINDED), NOW, NOW + MINUTE, heard=NOW + MINUTE), game
        ).absent
        for one in (passed, second_round)
    ]
    assert absent == [(game.players[passed.round.turn],), ()]


@pytest.mark.parametrize("system", System)
def test_any_size_ends_with_the_top_of_its_table_on_the_podium(system):
    for size in 3, 4, 5, 6, 7, 12, 17:
        dice, tournament = random.Random(size), entries.start(signed_up(size, system), {})
        names = []
        while (tournament := paired(tournament)).is_live:
            names += map(tournament.match_id, tournament.open_games)
            if size > 4 and len(tournament.tours) == 1:
                tournament = entries.withdraw(tournament, dice.randint(1, size), Exit.LEFT)
            tournament = decided(tournament, dice)

        assert tournament.stage is Stage.FINISHED
        assert len(names) == len(set(names))
        assert tournament.podium == tuple(row.player for row in tournament.table[:3])
        forgotten = entries.forget(tournament, tournament.champion.player.id, Player())
        assert (forgotten.champion.player, forgotten.table) == (Player(), tournament.table)
