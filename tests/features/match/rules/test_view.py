from dataclasses import replace

import pytest

from bot.errors import Damaged
from bot.features.match.rules import turns
from bot.features.match.rules.origin import CHALLENGE, Origin
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import view
from bot.features.people.rules.players import Player
from bot.game.moves import TAKE
from tests.support.game.records import ANYA, BORIS, NOW, begun, offered, played_out, played_until

each_reader = pytest.mark.parametrize("seat", [0, 1, None])


@pytest.mark.parametrize("moves", range(6))
def test_each_seat_has_its_own_hand_whoever_is_to_move_and_an_onlooker_has_none(moves):
    record = played_until(begun(), lambda record: record.number == moves)

    for seat in 0, 1:
        assert (view(record, seat).round.seat, view(record, seat).turn) == (seat, record.round.turn)
        assert view(record, seat).round.hand == record.round.hands[seat]
    assert view(record).round is None


def test_the_waiting_player_sees_a_turn_only_when_it_is_whole():
    before = begun()
    after, moving = turns.play(before, TAKE, NOW), before.round.turn

    assert view(after, 1 - moving).round == view(before, 1 - moving).round
    assert view(after, moving).round.new_card == before.round.first_upcard


def test_a_slip_is_known_only_to_the_player_who_made_it():
    record = turns.play(begun(), TAKE, NOW)
    moving = record.round.turn
    record = replace(record, slip=int(record.round.hands[moving][0]))

    assert view(record, moving).slip == record.slip
    assert view(record, 1 - moving).slip is view(record).slip is None


@each_reader
def test_the_key_comes_with_the_end_and_fits_the_seal(seat):
    record = begun()

    assert (view(record, seat).key, view(record, seat).seal) == (None, record.deals.commitment)
    for over in played_out(record), turns.resign(record, ANYA.id):
        assert (view(over, seat).key, view(over, seat).round) == (record.seed, None)


@each_reader
def test_an_origin_may_keep_the_key_for_good(seat):
    record = begun(origin=Origin(shows_seed=False))
    won = played_out(record)

    assert view(turns.resign(record, ANYA.id), seat).key is None
    assert view(won, seat).key is view(won, seat, len(won.played) - 1).key is None


@each_reader
def test_only_the_winning_rounds_view_knows_of_the_end(seat):
    record = played_out()
    *earlier, last = (view(record, seat, index) for index in range(len(record.played)))

    assert earlier
    for index, match in enumerate(earlier):
        assert (match.ending, match.winner, match.key, match.round) == (None, None, None, None)
        assert (match.sheet, match.result) == (record.sheet.after(index + 1), record.result(index))
    assert (last.ending, last.winner, last.key) == (Ending.WON, record.winner, record.seed)


def test_the_round_before_a_resignation_did_not_end_the_match():
    record = turns.resign(played_until(begun(), lambda record: record.played), ANYA.id)

    assert view(record, 0, 0).ending is view(record, 0, 0).key is None


@pytest.mark.parametrize(
    ("opponent", "origin", "hints"),
    [
        (Player(level="easy"), CHALLENGE, True),
        (Player(level="easy"), Origin(hints=False), False),
        (BORIS, CHALLENGE, False),
    ],
)
def test_hints_take_a_computer_and_an_origin_that_allows_them(opponent, origin, hints):
    assert view(begun(players=(ANYA, opponent), origin=origin), 0).hints is hints


def test_a_challenge_has_no_cards_and_no_seal():
    match = view(offered(), 0)

    assert match.is_open
    assert (match.round, match.cuts, match.seal, match.key) == (None, (), "", None)


@pytest.mark.parametrize("moves", ["?", "", "--"])
def test_a_round_that_does_not_replay_to_its_end_is_damaged(moves):
    record = played_out()
    record = replace(record, played=(record.played[0]._replace(moves=moves), *record.played[1:]))

    with pytest.raises(Damaged):
        view(record, 0, 0)
