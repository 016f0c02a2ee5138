"""Builds selfplay.cpp, and plays in it with the pupils' weights."""

import ctypes
import os
import subprocess
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.ai.clues import Clues
from bot.game import Card, View
from bot.game.cards import mask_of
from training.learning import Array, Pupil


class Rival(IntEnum):
    BASELINE = 0
    PATIENT = 1
    ITSELF = 2
    HASTY = 3
    """Itself, but knocking as soon as it can."""


class Simulator:
    def __init__(self, pupils: Sequence[Pupil], seed: int) -> None:
        """The pupils are those for the opponent, for playing on and for knocking, in this order."""
        self._pupils = pupils
        with TemporaryDirectory() as folder:
            library, source = Path(folder, "selfplay.so"), Path(__file__).with_name("selfplay.cpp")
            flags = ["-std=c++20", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing"]
            compiler = os.environ.get("CXX", "c++")
            subprocess.run([compiler, *flags, "-shared", "-fPIC", source, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))
        self._library.start(ctypes.c_uint64(seed))
        for name, pupil in enumerate(pupils):
            for layer in pupil.layers:
                self._library.add_layer(name, len(layer) - 1, layer.shape[1], layer.ctypes)

    def practise(self, rival: Rival, matches: int) -> None:
        self._library.practise(rival, matches)

    def spar(self, rival: Rival, matches: int) -> float:
        """The share of matches won."""
        return self._library.spar(rival, matches) / matches

    def lessons(self) -> list[Array]:
        """What practice has had to teach each pupil since the last call, a lesson to a row."""
        collected = []
        for name, pupil in enumerate(self._pupils):
            numbers = np.empty(self._library.collect(name, None), np.float32)
            self._library.collect(name, numbers.ctypes)
            collected.append(numbers.reshape(-1, pupil.widths[0] + pupil.widths[-1] * (2 if name else 1)))
        return collected

    def describe(self, view: View, scores: tuple[int, int], discard: Card) -> Array:
        """The features of a discard at `Rules(wall=2)`."""
        clues = Clues.of(view)
        masks = map(ctypes.c_uint64, (mask_of(view.hand), clues.unseen, clues.picked, clues.refused))
        thrown, out = np.array(clues.thrown, np.intc), np.empty(self._pupils[1].widths[0], np.float32)
        self._library.describe(
            *masks, thrown.ctypes, len(thrown), view.stock_size, *scores, discard, out.ctypes
        )
        return out
