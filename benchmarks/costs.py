"""Whether a review's costs hold against each style of opponent: `python -m benchmarks.costs`.

Learners play rounds against the style, and their decisions are reviewed by the bot's own code. From each
reported mistake the simulator plays both moves on, with the opponent's true hand and the stock reshuffled.
A level of the computer is named to the review, as it is in a match against it.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from bot.ai import LEVELS, Mistake, review
from bot.game import DECK, Action, Rules
from training.simulator import NAMED, Position, Rival, Simulator, fitted_simulator

LEARNERS = Rival.BASELINE, Rival.NORMAL, Rival.EASY
STYLES = list(NAMED)
ORDERS = 12


class Trial(NamedTuple):
    kind: str
    said: float
    real: float
    """Like `said`, in points or in percent of the chance of winning the match."""


def deal(dice: Random) -> Position:
    """Half are at 0 : 0, a third at any score, and the rest decide a one-round match."""
    position = Position(dice.sample(DECK, 52), Rules(), dealer=dice.randrange(2))
    anywhere = replace(position, scores=(dice.randrange(100), dice.randrange(100)))
    return dice.choices((position, anywhere, replace(position, rules=Rules(target=None))), (3, 2, 1))[0]


def trials(
    simulator: Simulator, style: Rival, rounds: int, series: str, heir: Rival, knocks: Counter[bool]
) -> Iterator[Trial]:
    """`heir` plays on for the learner. `knocks` counts their ordinary knocks, by whether one was reported."""
    dice = Random(f"{series} {style}")
    level = next((name for name in LEVELS if NAMED[name] is style), None)
    for number in range(rounds):
        start, seed = deal(dice), dice.getrandbits(60)
        round_, moves = start.round(), simulator.finish(start, (LEARNERS[number % 3], style), seed)
        doubted = simulator.doubted(replace(start, moves=moves))
        for played, move in enumerate(moves):
            found = review([(round_.view(0), move)], start.scores, level) if played in doubted else []
            for mistake in found:
                position, orders = replace(start, moves=moves[:played]), ORDERS if mistake.priced else 2
                made, better = (
                    simulator.play_on(position, each, (heir, style), seed, orders)
                    for each in (move, mistake.better)
                )
                yield _trial(mistake, better[0] - made[0], better[1] - made[1])
            round_ = round_.play(move)
        if round_.turn == 0 and move.action is Action.KNOCK and round_.result.layouts[0].loose:
            knocks[bool(found)] += 1


def _trial(mistake: Mistake, points: float, chance: float) -> Trial:
    if not mistake.priced:
        return Trial("depends on the opponent" if mistake.depends else "with no figure", 0, points)
    if mistake.chances:
        return Trial("in % of the match", 100 * (mistake.chances[1] - mistake.chances[0]), 100 * chance)
    kind = "knocks" if mistake.played.action is Action.KNOCK else "other moves"
    return Trial(f"{kind} in points", mistake.cost, points)


def summary(found: Sequence[Trial]) -> str:
    _, said, real = zip(*found, strict=True)
    margin = 1.96 * stdev(real) / sqrt(len(real)) if len(real) > 1 else float("inf")
    claim = f"said {fmean(said):.1f}, " if any(said) else ""
    return f"{len(found)} {found[0].kind}: {claim}cost {fmean(real):.1f} ± {margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=STYLES, help=f"default: {' '.join(STYLES)}")
    parser.add_argument("--rounds", type=int, default=2000, help="for each style (default: %(default)s)")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    parser.add_argument("--played-on-by", choices=NAMED, default="strong")
    args = parser.parse_args()
    if unknown := set(args.styles) - set(NAMED):
        parser.error(f"no such style: {', '.join(sorted(unknown))}")
    simulator, heir = fitted_simulator(), NAMED[args.played_on_by]
    everyone = defaultdict(list)
    for style in args.styles:
        kinds, knocks = defaultdict(list), Counter[bool]()
        for trial in trials(simulator, NAMED[style], args.rounds, args.series, heir, knocks):
            kinds[trial.kind].append(trial)
            everyone[trial.kind].append(trial)
        print(f"{style}: {knocks[True]} of {knocks.total()} ordinary knocks are reported")
        for _, found in sorted(kinds.items()):
            print(f"  {summary(found)}", flush=True)
    print("all of these:", *(summary(found) for _, found in sorted(everyone.items())), sep="\n  ")


if __name__ == "__main__":
    main()
