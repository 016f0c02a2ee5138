"""How often one player beats another: `python -m benchmarks.strength strong baseline --matches 2000`.

Matches come in pairs on the same decks, with the seats swapped. With --simulated they are played a hundred
times as fast in the C++ simulator of `training`, whose players make the same moves.
"""

import argparse
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from statistics import fmean, quantiles, stdev
from time import process_time
from typing import Protocol

from benchmarks.released import Released
from benchmarks.sparring import Baseline, Patient, Steady
from bot.ai import LEVELS, strategy
from bot.game import PRESETS, Match, Move, Rules, Seed, View, by_seat

RULES = Rules(wall=2)
GAMES = {"usual": RULES, "oklahoma": PRESETS["oklahoma"], "one-round": Rules(wall=2, target=None)}


class Player(Protocol):
    def choose(self, view: View, scores: tuple[int, int]) -> Move: ...


Entrant = Callable[[int], Player]
"""Makes a player from a seed."""

ENTRANTS: dict[str, Entrant] = {
    **{level: partial(strategy, level) for level in LEVELS},
    "baseline": Baseline,
    "patient": lambda seed: Patient(),
    "steady": lambda seed: Steady(),
    "released": lambda seed: Released(),
}


@dataclass
class Record:
    """One player's results."""

    pairs: list[float] = field(default_factory=list)
    """The share won of each pair of matches."""
    seconds: list[float] = field(default_factory=list)
    """CPU time for each decision."""

    @property
    def won(self) -> float:
        return fmean(self.pairs)

    @property
    def margin(self) -> float:
        """Half of the 95% interval. The matches of a pair aren't independent, so pairs are the samples."""
        return 1.96 * stdev(self.pairs) / sqrt(len(self.pairs))

    def __str__(self) -> str:
        result = f"won {self.won:.1%} ± {self.margin:.1%} of {2 * len(self.pairs)} matches"
        if not self.seconds:
            return result
        mean, p99 = fmean(self.seconds), quantiles(self.seconds, n=100)[-1]
        return f"{result}; CPU per decision: mean {mean * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms"


def play(players: Sequence[Player], seed: Seed, rules: Rules) -> tuple[int, tuple[list[float], list[float]]]:
    """Play a match. Returns the winner's seat, and each seat's CPU time for each decision."""
    match = Match.start(seed, rules)
    seconds: tuple[list[float], list[float]] = ([], [])
    while (winner := match.sheet.winner) is None:
        seat, scores = match.round.turn, match.sheet.scores
        view = match.round.view(seat)
        start = process_time()
        move = players[seat].choose(view, (scores[seat], scores[1 - seat]))
        seconds[seat].append(process_time() - start)
        match = match.play(move)
    return winner, seconds


def measure(player: Entrant, opponent: Entrant, matches: int, series: str, rules: Rules = RULES) -> Record:
    """The first player's record over a series of deals, which its name decides."""
    record = Record()
    for pair in range(matches // 2):
        seed = Seed(hashlib.sha256(f"{series} {pair}".encode()).hexdigest())
        wins = 0
        for seat in (0, 1):
            winner, seconds = play(by_seat(seat, player(2 * pair), opponent(2 * pair + 1)), seed, rules)
            wins += winner == seat
            record.seconds += seconds[seat]
        record.pairs.append(wins / 2)
    return record


def simulate(player: str, opponent: str, matches: int, series: str, rules: Rules) -> Record:
    from training.simulator import NAMED, fitted_simulator  # only this needs a compiler

    return Record(fitted_simulator().pairs(NAMED[player], NAMED[opponent], matches // 2, series, rules))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", choices=ENTRANTS, nargs="?", default="strong")
    parser.add_argument("opponent", choices=ENTRANTS, nargs="?", default="baseline")
    parser.add_argument("--matches", type=int, default=200, help="an even number, 4 or more (default: 200)")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    parser.add_argument("--rules", choices=GAMES, default="usual", help="usual is to 100, with a wall of 2")
    parser.add_argument("--simulated", action="store_true")
    args = parser.parse_args()
    if args.matches < 4 or args.matches % 2:
        parser.error("--matches must be an even number, 4 or more")
    plan = args.matches, args.series, GAMES[args.rules]
    if args.simulated:
        record = simulate(args.player, args.opponent, *plan)
    else:
        record = measure(ENTRANTS[args.player], ENTRANTS[args.opponent], *plan)
    print(f"{args.player} against {args.opponent}: {record}")


if __name__ == "__main__":
    main()
