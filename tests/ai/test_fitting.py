import os
import shutil
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

from benchmarks.costs import trials
from benchmarks.strength import ENTRANTS
from bot.ai.endings import ENDINGS
from bot.ai.evaluation import Evaluation
from bot.game import DECK, PRESETS, Action, Phase, Rules, by_seat
from bot.game.cards import mask_of
from training.__main__ import JUDGING, PRACTICE
from training.simulator import NAMED, USUAL, Position, Rival, Shelf, Simulator, fitted_simulator
from training.sittings import MATCHES, sittings
from training.weights import RELEASED, load

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not shutil.which(os.environ.get("CXX", "c++")),
    reason="the simulator needs a C++ compiler",
)


def decisions(simulator, rival, rounds):
    for number in range(rounds):
        rules = (Rules(wall=2), PRESETS["oklahoma"], Rules(target=None, undercut_penalty=10))[number % 3]
        scores = (37 * number % 100, 53 * number % 100) if rules.target else (0, 0)
        position = Position(Random(number).sample(DECK, 52), rules, number % 2, scores)
        round_, moves = position.round(), simulator.finish(position, (rival, rival), seed=1)
        for played, move in enumerate(moves):
            view = round_.view(round_.turn)
            yield view, by_seat(round_.turn, *scores), move, replace(position, moves=moves[:played])
            round_ = round_.play(move)


def check_features(simulator):
    """Otherwise the weights would be fitted to one set of features and used with another."""
    turns = list(decisions(simulator, Rival.ITSELF, 4))
    assert len(turns) > 80
    for number, (view, scores, _, position) in enumerate(turns):
        held = view.hand if view.phase is Phase.DISCARD else (*view.hand, view.discards[-1])
        discard = held[number % 11]
        features = Evaluation(view, scores).prospects.features(mask_of(held) ^ 1 << discard, discard)
        expected = pytest.approx(list(map(float, features)), abs=2e-3)
        assert simulator.describe(position, discard).tolist() == expected


def check_moves(simulator, name):
    """Otherwise its figures would be those of other players. Only ties may fall differently."""
    player, turns = ENTRANTS[name](0), list(decisions(simulator, NAMED[name], 5))
    differences = [(player.choose(view, scores), move) for view, scores, move, _ in turns]
    differences = [(own, move) for own, move in differences if own != move]
    assert len(turns) > 100
    assert len(differences) <= 2, name
    assert all(own.action is move.action in (Action.DISCARD, Action.KNOCK) for own, move in differences)


def check_costs(simulator):
    """So few rounds can tell a real cost from none. benchmarks.costs holds it to a third."""
    found = trials(simulator, Rival.STEADY, 200, "test", Rival.ITSELF, Counter())
    priced = [trial for trial in found if trial.said]
    assert len(priced) > 40
    assert 0.4 < sum(trial.real for trial in priced) / sum(trial.said for trial in priced) < 2


def check_practice():
    """Comparisons come in pairs from one position, and a fit moves every network, its new inputs included."""
    pupils = load(RELEASED)
    shelves, before = {Shelf.LATEST: pupils}, [pupil.layers[0].copy() for pupil in pupils]
    simulator = Simulator(shelves, seed=1)
    simulator.practise(Rival.RELEASED, 2)
    best, other = simulator.comparisons().swapaxes(0, 1)
    assert len(best) > 20
    assert (best[:, -len(ENDINGS) :] == other[:, -len(ENDINGS) :]).all()
    assert (best != other).any(axis=1).all()
    assert list(sittings(shelves, {Rival.RELEASED: 6}, [USUAL], count=1, seed=1)) == [1]
    for pupil, layer in zip(pupils[:2], before, strict=False):
        assert 0 < np.abs(pupil.layers[0] - layer)[-2].max() < 0.1


def test_the_simulator_sees_and_plays_as_the_bot_does():
    """One test, since each process that ran a part of it would compile the simulator anew."""
    simulator = fitted_simulator()
    check_features(simulator)
    for name in ("strong", "released", "patient", "steady"):
        check_moves(simulator, name)
    assert fmean(simulator.pairs(Rival.ITSELF, Rival.BASELINE, 100, "test")) > 0.77
    assert fmean(simulator.pairs(Rival.ITSELF, Rival.RELEASED, 500, "test")) > 0.52
    assert fmean(simulator.pairs(Rival.PATIENT, Rival.BASELINE, 200, "test")) > 0.7
    check_costs(simulator)
    check_practice()


def test_an_exploiter_gets_as_many_matches_as_the_main_fit():
    assert sum(PRACTICE.values()) == MATCHES


def test_one_style_is_kept_out_of_the_fitting():
    assert Rival.STEADY not in {*PRACTICE, *JUDGING}
