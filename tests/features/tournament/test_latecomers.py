"""Who may join a tournament after its start, with no Redis and no Telegram."""

import random

import pytest

from bot.features.people.rules.players import Player
from bot.features.season.rules import tournament_points
from bot.features.tournament.rules import entries, progress
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Exit, Stage, TournamentWhy
from tests.support.game.cups import decided, paired, signed_up
from tests.support.game.records import refused

LATE = Player(100, "Поздний")


def begun(count, system=System.LEAGUE):
    return paired(entries.start(signed_up(count, system), {}))


def with_latecomer(tournament, player=LATE):
    return entries.set_ready(entries.join(tournament, player, 0), player.id, True)


@pytest.mark.parametrize(("size", "tours"), [(7, 4), (8, 4), (13, 5), (16, 5)])
def test_a_latecomer_plays_every_later_tour_and_adds_none(size, tours):
    dice = random.Random(size)
    tournament = with_latecomer(begun(size))
    while tournament.is_live:
        tournament = paired(decided(tournament, dice))
    pairs = [frozenset(game.players) for tour in tournament.tours for game in tour if not game.is_bye]
    assert (tournament.stage, len(tournament.tours)) == (Stage.FINISHED, tours)
    assert sum(size in pair for pair in pairs) == tours - 1
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize(("size", "last"), [(8, 2), (9, 3)])
def test_a_swiss_takes_latecomers_until_half_its_tours_are_played(size, last):
    tournament, dice = begun(size), random.Random(1)
    while len(tournament.tours) < last:
        tournament = paired(decided(tournament, dice))
    assert with_latecomer(tournament).entrants[-1].joined_tour == last
    slow = entries.set_ready(decided(entries.join(tournament, LATE, 0), dice), LATE.id, True)
    with refused(TournamentWhy.TOO_LATE_TO_JOIN):
        entries.check_joined(slow, LATE.id)
    with refused(TournamentWhy.TOO_LATE_TO_JOIN):
        entries.join(decided(tournament, dice), LATE, 0)


@pytest.mark.parametrize(("size", "system"), [(6, System.LEAGUE), (8, System.KNOCKOUT)])
def test_no_other_system_takes_them(size, system):
    with refused(TournamentWhy.TOO_LATE_TO_JOIN):
        entries.join(begun(size, system), LATE, 0)


def test_someone_who_joined_but_opened_the_bot_only_after_the_start_is_a_latecomer():
    tournament = paired(entries.start(entries.join(signed_up(7), LATE, 0), {}))
    assert tournament.seed_of(LATE.id) is None
    assert entries.set_ready(tournament, LATE.id, True).seed_of(LATE.id) == 7


def test_a_pairing_made_before_a_latecomer_came_is_dropped():
    between = decided(begun(7), random.Random(1))
    joined = with_latecomer(between)
    assert progress.advance(joined, between, progress.pair(between)) is joined


def test_someone_who_is_arriving_can_be_forgotten_or_banned():
    tournament = begun(7)
    waiting = entries.join(tournament, LATE, 0)
    assert LATE.id in waiting.user_ids
    assert entries.ban(waiting, LATE.id) == tournament
    assert entries.forget(waiting, LATE.id, Player()) == tournament
    assert not entries.forget(entries.cancel(waiting), LATE.id, Player()).arriving


def test_a_latecomer_who_only_had_byes_takes_no_place_and_no_points():
    tournament = decided(with_latecomer(begun(7)), random.Random(1))
    for user_id in range(1, 8):
        tournament = entries.withdraw(tournament, user_id, Exit.LEFT)
    while tournament.is_live:
        tournament = paired(tournament)

    assert (tournament.table[-1].player, tournament.table[-1].wins) == (7, 3)
    assert tournament.podium == tuple(row.player for row in tournament.table[:3])
    assert LATE not in dict(tournament_points(tournament))
