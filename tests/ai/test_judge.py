import json
from importlib.resources import files

import pytest

from bot.ai import Depends, review
from bot.ai.evaluation import Evaluation
from bot.ai.judge import Style, Verdict
from bot.game import Move, Rules
from tests.ai.rounds import six_outs_to_gin
from tests.game.positions import KNOCKS_WITH_8, after_drawing
from training.simulator import Rival


def verdict(usual, **others):
    return Verdict(tuple(others.get(style.name.lower(), usual) for style in Style), None)


def test_the_styles_stand_in_the_order_of_the_fitting():
    assert [Rival(style).name.replace("ITSELF", "EQUAL") for style in Style] == [
        style.name for style in Style
    ]


def test_a_figure_is_within_a_third_of_the_cost_against_every_style():
    found = verdict(12, baseline=17, hunter=10)
    assert all(abs(found.figure - cost) <= cost / 3 for cost in found.costs)


def test_costs_that_differ_widely_have_no_figure():
    found = verdict(8, baseline=16)
    assert (found.figure, found.is_sure, found.depends) == (None, True, None)


@pytest.mark.parametrize(
    ("losing", "depends"),
    [
        ({"patient": -2, "hunter": -3}, Depends.KNOCKS_EARLY),
        ({"baseline": -2, "hasty": 0}, Depends.WAITS_FOR_GIN),
        ({"defensive": -1}, None),
    ],
)
def test_a_move_that_is_better_against_some_only_is_not_sure(losing, depends):
    found = verdict(8, **losing)
    assert (found.figure, found.is_sure, found.depends) == (None, False, depends)


def test_a_knock_in_the_first_turn_is_no_mistake():
    assert review([(after_drawing(KNOCKS_WITH_8).view(0), Move.parse("knock Ks"))]) == []


@pytest.mark.parametrize(
    ("rules", "scores", "in_points"),
    [(Rules(), (0, 0), True), (Rules(), (92, 95), False), (Rules(target=None), (0, 0), False)],
)
def test_a_cost_is_in_points_only_while_the_match_is_far_from_its_end(rules, scores, in_points):
    view = after_drawing(KNOCKS_WITH_8, rules=rules).view(0)
    (mistake,) = review([(view, Move.parse("discard 7d"))], scores)
    assert mistake.priced
    if in_points:
        assert mistake.chances is None
        assert 10 < mistake.cost < 50
    else:
        assert 0 < mistake.chances[0] < mistake.chances[1] - 0.1 < 0.9


@pytest.mark.parametrize("name", ["judge_play_on", "judge_knock"])
def test_the_judge_reads_the_style_from_where_it_is_put(name):
    """The style follows the features, so a new feature would otherwise be taken for a style."""
    evaluation = Evaluation(six_outs_to_gin().view(0), (0, 0))
    features = evaluation.prospects.features(evaluation.hand ^ 1 << evaluation.view.new_card, None)
    *weights, _bias = json.loads(files("bot.ai").joinpath("weights", f"{name}.json").read_bytes())[0][0]
    assert len(weights) == len(features) + len(Style)
