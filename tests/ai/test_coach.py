import pickle
from random import Random

import pytest

from benchmarks.reason_facts import Position
from benchmarks.reasons import fault_in
from bot.ai import advise, reasons, review, strategy
from bot.ai.coach import NOTICEABLE, NOTICEABLE_HASTE
from bot.ai.evaluation import Evaluation
from bot.game import PRESETS, Action, Card, Move, Rules, parse_cards
from tests.ai.rounds import decisions, six_outs_to_gin
from tests.game.positions import GIN, HOLDS_30, KNOCKS_WITH_8, after_drawing, deal, draw_down_to, play

RULES = [Rules(wall=2)] * 7 + [*PRESETS.values(), Rules(knock_limit=0)]
ROUNDS = list(enumerate(RULES))


def cost_of(view, move):
    evaluation = Evaluation(view, (0, 0))
    return evaluation.value(evaluation.best) - evaluation.value(move)


def test_a_hint_is_the_strong_move():
    for view, move in decisions(*ROUNDS[0]):
        assert view.seat == 1 or advise(view, (0, 0)).move == move


def test_a_review_of_careless_play_gives_true_reasons_worst_first():
    dice = Random(1)
    for number, rules in ROUNDS:
        views = [view for view, _ in decisions(number, rules) if view.seat == 1]
        played = [(view, dice.choice(view.legal_moves())) for view in views]
        mistakes = review(played, (0, 0))
        assert 1 <= len(mistakes) <= 3
        costs = [mistake.cost for mistake in mistakes]
        assert costs == sorted(costs, reverse=True)
        assert costs[-1] >= NOTICEABLE
        for mistake in mistakes:
            assert (mistake.view, mistake.played) == played[mistake.index]
            assert mistake.better != mistake.played
            assert not fault_in(
                Position(mistake.view, (0, 0)), mistake.reason, mistake.better, mistake.played
            )
        assert pickle.loads(pickle.dumps(mistakes)) == mistakes


def test_the_strong_players_own_rounds_have_no_mistakes():
    for number, rules in ROUNDS:
        assert review([each for each in decisions(number, rules) if each[0].seat == 0], (0, 0)) == []


@pytest.mark.parametrize(
    ("round_", "move", "reason"),
    [
        (
            deal(HOLDS_30, upcard="Kh"),
            "take",
            reasons.CompletesMeld(Card.parse("Kh"), parse_cards("Jh Qh Kh")),
        ),
        (deal(HOLDS_30, upcard="Ks"), "pass", reasons.UpcardDoesNotMeld(Card.parse("Ks"))),
        (play(deal(), "pass, pass"), "draw", reasons.OnlyMove()),
        (after_drawing(GIN), "knock Ks", reasons.Gin(big=False)),
        (after_drawing(GIN, drawn="5s", rules=Rules(big_gin_bonus=31)), "biggin", reasons.Gin(big=True)),
        (after_drawing("4s 5s 6s 7s Jc Jd Jh 2h 3c 4d"), "knock Ks", reasons.KnockEarly(9)),
    ],
)
def test_hints_in_plain_positions(round_, move, reason):
    advice = advise(round_.view(0), (0, 0))
    assert (str(advice.move), advice.reason) == (move, reason)


def test_the_hint_follows_the_score():
    round_ = six_outs_to_gin()
    assert advise(round_.view(0), (0, 0)).reason == reasons.WaitForGin(parse_cards("6c Tc 5d 9d 2s 6s"))
    assert isinstance(advise(round_.view(0), (99, 90)).reason, reasons.KnockWinsMatch)


@pytest.mark.parametrize("scores", [(0, 0), (99, 0), (0, 99)])
@pytest.mark.parametrize(
    ("round_", "played", "better", "reason"),
    [
        (after_drawing(GIN), "discard Ks", "knock Ks", reasons.Gin),
        (after_drawing(GIN), "knock As", "knock Ks", reasons.Gin),
        (deal(KNOCKS_WITH_8, upcard="4s"), "pass", "take", reasons.CompletesMeld),
        (after_drawing(HOLDS_30), "discard 2c", None, reasons.KeepsMeld),
    ],
)
def test_a_missed_gin_and_a_broken_meld_are_always_found(round_, played, better, reason, scores):
    (mistake,) = review([(round_.view(0), Move.parse(played))], scores)
    assert isinstance(mistake.reason, reason)
    assert better in (None, str(mistake.better))


def test_a_missed_gin_is_not_crowded_out_by_dearer_misjudgements():
    left_meld = (deal(HOLDS_30, upcard="Kh").view(0), Move.parse("pass"))
    missed_gin = (after_drawing(GIN).view(0), Move.parse("discard Ks"))
    mistakes = review([left_meld] * 4 + [missed_gin], (0, 0))
    assert len(mistakes) == 3
    assert 4 in [mistake.index for mistake in mistakes]


def test_another_way_to_gin_is_no_mistake():
    view = after_drawing(GIN, drawn="5s").view(0)
    assert strategy("strong").choose(view) == Move.parse("knock 5s")
    assert review([(view, Move.parse("knock As"))], (0, 0)) == []


def test_an_illegal_move_cannot_be_reviewed():
    with pytest.raises(ValueError, match="decision 0: draw is not a legal move"):
        review([(deal().view(0), Move.parse("draw"))], (0, 0))


def test_any_discard_will_do_when_the_round_goes_void():
    view = draw_down_to(deal(HOLDS_30), 0).view(0)
    assert review([(view, Move.parse("discard 9c"))], (0, 0)) == []


def test_a_knock_is_no_mistake_where_waiting_gains_only_a_little():
    knocks = [
        (view, Move(Action.KNOCK, view.best_knock()[0]))
        for number, rules in ROUNDS[:7]
        for view, _ in decisions(number, rules)
        if view.best_knock()
    ]
    slight = [each for each in knocks if NOTICEABLE < cost_of(*each) < NOTICEABLE_HASTE]
    dear = [each for each in knocks if cost_of(*each) > NOTICEABLE_HASTE]
    assert slight
    assert review(slight, (0, 0)) == []
    assert review(dear, (0, 0))
