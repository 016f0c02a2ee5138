"""The three networks: their shapes, and their files in bot/ai/weights, with a neuron to a line."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import bot.ai
from training.learning import Pupil, forecast_slope, guess_slope

WEIGHTS = Path(bot.ai.__file__).with_name("weights")
SHAPES = {
    "opponent": ((36, 32, 4), guess_slope),
    "play_on": ((72, 96, 32, 27), forecast_slope),
    "knock": ((72, 32, 27), forecast_slope),
}


def untaught(seed: int) -> list[Pupil]:
    dice = np.random.default_rng(seed)
    return [Pupil(widths, slope, dice) for widths, slope in SHAPES.values()]


def load(folder: Path) -> list[Pupil]:
    """Pupils that play by saved weights."""
    pupils = untaught(seed=0)
    for name, pupil in zip(SHAPES, pupils, strict=True):
        saved = json.loads((folder / f"{name}.json").read_text("ascii"))
        for layer, neurons in zip(pupil.layers, saved, strict=True):
            layer[:] = np.transpose(neurons)
    return pupils


def save(pupils: Sequence[Pupil], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, pupil in zip(SHAPES, pupils, strict=True):
        layers = [layer.T.astype(float).round(4).tolist() for layer in pupil.layers]
        text = json.dumps(layers, separators=(",", ":")).replace("],", "],\n")
        (folder / f"{name}.json").write_text(text + "\n", "ascii")
