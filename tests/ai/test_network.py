from random import Random

import pytest

from bot.ai.network import Network

DICE = Random(1)
LAYERS = [
    [[DICE.uniform(-3, 3) for _ in range(inputs + 1)] for _ in range(outputs)]
    for inputs, outputs in ((6, 9), (9, 5), (5, 4))
]
INPUTS = [[DICE.choice((0, 1, DICE.uniform(-40, 40))) for _ in range(6)] for _ in range(50)]


def plainly(inputs):
    for layer in LAYERS:
        outputs = [sum(w * x for w, x in zip(neuron, [*inputs, 1], strict=True)) for neuron in layer]
        inputs = [max(output, 0) for output in outputs]
    return outputs


def test_packed_sums_are_the_plain_ones():
    network = Network(LAYERS)
    for inputs in INPUTS:
        assert network(inputs) == pytest.approx(plainly(inputs), abs=0.01)


def test_an_answer_owes_nothing_to_earlier_calls():
    used = Network(LAYERS)
    assert [used(inputs) for inputs in INPUTS] == [Network(LAYERS)(inputs) for inputs in INPUTS]
