from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from bot.ai.network import Network, fitted
from bot.game import DECK, Card

DICE = Random(1)


def layers_of(*sizes):
    return [
        [[DICE.uniform(-3, 3) for _ in range(inputs + 1)] for _ in range(outputs)]
        for inputs, outputs in sizes
    ]


def test_its_sums_are_those_of_exact_arithmetic():
    """So no processor's order of adding can change a move."""

    def on_grid(number):
        return Fraction(round(number * 2**16), 2**16)

    layers = layers_of(*pairwise((40, 9, 5, 4)))
    network = Network(layers)
    for _ in range(10):
        signals = inputs = [DICE.choice((0, 1, DICE.uniform(-5, 5))) for _ in range(40)]
        for layer in layers:
            signals = [*map(on_grid, signals), 1]
            sums = [sum(on_grid(w) * x for w, x in zip(neuron, signals, strict=True)) for neuron in layer]
            signals = [max(each, 0) for each in sums]
        assert list(map(Fraction, network(inputs))) == sums


def test_the_fitted_reader_answers_to_the_last_bit_in_any_order_of_suits():
    """Another order of the suits is another order of its sums over the deck."""
    features = np.random.default_rng(1).uniform(0, 1, (52, 87))
    reader = fitted("opponent")
    answer = reader.over_deck(features)
    assert len(np.unique(answer)) > answer.size * 0.99
    assert (reader.over_deck(np.roll(features, 13, axis=0)) == np.roll(answer, 13, axis=0)).all()


@pytest.mark.parametrize(
    ("group", "hearers"),
    [(0, "2c"), (1, "2d 2h 2s"), (2, "Ac 3c"), (3, "4c"), (4, " ".join(map(str, DECK)))],
    ids=["itself", "same rank", "next to", "one apart", "all"],
)
def test_an_inner_layer_passes_a_cards_signal_to_its_kin(group, hearers):
    network = Network([[[1, 0]], [[*(each == group for each in range(5)), 0]], [[1, 0]]])
    signal = np.array([[card == Card.parse("2c")] for card in DECK])
    added = network.over_deck(signal) - signal
    assert {str(card) for card in DECK if added[card]} == set(hearers.split())
