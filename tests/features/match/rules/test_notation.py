import pytest

from bot.features.match.rules.notation import UNPLAYABLE, decode, encode, replay
from bot.game import DECK, Action, Match, Move
from bot.game.moves import BIG_GIN, DRAW, PASS, TAKE
from tests.support.game.records import begun, played_out


def test_every_move_comes_back_from_a_string_of_them_all():
    throws = [Move(action, card) for card in DECK for action in (Action.DISCARD, Action.KNOCK)]
    moves = [TAKE, DRAW, *throws, PASS, BIG_GIN]

    assert decode("".join(map(encode, moves))) == moves


def test_the_stored_codes_keep_their_meaning():
    meant = "pass", "take", "discard Ac", "draw", "knock Ks", "biggin"

    assert decode(".+a-!Z*") == list(map(Move.parse, meant))


def test_a_replay_gives_every_position_of_every_round():
    record = played_out()
    engine = Match.start(record.deals, record.terms.rules)
    replay.cache_clear()

    for index, played in enumerate(record.played):
        so_far = ""
        for move in decode(played.moves):
            so_far += encode(move)
            assert replay(record.seed, record.sheet.after(index), so_far) == engine.round.play(move)
            engine = engine.play(move)
    assert engine.sheet == record.sheet


@pytest.mark.parametrize("moves", ["?", "!", "-", "++", "." * 5000], ids=lambda moves: moves[:3])
def test_damaged_moves_are_unplayable(moves):
    with pytest.raises(UNPLAYABLE):
        replay(begun().seed, begun().sheet, moves)
