"""Who ends up where, when matches are forfeited and players go. Seed n is the player with id n + 1."""

from dataclasses import replace
from datetime import UTC
from itertools import product

import pytest

from bot.durations import MINUTE
from bot.features.terms.rules import Terms
from bot.features.tournament.chat import tours
from bot.features.tournament.rules import entries, progress
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Exit, Stage
from bot.features.tournament.store import TOURNAMENT
from bot.game import Rules
from bot.locale import Locale
from tests.support.game.cups import paired, signed_up

RUSSIAN = Locale("ru", "bot", UTC)


def begun(size, system=System.LEAGUE, target=50):
    terms = Terms(Rules(target=target), 2 * MINUTE)
    return paired(entries.start(replace(signed_up(size, system), terms=terms), {}))


def won(tournament, winner, own, other, *, is_no_show=False):
    """With the winner's open game ended at this score."""
    [game] = [one for one in tournament.open_games if winner in one.players]
    points = (own, other) if game.players[0] == winner else (other, own)
    ended = replace(game, is_over=True, winner=winner, points=points)
    absent = (game.opponent_of(winner),) if is_no_show else ()
    return progress.enter_results(
        tournament, [progress.GameResult(ended, absent, was_played=not is_no_show)], 0
    )


def gone(tournament, seed, why=Exit.LEFT):
    tournament = entries.withdraw(tournament, seed + 1, why)
    verdicts = [progress.walkover(tournament, game) for game in tournament.open_games]
    return progress.enter_results(tournament, list(filter(None, verdicts)), 0)


def onward(tournament):
    """To the next match, or the end."""
    while tournament.is_live and not tournament.open_games:
        tournament = paired(progress.release(tournament, MINUTE))
    return tournament


def differences(tournament):
    return {row.player: row.difference for row in tournament.table}


def three_way_tie(last):
    """Seed 2 beats 1, and 0 beats 2. Then 1 beats 0 at the score `last`."""
    tournament = onward(won(begun(3), 2, 60, 30))
    return won(onward(won(tournament, 0, 55, 20)), 1, *last)


def test_to_resign_with_a_lead_doesnt_win_the_league():
    tournament = onward(three_way_tie(last=(0, 40)))
    assert differences(tournament) == {0: 35 - 50, 1: 50 - 30, 2: 30 - 35}
    assert tournament.podium == (1, 2, 0)
    assert "как 50 : 0" in tours.standings(RUSSIAN, tournament).text


@pytest.mark.parametrize(
    ("target", "score", "lead"),
    [(50, (0, 40), 50), (50, (0, 0), 50), (50, (49, 10), 50), (50, (50, 49), 1), (None, (0, 0), 25)],
)
def test_only_a_match_that_was_played_out_counts_by_its_score(target, score, lead):
    for winner, loser in (1, 2), (2, 1):
        assert differences(won(begun(3, target=target), winner, *score)) == {0: 0, winner: lead, loser: -lead}


def test_a_match_that_both_gave_up_is_a_plus_for_neither():
    tournament = begun(3)
    ended = replace(tournament.open_games[0], is_over=True, points=(40, 0))
    assert set(differences(progress.enter_results(tournament, [progress.GameResult(ended)], 0)).values()) == {
        0
    }


def test_bronze_goes_to_the_semi_finalist_who_played_to_the_end():
    tournament = onward(won(won(begun(4, System.KNOCKOUT), 0, 0, 40), 1, 120, 0))
    assert onward(won(tournament, 0, 50, 0)).podium == (0, 1, 2)


def stored_by_the_last_release(tournament, **fields):
    text = TOURNAMENT.codec.dump(replace(tournament, **fields))
    return TOURNAMENT.codec.load(text.replace('"edition":', '"unknown":'), "a tournament")


def test_a_podium_that_was_announced_stays_and_agrees_with_its_table():
    last_game_over = gone(three_way_tie(last=(0, 40)), 2)
    old = stored_by_the_last_release(last_game_over, stage=Stage.FINISHED, podium=(0, 1))
    assert [(row.player, row.difference) for row in old.table] == [(0, 75), (1, -70), (2, -5)]
    assert old.champion.player.id == 1
    assert onward(stored_by_the_last_release(last_game_over)).podium == (1, 2, 0)


@pytest.mark.parametrize("why", [Exit.LEFT, Exit.REMOVED])
def test_a_leader_who_goes_after_their_last_match_is_the_champion(why):
    tournament = onward(won(onward(won(begun(3), 2, 50, 0)), 2, 50, 0))
    tournament = onward(won(gone(tournament, 2, why), 0, 50, 0))
    assert tournament.podium == (2, 0, 1)
    assert "1. Игрок 3 — 2 · 1 · +100 ✖️" in tours.standings(RUSSIAN, tournament).text


def test_a_leader_who_misses_the_last_first_move_keeps_their_wins():
    tournament = begun(4)
    for winners in (0, 2), (0, 3):
        tournament = onward(won(won(tournament, winners[0], 150, 0), winners[1], 50, 40))
    tournament = onward(won(won(tournament, 1, 0, 0, is_no_show=True), 2, 50, 40))
    assert tournament.podium[0] == 0


@pytest.mark.parametrize(("system", "size"), list(product(System, (3, 4, 5, 7, 8))))
def test_the_only_player_who_turns_up_is_the_champion(system, size):
    for present in range(size):
        tournament = begun(size, system)
        while tournament.is_live:
            for game in tournament.open_games:
                winner = present if present in game.players else game.players[1]
                tournament = won(tournament, winner, 0, 0, is_no_show=True)
            tournament = onward(tournament)
        assert tournament.podium[:1] == (present,)
        assert tournament.champion is None


def test_no_medal_goes_to_someone_who_never_played():
    tournament = onward(gone(gone(begun(3), 1), 0))
    assert tournament.podium == (2,)


@pytest.mark.parametrize("is_during_the_final", [False, True])
def test_a_finalist_who_leaves_has_silver_and_the_better_semi_finalist_bronze(is_during_the_final):
    tournament = won(won(begun(4, System.KNOCKOUT), 0, 50, 40), 1, 50, 10)
    tournament = gone(onward(tournament) if is_during_the_final else tournament, 0)
    assert onward(tournament).podium == (1, 0, 3)


def test_a_title_takes_three_players_who_each_played_a_round_out():
    two_played = onward(won(begun(3), 1, 50, 0))
    hollow = onward(gone(two_played, 0, Exit.REMOVED))
    assert (hollow.podium[0], hollow.champion) == (1, None)
    assert "/top" in tours.ending(RUSSIAN, hollow).text

    three_played = onward(won(two_played, 2, 0, 12))
    earned = onward(gone(three_played, 0, Exit.REMOVED))
    assert earned.champion.player.id == 2
    assert "/top" not in tours.ending(RUSSIAN, earned).text
