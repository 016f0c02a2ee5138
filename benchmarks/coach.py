"""A slow check of `benchmarks.costs` that needs no simulator: `python -m benchmarks.coach patient`.

Baseline plays rounds against an opponent, and each of its decisions is reviewed. From every priced mistake
the round is played out twice by `strong`, on the true cards: after the move made, and after the better one.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.sparring import Baseline
from benchmarks.strength import ENTRANTS, Entrant, Player
from bot.ai import review, strategy
from bot.game import DECK, Action, Move, Round, Rules

EVEN = 0, 0


class Finding(NamedTuple):
    played: Action
    claimed: float
    real: int
    """The points that the better move gained when it was played out."""


def findings(opponent: Entrant, rounds: int, series: str) -> Iterator[Finding]:
    for number in range(rounds):
        round_ = Round.deal(Random(f"{series} {number}").sample(DECK, 52), Rules(), dealer=number % 2)
        players = Baseline(number), opponent(number)
        while round_.result is None:
            move = _choice(round_, players)
            found = review([(round_.view(0), move)], EVEN) if round_.turn == 0 else []
            for mistake in (each for each in found if each.priced):
                made, better = (
                    _lead(round_.play(each), (strategy("strong"), opponent(number)))
                    for each in (move, mistake.better)
                )
                yield Finding(move.action, mistake.cost, better - made)
            round_ = round_.play(move)


def _choice(round_: Round, players: Sequence[Player]) -> Move:
    return players[round_.turn].choose(round_.view(round_.turn), EVEN)


def _lead(round_: Round, players: Sequence[Player]) -> int:
    while round_.result is None:
        round_ = round_.play(_choice(round_, players))
    return round_.result.points[0] - round_.result.points[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", choices=ENTRANTS)
    parser.add_argument("--rounds", type=int, default=2000, help="default: %(default)s")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    args = parser.parse_args()
    kinds = defaultdict(list)
    for found in findings(ENTRANTS[args.opponent], args.rounds, args.series):
        kinds["knocks" if found.played is Action.KNOCK else "other moves"].append(found)
    for kind, found in sorted(kinds.items()):
        _, claimed, real = zip(*found, strict=True)
        margin = 1.96 * stdev(real) / sqrt(len(real)) if len(real) > 1 else float("inf")
        print(f"{len(real)} {kind}: said to cost {fmean(claimed):.1f}, cost {fmean(real):.1f} ± {margin:.1f}")


if __name__ == "__main__":
    main()
