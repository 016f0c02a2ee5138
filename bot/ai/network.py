"""Runs the small fitted networks. `python -m training` makes their weights."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import compress
from operator import ne
from struct import Struct

Layers = Sequence[Sequence[Sequence[float]]]
"""Layers of neurons. A neuron is its weights, and then its bias."""

_PLACES = 20
_UNIT = 1 << _PLACES
"""Inputs and weights are whole numbers of these parts. A sum may then reach 2**23 and still fit its lane."""
_LANE = 64


class _Layer:
    """All of an input's weights lie side by side in one long integer, so one product serves every neuron."""

    def __init__(self, neurons: Sequence[Sequence[float]]) -> None:
        *self.rows, biases = (
            sum(round(weight * _UNIT) << _LANE * lane for lane, weight in enumerate(row))
            for row in zip(*neurons, strict=True)
        )
        # With the top bit of each lane set, a negative sum borrows nothing from its neighbour.
        self._signs = sum(1 << _LANE * (lane + 1) - 1 for lane in range(len(neurons)))
        self._lanes = Struct(f"<{len(neurons)}q")
        self.start = biases * _UNIT + self._signs

    def sums(self, packed: int) -> Sequence[int]:
        return self._lanes.unpack((packed ^ self._signs).to_bytes(self._lanes.size, "little"))


class Network:
    """Dense layers with rectifiers between them. It ignores features beyond those it was fitted to."""

    def __init__(self, layers: Layers) -> None:
        self._first, *self._later = map(_Layer, layers)
        self._last_call = [0.0] * len(self._first.rows), self._first.start

    def __call__(self, features: Sequence[float]) -> list[float]:
        # Most features are as in the last call, and cost nothing. Whole numbers leave no trace of that call.
        (before, packed), layer = self._last_call, self._first
        for row, new, old in compress(
            zip(layer.rows, features, before, strict=False), map(ne, features, before)
        ):
            packed += row * (round(new * _UNIT) - round(old * _UNIT))
        self._last_call = list(features), packed
        for following in self._later:
            active = zip(following.rows, layer.sums(packed), strict=True)
            packed = sum([row * (total >> _PLACES) for row, total in active if total > 0], following.start)
            layer = following
        return [total / _UNIT**2 for total in layer.sums(packed)]


@cache
def fitted(name: str) -> Network:
    return Network(json.loads(files("bot.ai").joinpath("weights", f"{name}.json").read_bytes()))
