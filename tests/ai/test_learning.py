"""The pupils' backpropagation, against the slope of their losses by the bot's own networks."""

import numpy as np
import pytest

from bot.ai.network import Network
from bot.ai.opponent import GUESSES
from training.descent import Descent
from training.learning import PRICE_OF_COMPARISON, PRICE_OF_ERROR, PRICE_OF_PROGRESS, Forecaster, Reader


def check_gradients(pupil, batch, pairs, loss):
    for place, gradient in enumerate(pupil._gradients(batch, pairs)):
        length = np.linalg.norm(gradient)
        nudge = np.random.default_rng(place).normal(gradient / length, gradient.size**-0.5) * 0.02

        def loss_after(change, place=place):
            layers = [(layer + change if at == place else layer).T for at, layer in enumerate(pupil.layers)]
            return loss(Network(layers))

        slope = (loss_after(nudge) - loss_after(-nudge)) / 2
        assert slope == pytest.approx((gradient * nudge).sum(), rel=0.05), place


def test_the_readers_gradients():
    dice = np.random.default_rng(1)
    reader = Reader((5, 6, 6, 6, GUESSES + 2), dice)
    batch = dice.uniform(0, 1, (4, reader.lesson_width)).astype(np.float32) ** 3

    def surprise(odds, truths):
        return (np.logaddexp(0, odds) - truths * odds).sum()

    def loss(network):
        total = 0
        for features, guesses, progress in (np.split(lesson, [52 * 5, -2]) for lesson in batch):
            odds = network.over_deck(features.reshape(52, -1))
            total += surprise(odds[:, :GUESSES].ravel(), guesses) / 52
            total += PRICE_OF_PROGRESS * surprise(odds[:, GUESSES:].mean(axis=0), progress)
        return total / len(batch)

    check_gradients(reader, batch, 0, loss)


def test_a_forecasters_gradients():
    dice = np.random.default_rng(1)
    forecaster = Forecaster((5, 8, 6, 3), dice)
    parts = dice.normal(size=(40, 5)), dice.dirichlet([1] * 3, 40), dice.uniform(-0.2, 0.2, (40, 3))
    features, targets, stakes = parts

    def loss(network):
        odds = np.exp([network(row) for row in features])
        chances = odds / odds.sum(axis=1, keepdims=True)
        errors = ((chances - targets) * stakes).sum(axis=1)
        gaps = errors[0:10:2] - errors[1:10:2]
        squares = PRICE_OF_ERROR * (errors**2).sum() + PRICE_OF_COMPARISON * (gaps**2).sum()
        return (squares / 2 - (targets * np.log(chances)).sum()) / len(features)

    check_gradients(forecaster, np.hstack(parts).astype(np.float32), 5, loss)


def test_descent_tells_apart_two_features_that_are_nearly_one():
    """Their weights should differ by 2. In as many steps, plain Adam parts them by 0.15."""
    dice = np.random.default_rng(1)
    features = dice.normal(size=(200, 1)) + dice.normal(size=(200, 2)) / 10
    truth, weights, descent = np.array([[1.0], [-1.0]]), np.zeros((2, 1)), Descent((2, 1))
    for step in range(1500):
        gradient = features.T @ features @ (weights - truth + dice.normal()) / 200
        weights -= 0.02 * (1 - step / 1500) * descent.step(gradient.astype(np.float32))
    assert 0.6 < weights[0, 0] - weights[1, 0] < 2.1
