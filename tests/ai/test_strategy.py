from dataclasses import replace
from random import Random

import pytest

from bot.ai import LEVELS, strategy
from bot.ai.clues import Clues
from bot.game import PRESETS, Action, Move, Phase, Rules, Step, by_seat, deadwood, parse_cards
from bot.game.cards import cards_of, mask_of
from tests.ai.rounds import decisions, played_out, shuffled, six_outs_to_gin
from tests.game.positions import GIN, HOLDS_30, KNOCKS_WITH_8, after_drawing, deal, draw_down_to, play

HOUSE_RULES = {
    **PRESETS,
    "gin only": Rules(knock_limit=0),
    "one round": Rules(target=None, wall=2),
    "short": Rules(target=10, knock_limit=3),
    "no bonuses": Rules(target=500, gin_bonus=0, undercut_bonus=0, big_gin_bonus=0),
    "harsh": Rules(gin_bonus=100, undercut_bonus=100, undercut_penalty=100, spades_double=True),
}
every_level = pytest.mark.parametrize("level", LEVELS)


def choice(level, round_, scores=(0, 0), seed=1):
    return strategy(level, seed=seed).choose(round_.view(round_.turn), scores=scores)


def test_an_unknown_level_is_refused_by_name():
    with pytest.raises(ValueError, match="'hard' is not a level: expected one of easy, normal, strong"):
        strategy("hard")


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(ValueError, match="no move to make"):
        strategy("strong").choose(deal().view(1), scores=(0, 0))


@every_level
def test_shuffling_the_hidden_cards_does_not_change_the_move(level):
    dice = Random(1)
    for round_, move in played_out(shuffled(3, Rules()), [strategy(level, seed=1)] * 2):
        seat = round_.turn
        known = cards_of(Clues.of(round_.view(seat)).picked)
        hidden = [card for card in (*round_.hands[1 - seat], *round_.stock) if card not in known]
        dice.shuffle(hidden)
        theirs, stock = (*known, *hidden[: 10 - len(known)]), tuple(hidden[10 - len(known) :])
        other = replace(round_, hands=by_seat(seat, round_.hands[seat], theirs), stock=stock)
        assert other != round_
        assert choice(level, other) == move


def test_the_seed_varies_the_easy_player():
    round_ = deal("2c 2d 9h 9s Kd Qc 7c 5h 4s Jh", upcard="9c")
    assert {str(choice("easy", round_, seed=seed)) for seed in range(30)} == {"take", "pass"}


@every_level
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_plays_legally_to_the_end_under_any_rules(level, name):
    rules, number = HOUSE_RULES[name], list(HOUSE_RULES).index(name)
    brink = (rules.target or 1) - 1
    scores = [(0, 0), (brink, 0), (0, brink), (brink, brink)][(number + LEVELS.index(level)) % 4]
    turns = list(played_out(shuffled(number, rules), [strategy(level, seed=number)] * 2, scores))
    assert all(move in round_.legal_moves() for round_, move in turns)
    assert len(turns) < 120


@every_level
def test_never_breaks_a_meld(level):
    views = [each for deal_ in range(8) for each in decisions(deal_, Rules(wall=2), level)]
    for view, move in views:
        if view.seat == 0 and move.card is not None:
            left = view.deadwood_by_discard()
            assert left[move.card] <= max(deadwood(view.hand), min(left.values()))


@every_level
def test_takes_the_card_that_gives_gin_and_goes_gin(level):
    round_ = deal(KNOCKS_WITH_8, upcard="4s")
    assert {choice(level, round_, seed=seed) for seed in range(10)} == {Move.parse("take")}
    assert choice(level, play(round_, "take")) == Move.parse("knock 8c")


@every_level
@pytest.mark.parametrize(
    ("bonus", "action"), [(31, Action.BIG_GIN), (10, Action.KNOCK), (None, Action.KNOCK)]
)
def test_declares_big_gin_only_where_it_pays(level, bonus, action):
    assert choice(level, after_drawing(GIN, drawn="5s", rules=Rules(big_gin_bonus=bonus))).action is action


@every_level
def test_knocks_rather_than_let_the_round_go_void(level):
    rules = Rules(wall=2, undercut_bonus=0)
    round_ = draw_down_to(deal("2s 3s 4s 7c 7d 7h Jd Qd Kd Ac", HOLDS_30, rules=rules), 2)
    assert round_.turn == 0
    assert choice(level, round_).action is Action.KNOCK


def test_knocks_for_the_match_where_it_would_otherwise_wait_for_gin():
    round_ = six_outs_to_gin()
    assert choice("strong", round_, scores=(0, 0)).action is Action.DISCARD
    assert choice("strong", round_, scores=(99, 90)).action is Action.KNOCK
    assert choice("strong", replace(round_, rules=Rules(target=None))).action is Action.KNOCK


def test_does_not_wait_for_a_gin_that_pays_nothing():
    rules = Rules(gin_bonus=0, undercut_bonus=0)
    assert choice("strong", six_outs_to_gin(rules)).action is Action.KNOCK


def test_keeps_back_the_card_that_the_opponent_collects():
    for taken, safe in ("Qd", "Kh"), ("Kd", "Qs"):
        round_ = deal("Qs Kh 2c 3c 4c 6h 6d 6s 9d 9h", "8s", taken, "Ad")
        view = play(round_, "pass, take, discard 8s, draw").view(0)
        assert strategy("strong").choose(view) == Move.parse(f"discard {safe}")


@every_level
def test_does_not_take_the_same_card_twice(level):
    view = play(deal("9c 9d 2c 3c 4c 6h 6d Kd Qs Jh", upcard="9h"), "pass, pass").view(0)
    nine = view.upcard
    there_and_back = [(0, Action.TAKE), (0, Action.DISCARD), (1, Action.TAKE), (1, Action.DISCARD)]
    history = tuple(Step(seat, action, nine) for seat, action in there_and_back)
    assert strategy(level).choose(replace(view, phase=Phase.PICK_UP, history=history)) == Move.parse("draw")


def test_clues_follow_what_the_opponent_took_threw_and_left():
    round_ = deal("Ac 2c", "Kd Qd", "5h", "9s 9h 9d")
    round_ = play(
        round_, "pass, take, discard Kd, draw, discard Ac, take, discard 5h, take, discard 2c, draw"
    )
    clues = Clues.of(round_.view(0))
    assert clues.thrown == parse_cards("Kd 5h")
    assert (clues.picked, clues.refused, clues.taken_by_me) == tuple(
        mask_of(parse_cards(cards)) for cards in ("Ac", "2c", "5h")
    )
    assert clues.unseen == mask_of(round_.hands[1] + round_.stock) ^ clues.picked
