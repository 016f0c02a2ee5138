"""Networks that learn: their losses and backpropagation, in NumPy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bot.ai.network import KIN
from bot.ai.opponent import GUESSES
from training.descent import Array, Descent

PADDING = 128
"""Spare numbers after a layer, which the simulator's vectors may read on into."""
PRICE_OF_ERROR = 60
"""How much more a forecast's worth matters than its spread over the endings."""
PRICE_OF_COMPARISON = 800
"""The same for the difference between two moves, which is what decides play and has far less noise."""
PRICE_OF_PROGRESS = 0.1
"""How much a guess about the whole hand matters, beside one kind of guess about all the cards."""

_KIN = KIN.reshape(-1, 52).astype(np.float32)


class Pupil(ABC):
    BATCH: int
    RATE: float

    def __init__(self, widths: Sequence[int], dice: np.random.Generator) -> None:
        self.widths, self._dice, self._steps = widths, dice, 0
        self._weights = [np.zeros((inputs + 1, outputs), np.float32) for inputs, outputs in self._sizes()]
        self._descents = [Descent(layer.shape) for layer in self._weights]
        for layer in self._weights:
            layer[:-1] = dice.normal(0, (2 * len(layer)) ** -0.5, layer[:-1].shape)
        self._averages = [layer.copy() for layer in self._weights]
        self.layers = [_padded(layer.shape) for layer in self._weights]
        """What plays, and what is saved. The last row holds the biases."""
        self.publish()

    @property
    @abstractmethod
    def lesson_width(self) -> int: ...

    def copy(self, layers: Sequence[Array]) -> None:
        """Take over a network that is no wider. Neurons that it lacks count for nothing until they learn."""
        for own, average, given in zip(self._weights, self._averages, layers, strict=True):
            inputs, outputs = given.shape
            own[:, :outputs] = 0
            own[: inputs - 1, :outputs], own[-1, :outputs] = given[:-1], given[-1]
            average[:] = own
        self.publish()

    def publish(self) -> None:
        """Play by the running average of the weights. Until then, study changes nothing in play."""
        for layer, average in zip(self.layers, self._averages, strict=True):
            layer[:] = average

    def study(self, lessons: Array, pace: float, comparisons: Array | None = None) -> None:
        """`comparisons` are pairs of lessons from one position, and are spread over the same steps."""
        steps = len(lessons) // self.BATCH
        order = self._dice.permutation(len(lessons))
        pairs = self._dice.permutation(0 if comparisons is None else len(comparisons))
        for step in range(steps):
            batch, paired = lessons[order[step::steps]], pairs[step::steps]
            if comparisons is not None:
                batch = np.concatenate([comparisons[paired].reshape(-1, self.lesson_width), batch])
            self._steps += 1
            parts = self._weights, self._gradients(batch, len(paired)), self._descents, self._averages
            for layer, gradient, descent, average in zip(*parts, strict=True):
                layer[:] -= pace * self.RATE * (descent.step(gradient) + 0.003 * layer)
                average[:] += max(0.001, 10 / (self._steps + 9)) * (layer - average)

    def _sizes(self) -> list[tuple[int, int]]:
        return list(pairwise(self.widths))

    @abstractmethod
    def _gradients(self, batch: Array, pairs: int) -> list[Array]:
        """By layer. The batch begins with so many comparisons."""


class Forecaster(Pupil):
    """Learns how a round will end. A lesson is the features, the endings' chances, and their worth."""

    BATCH, RATE = 512, 0.0002

    @property
    def lesson_width(self) -> int:
        return self.widths[0] + 2 * self.widths[-1]

    def _gradients(self, batch: Array, pairs: int) -> list[Array]:
        signals = [batch[:, : self.widths[0]]]
        for layer in self._weights[:-1]:
            signals.append(np.maximum(_sums(layer, signals[-1]), 0))
        odds = _sums(self._weights[-1], signals[-1])
        slope = _forecast_slope(odds, batch[:, self.widths[0] :], pairs) / len(batch)
        gradients = []
        for layer, inputs in zip(self._weights[::-1], signals[::-1], strict=True):
            gradients.append(_gradient(inputs, slope))
            if layer is not self._weights[0]:
                slope = slope @ layer[:-1].T * (inputs > 0)
        return gradients[::-1]


class Reader(Pupil):
    """Learns the opponent's hand. A lesson is each card's features, each card's truths, and the progress."""

    BATCH, RATE = 32, 0.002

    @property
    def lesson_width(self) -> int:
        return 52 * (self.widths[0] + GUESSES) + self.widths[-1] - GUESSES

    def _sizes(self) -> list[tuple[int, int]]:
        first, *inner, last = pairwise(self.widths)
        return [first, *((KIN.shape[1] * inputs, outputs) for inputs, outputs in inner), last]

    def _gradients(self, batch: Array, pairs: int) -> list[Array]:
        size, cards = len(batch), 52 * len(batch)
        features, truths = np.hsplit(batch, [52 * self.widths[0]])
        first, *inner, last = self._weights
        inputs = [features.reshape(cards, -1)]
        added = [np.maximum(_sums(first, inputs[0]), 0)]
        signals = added[0]
        for layer in inner:
            inputs.append((_KIN @ signals.reshape(size, 52, -1)).reshape(cards, -1))
            added.append(np.maximum(_sums(layer, inputs[-1]), 0))
            signals = signals + added[-1]
        slope = _reading_slope(_sums(last, signals).reshape(size, 52, -1), truths).reshape(cards, -1) / cards
        gradients = [_gradient(signals, slope)]
        slope = slope @ last[:-1].T
        for layer in (*inner[::-1], first):
            through = slope * (added.pop() > 0)
            gradients.append(_gradient(inputs.pop(), through))
            if layer is not first:
                slope += (_KIN.T @ (through @ layer[:-1].T).reshape(size, len(_KIN), -1)).reshape(cards, -1)
        return gradients[::-1]


def _reading_slope(odds: Array, truths: Array) -> Array:
    """Cross-entropy of independent chances. Those about the whole hand are averaged over the cards."""
    guesses, progress = np.hsplit(truths, [52 * GUESSES])
    slope = np.empty_like(odds)
    slope[..., :GUESSES] = _chances(odds[..., :GUESSES]) - guesses.reshape(len(odds), 52, -1)
    slope[..., GUESSES:] = (
        PRICE_OF_PROGRESS * (_chances(odds[..., GUESSES:].mean(axis=1)) - progress)[:, None]
    )
    return slope


def _forecast_slope(odds: Array, lessons: Array, pairs: int) -> Array:
    """Cross-entropy over the endings, plus the squared error of their worth and of a pair's difference."""
    targets, stakes = np.hsplit(lessons, 2)
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    worth, true_worth = ((each * stakes).sum(axis=1, keepdims=True) for each in (chances, targets))
    error = worth - true_worth
    price, paired = PRICE_OF_ERROR * error, error[: 2 * pairs].reshape(-1, 2)
    price[: 2 * pairs] += PRICE_OF_COMPARISON * (paired - paired[:, ::-1]).reshape(-1, 1)
    return chances - targets + price * chances * (stakes - worth)


def _chances(odds: Array) -> Array:
    return 0.5 + np.tanh(odds / 2) / 2


def _sums(layer: Array, inputs: Array) -> Array:
    sums: Array = inputs @ layer[:-1] + layer[-1]
    return sums


def _gradient(inputs: Array, slope: Array) -> Array:
    return np.vstack([inputs.T @ slope, slope.sum(axis=0)])


def _padded(shape: tuple[int, ...]) -> Array:
    """Zeros that begin at a cache line, where the simulator reads them fastest."""
    size = shape[0] * shape[1]
    numbers = np.zeros(size + PADDING, np.float32)
    return numbers[-numbers.ctypes.data % 64 // 4 :][:size].reshape(shape)
