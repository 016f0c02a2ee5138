"""Whether the answers to puzzles are right: `python -m benchmarks.puzzles`.

The puzzles are a fresh stock, and learners' reviewed mistakes under varied rules. The strong player plays on
after the answer and after the best wrong move, against four styles, over hands that fit what the solver knew.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.puzzles.trial import PATIENCE, Trial, against_the_lure, at_an_even_score, tried
from bot.ai import review
from bot.ai.puzzles import Position, Problem, Theme, problem_at
from bot.game import DECK, PRESETS, Rules
from training import simulator
from training.puzzles import LEARNERS, OPPONENTS, PER_THEME, generate
from training.simulator import Simulator

RULES = Rules(), Rules(), Rules(), Rules(target=None), PRESETS["classic"], PRESETS["oklahoma"]
FROM_STOCK = 0.6
LEAST_AHEAD, LEAST_GAIN = 0.95, 3


def own_mistakes(players: Simulator, series: str) -> Iterator[Problem]:
    """At most one from a round."""
    for number in count():
        dice = Random(f"{series} mistakes {number}")
        deck, rules, dealer = tuple(dice.sample(DECK, 52)), dice.choice(RULES), dice.randrange(2)
        reach = rules.target if rules.target and number % 3 else 1
        scores = dice.randrange(reach), dice.randrange(reach)
        start = simulator.Position(deck, rules, dealer, scores)
        moves = players.finish(start, (dice.choice(LEARNERS), dice.choice(OPPONENTS)), dice.getrandbits(60))
        doubted = players.doubted(replace(start, moves=moves))
        for place in dice.sample(doubted, len(doubted)):
            at = Position(deck, rules, dealer, scores, tuple(moves), place)
            if (problem := problem_at(at, own=True)) and review([(at.view(), at.played)], scores):
                yield problem
                break


def summary(trials: Sequence[Trial]) -> str:
    return (
        f"{len(trials)}; ahead in {fmean(trial.is_ahead for trial in trials):.1%}, "
        f"by {_mean([trial.gain for trial in trials])} "
        f"({fmean(trial.points for trial in trials):.1f} points, "
        f"{fmean(trial.chance for trial in trials):.1%} of the match); "
        f"with the true hand by {_mean([trial.with_true_hand for trial in trials])}"
    )


def _mean(figures: Sequence[float]) -> str:
    margin = 1.96 * stdev(figures) / sqrt(len(figures)) if len(figures) > 1 else float("inf")
    return f"{fmean(figures):.1f} ± {margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=500, help="default: %(default)s")
    parser.add_argument("--series", default="third", help="names the deals; tune on any but the default")
    args = parser.parse_args()
    players = simulator.fitted_simulator()
    stock = generate(players, args.series, FROM_STOCK * args.puzzles / (PER_THEME * len(Theme)))
    own = islice(own_mistakes(players, args.series), max(args.puzzles - len(stock), 0))
    problems = [*stock, *own]
    trials = [tried(players, problem) for problem in problems]
    groups = {
        **{theme: [trial for trial in trials if trial.problem.puzzle.theme is theme] for theme in Theme},
        "the stock": trials[: len(stock)],
        "own mistakes": trials[len(stock) :],
        "all": trials,
        "against the lure, where it is another move": [
            tried(players, against_the_lure(one)) for one in problems if one.puzzle.lure != one.puzzle.rival
        ],
        "the lure of a puzzle about the score, at 0 : 0": [
            tried(players, at_an_even_score(one)) for one in problems if one.puzzle.at_even_score
        ],
    }
    print(*(f"{name}: {summary(group)}" for name, group in groups.items() if group), sep="\n")
    for style in PATIENCE:
        print(f"against {style.name.lower()}: by {_mean([trial.by_style[style] for trial in trials])}")
    sampled, true = map(fmean, zip(*(trial.deadwoods for trial in trials), strict=True))
    print(f"the opponent's deadwood: {sampled:.1f} in the sampled hands, {true:.1f} in the true ones")
    ahead, gain = fmean(trial.is_ahead for trial in trials), fmean(trial.gain for trial in trials)
    sys.exit(ahead < LEAST_AHEAD or gain < LEAST_GAIN)


if __name__ == "__main__":
    main()
