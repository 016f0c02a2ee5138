"""A network that learns: backpropagation and Adam, in NumPy."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Slope = Callable[[Array, Array], Array]
"""The gradient of a loss by a network's outputs, given the outputs and the rest of each lesson."""

PADDING = 64
BATCH = 512
PRICE_OF_ERROR = 60
"""How much more a forecast's worth matters than its spread over the endings."""
PRICE_OF_COMPARISON = 800
"""The same for the difference between two moves, which is what decides play and has far less noise."""


def guess_slope(odds: Array, truths: Array) -> Array:
    """Cross-entropy of independent chances."""
    return 0.5 + np.tanh(odds / 2) / 2 - truths


def forecast_slope(odds: Array, lessons: Array, *, in_pairs: bool = False) -> Array:
    """Cross-entropy over the endings, plus the squared error of their worth and of a pair's difference."""
    targets, stakes = np.hsplit(lessons, 2)
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    worth, true_worth = ((each * stakes).sum(axis=1, keepdims=True) for each in (chances, targets))
    error = worth - true_worth
    price = PRICE_OF_ERROR * error
    if in_pairs:
        price += PRICE_OF_COMPARISON * (error - error.reshape(-1, 2)[:, ::-1].reshape(-1, 1))
    return chances - targets + price * chances * (stakes - worth)


class Pupil:
    def __init__(self, widths: Sequence[int], slope: Slope, dice: np.random.Generator) -> None:
        self.widths, self._slope, self._dice = widths, slope, dice
        size = sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths)) + PADDING
        self._weights, self._momentum, self._power, self._settled = np.zeros((4, size), np.float32)
        for layer in self._layers(self._weights):
            layer[:-1] = dice.normal(0, len(layer) ** -0.5, layer[:-1].shape)
        self._settled[:] = self._weights
        self._steps = 0
        self.layers = self._layers(self._settled)
        """A running average of the weights: what plays, and what is saved. The last row holds the biases."""

    def copy(self, layers: Sequence[Array]) -> None:
        """Take over a network that is no wider. Neurons that it lacks count for nothing until they learn."""
        for own, given in zip(self._layers(self._weights), layers, strict=True):
            inputs, outputs = given.shape
            own[:, :outputs] = 0
            own[: inputs - 1, :outputs], own[-1, :outputs] = given[:-1], given[-1]
        self._settled[:] = self._weights

    def study(self, lessons: Array, rate: float, comparisons: Array | None = None) -> None:
        """`comparisons` are pairs of lessons from one position, and are spread over the same steps."""
        steps = len(lessons) // BATCH
        order = self._dice.permutation(len(lessons))
        pairs = self._dice.permutation(0 if comparisons is None else len(comparisons))
        for step in range(steps):
            gradient = self._gradient(lessons[order[step::steps]], self._slope)
            if comparisons is not None:
                batch = comparisons[pairs[step::steps]].reshape(-1, lessons.shape[1])
                gradient += self._gradient(batch, partial(forecast_slope, in_pairs=True))
            self._steps += 1
            self._momentum += 0.1 * (gradient - self._momentum)
            self._power += max(0.002, 1 / self._steps) * (gradient**2 - self._power)
            self._weights -= rate * (self._momentum / (np.sqrt(self._power) + 1e-6) + 0.003 * self._weights)
            self._settled += max(0.002, 10 / (self._steps + 9)) * (self._weights - self._settled)

    def _gradient(self, batch: Array, slope_of: Slope) -> Array:
        layers, signals = self._layers(self._weights), [batch[:, : self.widths[0]]]
        for layer in layers:
            outputs = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(np.maximum(outputs, 0))
        slope = slope_of(outputs, batch[:, self.widths[0] :]) / len(batch)
        gradient = np.zeros_like(self._weights)
        for layer, part, inputs in reversed(list(zip(layers, self._layers(gradient), signals, strict=False))):
            part[:-1], part[-1] = inputs.T @ slope, slope.sum(axis=0)
            if layer is not layers[0]:
                slope = slope @ layer[:-1].T * (inputs > 0)
        return gradient

    def _layers(self, numbers: Array) -> list[Array]:
        layers = []
        for inputs, outputs in pairwise(self.widths):
            layer, numbers = np.split(numbers, [(inputs + 1) * outputs])
            layers.append(layer.reshape(inputs + 1, outputs))
        return layers
