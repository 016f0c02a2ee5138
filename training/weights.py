"""The networks: their shapes, and their files in bot/ai/weights, with a neuron to a line."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import benchmarks
import bot.ai
from training.descent import Array
from training.learning import Forecaster, Pupil, Reader

WEIGHTS = Path(bot.ai.__file__).with_name("weights")
RELEASED = Path(benchmarks.__file__).with_name("released")


class Shape(NamedTuple):
    kind: type[Pupil]
    widths: Sequence[int]


Shapes = Mapping[str, Shape]
SHAPES: Shapes = {
    "opponent": Shape(Reader, (87, 48, 48, 48, 48, 21)),
    "play_on": Shape(Forecaster, (140, 192, 64, 27)),
    "knock": Shape(Forecaster, (140, 96, 27)),
}
JUDGE_SHAPES: Shapes = {
    "judge_play_on": Shape(Forecaster, (148, 192, 64, 27)),
    "judge_knock": Shape(Forecaster, (148, 96, 27)),
}


def untaught(seed: int, shapes: Shapes = SHAPES) -> list[Pupil]:
    """Each has dice of its own, so that they can study at the same time."""
    dice = np.random.default_rng(seed).spawn(len(shapes))
    return [kind(widths, own) for (kind, widths), own in zip(shapes.values(), dice, strict=True)]


def load(folder: Path, shapes: Shapes = SHAPES, seed: int = 0) -> list[Pupil]:
    """Pupils that play by saved weights, which may be narrower. One of another depth starts untaught."""
    pupils = untaught(seed, shapes)
    for name, pupil in zip(shapes, pupils, strict=True):
        if len(layers := _read(folder, name)) == len(pupil.layers):
            pupil.copy(layers)
    return pupils


def frozen(folder: Path) -> list[Pupil]:
    """The same, but just as they were saved."""
    shapes = {}
    for name, shape in SHAPES.items():
        layers = _read(folder, name)
        shapes[name] = Shape(shape.kind, (len(layers[0]) - 1, *(layer.shape[1] for layer in layers)))
    return load(folder, shapes)


def _read(folder: Path, name: str) -> list[Array]:
    return [np.array(neurons, np.float32).T for neurons in json.loads((folder / f"{name}.json").read_bytes())]


def save(pupils: Sequence[Pupil], folder: Path, shapes: Shapes = SHAPES) -> None:
    for name, pupil in zip(shapes, pupils, strict=True):
        write(folder / f"{name}.json", [layer.T.astype(float).round(4).tolist() for layer in pupil.layers])


def write(path: Path, rows: Sequence[object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rows, separators=(",", ":")).replace("],", "],\n") + "\n", "ascii")
