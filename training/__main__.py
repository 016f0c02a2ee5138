"""Fit the networks and write them to bot/ai/weights: `python -m training`.

Needs NumPy and a C++20 compiler. Set OPENBLAS_NUM_THREADS=1: the matrices are too small to share out.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.game import PRESETS, Rules
from bot.game.rules import RANGES
from training.descent import Array
from training.simulator import USUAL, Rival, Shelf, Simulator
from training.sittings import HEAD_START, SITTINGS, sittings
from training.weights import JUDGE_SHAPES, RELEASED, WEIGHTS, load, save, untaught, write

PRACTICE = {
    Rival.ITSELF: 15,
    Rival.RELEASED: 27,
    Rival.EARLIER: 8,
    Rival.BASELINE: 24,
    Rival.PATIENT: 8,
    Rival.HASTY: 6,
    Rival.HUNTER: 4,
    Rival.DEFENSIVE: 4,
    Rival.CARELESS: 4,
}
"""The matches that each thread plays in a sitting."""
JUDGING = {rival: 12 for rival in Rival if rival < Rival.EARLIER}
JUDGES_PACE = 5
"""At the usual pace it learns too little of how the styles differ, and prices knocks too much alike."""
COUNTED_ROUNDS = 20_000


def varied_rules(dice: Random) -> list[Rules]:
    def either(usual: int, other: int) -> int:
        return dice.choice((usual, usual, other))

    house = [
        Rules(
            target=either(100, dice.randint(10, 250)),
            knock_limit=either(10, either(dice.randint(1, 9), 0)),
            gin_bonus=either(dice.randint(20, 30), dice.randint(0, 100)),
            undercut_bonus=either(dice.randint(10, 30), dice.randint(0, 100)),
            undercut_penalty=either(0, either(dice.randint(0, 30), dice.randint(0, 100))),
            wall=dice.choice((0, 2)),
        )
        for _ in range(80)
    ]
    house += [replace(rules, target=None) for rules in house[:20]]
    one_round = [Rules(target=None), Rules(target=None, wall=2)]
    return house + [USUAL] * 140 + [Rules()] * 80 + [PRESETS["oklahoma"]] * 35 + one_round * 40


def fit_player(into: Path, count: int, seed: int) -> None:
    pupils, earlier, dice = load(RELEASED, seed=seed), untaught(seed), Random(seed)
    shelves = {Shelf.LATEST: pupils, Shelf.EARLIER: earlier}
    versions: list[list[list[Array]]] = []

    def latest() -> list[list[Array]]:
        return [[layer.copy() for layer in pupil.layers] for pupil in pupils]

    def recall() -> None:
        for pupil, layers in zip(earlier, dice.choice(versions or [latest()]), strict=True):
            pupil.copy(layers)

    for sitting in sittings(shelves, PRACTICE, varied_rules(dice), count, seed, HEAD_START):
        if sitting % 100 == 0 or sitting == count:
            versions.append(latest())
            save(pupils, into)
            print(f"sitting {sitting} of {count}", flush=True)
        recall()


def fit_judge(folder: Path, count: int, seed: int) -> None:
    """It starts as a copy of the player's forecasts, and learns what each style of opponent changes."""
    player, judge = load(folder), untaught(seed, JUDGE_SHAPES)
    for pupil, model in zip(judge, player[1:], strict=True):
        pupil.copy(model.layers)
    shelves = {Shelf.LATEST: player, Shelf.JUDGE: judge}
    for _ in sittings(shelves, JUDGING, varied_rules(Random(seed)), count, seed, top_pace=JUDGES_PACE):
        pass
    save(judge, folder, JUDGE_SHAPES)


def count_rounds(folder: Path, seed: int) -> None:
    simulator = Simulator({Shelf.LATEST: load(folder)}, seed)
    limits = (replace(USUAL, knock_limit=limit) for limit in RANGES["knock_limit"])
    write(folder / "rounds.json", [simulator.endings(rules, COUNTED_ROUNDS) for rules in limits])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sittings", type=int, default=SITTINGS, help="for the player; 0 keeps it as it is")
    parser.add_argument("--judge-sittings", type=int, default=300, help="the same for the judge")
    parser.add_argument("--count-rounds", action="store_true", help="this changes the frozen partner too")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--into", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if args.count_rounds:
        count_rounds(args.into, args.seed)
    if args.sittings:
        fit_player(args.into, args.sittings, args.seed)
    if args.judge_sittings:
        fit_judge(args.into, args.judge_sittings, args.seed)


if __name__ == "__main__":
    main()
