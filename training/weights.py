"""The networks: their shapes, and their files in bot/ai/weights, with a neuron to a line."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import benchmarks
import bot.ai
from training.learning import Pupil, Slope, forecast_slope, guess_slope

Shapes = Mapping[str, tuple[Sequence[int], Slope]]

WEIGHTS = Path(bot.ai.__file__).with_name("weights")
RELEASED = Path(benchmarks.__file__).with_name("released")
SHAPES: Shapes = {
    "opponent": ((58, 96, 8), guess_slope),
    "play_on": ((121, 192, 64, 27), forecast_slope),
    "knock": ((121, 128, 27), forecast_slope),
}
JUDGE_SHAPES: Shapes = {
    "judge_play_on": ((129, 192, 64, 27), forecast_slope),
    "judge_knock": ((129, 128, 27), forecast_slope),
}


def untaught(seed: int, shapes: Shapes = SHAPES) -> list[Pupil]:
    dice = np.random.default_rng(seed)
    return [Pupil(widths, slope, dice) for widths, slope in shapes.values()]


def load(folder: Path, shapes: Shapes = SHAPES, seed: int = 0) -> list[Pupil]:
    """Pupils that play by saved weights, which may be those of narrower networks."""
    pupils = untaught(seed, shapes)
    for name, pupil in zip(shapes, pupils, strict=True):
        pupil.copy([np.transpose(neurons) for neurons in json.loads((folder / f"{name}.json").read_bytes())])
    return pupils


def frozen(folder: Path) -> list[Pupil]:
    """The same, but no wider than they were saved, so that they play as fast as they can."""
    shapes = {}
    for name, (_, slope) in SHAPES.items():
        layers = json.loads((folder / f"{name}.json").read_bytes())
        shapes[name] = (len(layers[0][0]) - 1, *map(len, layers)), slope
    return load(folder, shapes)


def save(pupils: Sequence[Pupil], folder: Path, shapes: Shapes = SHAPES) -> None:
    for name, pupil in zip(shapes, pupils, strict=True):
        write(folder / f"{name}.json", [layer.T.astype(float).round(4).tolist() for layer in pupil.layers])


def write(path: Path, rows: Sequence[object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rows, separators=(",", ":")).replace("],", "],\n") + "\n", "ascii")
