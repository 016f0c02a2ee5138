"""Runs the fitted networks. `python -m training` makes their weights.

Weights and signals are rounded to a binary grid, on which floats multiply and add without error. So the order
of a sum doesn't matter, and every processor gives the same answer, as replicas of the daily deal must.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.ai.shapes import ALL, NEXT_TO, ONE_APART, SAME_RANK
from bot.game import DECK

Layers = Sequence[Sequence[Sequence[float]]]
"""Layers of neurons. A neuron is its weights, and then its bias."""
Numbers = NDArray[np.float64]

_GRID = 2.0**16
"""With `KIN`'s 64ths, a product has 38 binary places. That leaves a float room for sums up to 2**15."""

_GROUPS = ([1 << card for card in DECK], 1), (SAME_RANK, 2), (NEXT_TO, 2), (ONE_APART, 2), ([ALL] * 52, 64)
KIN = np.array(
    [[[(group[card] >> other & 1) / parts for other in DECK] for group, parts in _GROUPS] for card in DECK]
)
"""For each card, the five sums over the deck that it is shown: itself, its kin in melds, and every card."""


class Network:
    """Dense layers with rectifiers between them. It ignores features beyond those it was fitted to."""

    def __init__(self, layers: Layers) -> None:
        self._layers = [_on_grid(layer).T.copy() for layer in layers]

    def __call__(self, features: Sequence[float]) -> list[float]:
        *hidden, last = self._layers
        signals = _on_grid(features[: len(self._layers[0]) - 1])
        for layer in hidden:
            signals = _rectified(layer, signals)
        odds: list[float] = _sums(last, signals).tolist()
        return odds

    def over_deck(self, features: Sequence[Sequence[float]]) -> Numbers:
        """The outputs for each card. Every inner layer adds to a card what it makes of the card's `KIN`."""
        first, *inner, last = self._layers
        # A suit at a time, the products are too small for NumPy to wake its threads, which would spin.
        signals = _rectified(first, _on_grid(features).reshape(4, 13, -1)[..., : len(first) - 1])
        for layer in inner:
            signals += _rectified(layer, (KIN @ signals.reshape(52, -1)).reshape(4, 13, -1))
        return _sums(last, signals).reshape(52, -1)


def _on_grid(numbers: ArrayLike) -> Numbers:
    return np.rint(np.asarray(numbers, np.float64) * _GRID) / _GRID


def _sums(layer: Numbers, signals: Numbers) -> Numbers:
    sums: Numbers = signals @ layer[:-1] + layer[-1]
    return sums


def _rectified(layer: Numbers, signals: Numbers) -> Numbers:
    return _on_grid(np.maximum(_sums(layer, signals), 0))


@cache
def fitted(name: str) -> Network:
    return Network(json.loads(files("bot.ai").joinpath("weights", f"{name}.json").read_bytes()))
