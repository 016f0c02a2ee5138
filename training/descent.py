"""How one layer's weights follow their gradient: Adam in the gradient's own axes, which is known as SOAP.

The features are much alike, so plain Adam creeps along the directions in which they differ.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

_STEPS_PER_AXES = 40


class Descent:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._momentum, self._power = np.zeros((2, *shape), np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in shape]
        self._steps = 0

    def step(self, gradient: Array) -> Array:
        """What to take from the weights, at a rate of 1."""
        self._steps += 1
        memory = max(0.005, 1 / self._steps)
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += memory * (side @ side.T - spread)
        if self._steps % _STEPS_PER_AXES == 0:
            self._axes = [np.linalg.eigh(spread).eigenvectors for spread in self._spreads]
        inputs, outputs = self._axes
        self._momentum += 0.1 * (gradient - self._momentum)
        self._power += memory * ((inputs.T @ gradient @ outputs) ** 2 - self._power)
        stride = inputs.T @ self._momentum @ outputs / (np.sqrt(self._power) + 1e-7)
        # New axes can meet a power that was measured along others.
        step: Array = inputs @ np.clip(stride, -1, 1) @ outputs.T
        return step
