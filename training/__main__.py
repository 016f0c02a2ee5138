"""Fit the networks from scratch and write them to bot/ai/weights: `python -m training`.

Needs NumPy and a C++20 compiler. Set OPENBLAS_NUM_THREADS=1: the matrices are too small to share out.
"""

import argparse
from pathlib import Path

import numpy as np

from training.simulator import Rival, Simulator
from training.weights import WEIGHTS, save, untaught

PRACTICE = {Rival.BASELINE: 165, Rival.PATIENT: 15, Rival.HASTY: 20, Rival.ITSELF: 10}
"""The matches of one sitting."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sittings", type=int, default=1100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--into", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    pupils = untaught(args.seed)
    simulator = Simulator(pupils, args.seed)
    earlier = simulator.lessons()
    for sitting in range(1, args.sittings + 1):
        for rival, matches in PRACTICE.items():
            simulator.practise(rival, matches)
        latest = simulator.lessons()
        for pupil, old, new in zip(pupils, earlier, latest, strict=True):
            pupil.study(np.concatenate((old, new)), rate=0.003 * (1.02 - sitting / args.sittings))
        earlier = latest
        if sitting % 100 == 0 or sitting == args.sittings:
            save(pupils, args.into)
            results = (
                f"{rival.name.lower()} {simulator.spar(rival, PRACTICE[rival] * 10):.0%}" for rival in Rival
            )
            print(f"sitting {sitting}, against", ", ".join(results), flush=True)


if __name__ == "__main__":
    main()
