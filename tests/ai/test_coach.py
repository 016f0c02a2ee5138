import pickle
from random import Random

import pytest

from benchmarks.reason_facts import Position
from benchmarks.reasons import fault_in
from bot.ai import LEVELS, Grade, Option, advise, assess, compare, reasons, review, strategy
from bot.ai.coach import NOTICEABLE, NOTICEABLE_HASTE
from bot.ai.evaluation import Evaluation
from bot.ai.explanation import WORTH_A_RULE
from bot.ai.judge import Verdict
from bot.game import PRESETS, Action, Card, Move, Rules, parse_cards
from tests.ai.rounds import decisions, six_outs_to_gin
from tests.game.positions import GIN, HOLDS_30, KNOCKS_WITH_8, after_drawing, deal, draw_down_to, play

RULES = [Rules(wall=2)] * 7 + [*PRESETS.values(), Rules(knock_limit=0)]
ROUNDS = list(enumerate(RULES))


def cost_of(view, move):
    evaluation = Evaluation(view, (0, 0))
    return evaluation.value(evaluation.best) - evaluation.value(move)


def test_a_hint_is_the_strong_move_or_sheds_more_for_next_to_nothing():
    for view, move in decisions(*ROUNDS[0]):
        if view.seat == 0 and (hinted := advise(view).move) != move:
            left = view.deadwood_by_discard()
            assert left[hinted.card] < left[move.card]
            assert cost_of(view, hinted) < WORTH_A_RULE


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
    advice = advise(round_.view(0), (0, 0))
    assert advice.reason == reasons.WaitForGin(advice.move.card, parse_cards("6c Tc 5d 9d 2s 6s"))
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
    if better:
        played_bar = next(option for option in mistake.options if option.move == mistake.played)
        assert mistake.grade is Grade.of(mistake.cost) is Grade.of(played_bar.behind) is Grade.BLUNDER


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
        for number, rules in ROUNDS[5:10]
        for view, _ in decisions(number, rules)
        if view.best_knock()
    ]
    slight = [each for each in knocks if NOTICEABLE < cost_of(*each) < NOTICEABLE_HASTE]
    dear = [each for each in knocks if cost_of(*each) > NOTICEABLE_HASTE]
    assert slight
    assert review(slight, (0, 0)) == []
    assert review(dear, (0, 0))


def test_a_close_call_has_long_bars_and_a_blunder_a_short_one():
    best, close, bad = (Option(Move.parse("draw"), behind).share for behind in (0, 0.5, 15))
    assert best == 1 > close > 0.9
    assert 0 < bad < 0.2


def test_a_move_outside_the_best_three_comes_fourth():
    view, broken = after_drawing(HOLDS_30).view(0), Move.parse("discard 2c")
    (found,) = assess([(view, broken)], start=7)
    assert found.options[:3] == advise(view).options
    assert (found.options[3].move, found.index, found.mistake.index) == (broken, 7, 7)
    assert found.options[3].behind >= NOTICEABLE


def test_a_puzzle_is_explained_against_the_move_that_was_chosen():
    view, broken = after_drawing(HOLDS_30).view(0), Move.parse("discard 2c")
    advice = compare(view, broken)
    assert (advice.reason.card, advice.reason.kept) == (advice.move.card, broken.card)
    assert advice.options[-1].move == broken
    assert compare(view, advice.move) == advise(view)


def test_one_stated_cost_has_one_grade():
    grades = [Grade.of(cost) for cost in (3, 6.4, 6.6, 7.4, 14.4, 14.6, 60)]
    assert grades == [Grade.INACCURACY] * 2 + [Grade.MISTAKE] * 3 + [Grade.BLUNDER] * 2


def test_a_grade_follows_the_stated_cost():
    view = after_drawing(KNOCKS_WITH_8).view(0)
    (mistake,) = review([(view, Move.parse("discard 7d"))])
    assert mistake.grade is Grade.of(mistake.cost) is not Grade.INACCURACY


def test_praise_is_rare_and_only_where_the_natural_move_is_a_mistake():
    own = [each for number, rules in ROUNDS for each in decisions(number, rules) if each[0].seat == 0]
    praised = [found for found in assess(own) if found.praise]
    assert 0 < len(praised) < len(own) / 12
    for found in praised:
        assert review([(found.view, found.praise.natural)])


def test_an_obvious_move_earns_no_praise():
    obvious = [(after_drawing(GIN), "knock Ks"), (deal(HOLDS_30, upcard="Kh"), "take")]
    found = assess([(round_.view(0), Move.parse(move)) for round_, move in obvious])
    assert [each.praise for each in found] == [None, None]


def test_waiting_for_gin_is_not_praised_anew_each_turn():
    view = six_outs_to_gin().view(0)
    assert assess([(view, advise(view).move)])[0].praise is None


@pytest.mark.parametrize("level", LEVELS)
def test_against_the_computer_nothing_depends_on_its_habits_and_a_hint_is_no_mistake(level):
    views = [view for each in ROUNDS[:4] for view, _ in decisions(*each) if view.best_knock()]
    assert views
    for view in views:
        advice, card = advise(view, opponent=level), view.best_knock()[0]
        moves = advice.move, Move(Action.KNOCK, card), Move(Action.DISCARD, card)
        hinted, *others = assess([(view, move) for move in moves], opponent=level)
        assert (advice.depends, hinted.mistake) == (None, None)
        assert not any(each.mistake and each.mistake.depends for each in others)


def test_near_the_end_of_a_match_no_short_bar_goes_without_a_remark():
    """An opponent who waits for gin forgives much at 97, which is no cause to let a bad move pass."""
    scores, unsure = (75, 97), []
    for view, _ in decisions(*ROUNDS[1]) + decisions(*ROUNDS[2]):
        evaluation = Evaluation(view, scores)
        worst = min(
            (move for move in evaluation.candidates() if move.action is not Action.KNOCK),
            key=evaluation.value,
            default=None,
        )
        (found,) = assess([(view, worst or evaluation.best)], scores)
        if not found.mistake:
            assert next(option for option in found.options if option.move == found.played).share > 0.4
        elif not (verdict := Verdict.of(evaluation, worst, found.mistake.better)).is_sure:
            unsure.append((found.mistake, verdict.on_average / verdict.point))
    assert any(cost > 15 for _, cost in unsure)
    assert not any(mistake.priced or mistake.grade is Grade.BLUNDER for mistake, _ in unsure)


def test_a_move_that_the_judge_lets_pass_has_a_longer_bar_than_the_computer_would_give_it():
    scores, bars = (75, 97), []
    for view, _ in decisions(*ROUNDS[2]) + decisions(*ROUNDS[5]):
        evaluation = Evaluation(view, scores)
        for move in evaluation.candidates():
            if evaluation.value(evaluation.best) - evaluation.value(move) > 10:
                (found,) = assess([(view, move)], scores)
                bars += [one.behind for one in found.options if one.move == move and not found.mistake]
    assert bars
    assert max(bars) < 10
