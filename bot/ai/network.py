"""Runs the small fitted networks. `python -m training` makes their weights."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import dist, hypot

Layers = Sequence[Sequence[Sequence[float]]]
"""Layers of neurons. A neuron is its weights, and then its bias."""


class Network:
    """Dense layers with rectifiers between them."""

    def __init__(self, layers: Layers) -> None:
        self._layers = [
            [(tuple(map(float, weights)), bias + hypot(*weights) ** 2 / 2) for *weights, bias in layer]
            for layer in layers
        ]

    def __call__(self, features: Sequence[float]) -> list[float]:
        inputs = tuple(map(float, features))
        for layer in self._layers:
            # w·x = (|w|² + |x|² − |w − x|²) / 2, and `dist` is several times quicker than a sum of products.
            half_square = hypot(*inputs) ** 2 / 2
            outputs = [offset + half_square - dist(weights, inputs) ** 2 / 2 for weights, offset in layer]
            inputs = tuple([output if output > 0 else 0.0 for output in outputs])
        return outputs


@cache
def fitted(name: str) -> Network:
    return Network(json.loads(files("bot.ai").joinpath("weights", f"{name}.json").read_text("ascii")))
