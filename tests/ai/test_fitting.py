import os
import shutil

import pytest

from bot.ai.evaluation import Evaluation
from bot.game import Phase, Rules
from tests.ai.rounds import decisions
from training.simulator import Simulator
from training.weights import WEIGHTS, load

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not shutil.which(os.environ.get("CXX", "c++")),
    reason="the simulator needs a C++ compiler",
)


def test_the_simulator_sees_a_position_as_the_bot_does():
    """Otherwise the weights would be fitted to one set of features and used with another."""
    simulator = Simulator(load(WEIGHTS), seed=1)
    views = [view for deal in range(6) for view, _ in decisions(deal, Rules(wall=2))]
    views = [view for view in views if view.phase is Phase.DISCARD]
    assert len(views) > 40
    for number, view in enumerate(views):
        scores, discard = (7 * number % 100, 13 * number % 100), view.hand[number % 11]
        evaluation = Evaluation(view, scores)
        features = evaluation.prospects.features(evaluation.hand ^ 1 << discard, discard)
        expected = pytest.approx(list(map(float, features)), abs=1e-3)
        assert simulator.describe(view, scores, discard).tolist() == expected
