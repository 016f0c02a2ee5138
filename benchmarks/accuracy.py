"""Whether a match's summing-up can be trusted: `python -m benchmarks.accuracy`.

Accuracy should order the levels, and give one player about the same figure under any rules. Luck should
average zero however unequal the players are, and go with the result. Every match has decks of its own.
"""

import argparse
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import correlation, fmean, linear_regression, stdev
from time import process_time

from benchmarks.strength import ENTRANTS, RULES
from bot.ai.accuracy import Decision, accuracy
from bot.ai.analysis import Analysis, Event, pieces, sum_up
from bot.game import PRESETS, Match, Rules, Seed, Sheet, by_seat

RULE_SETS = {"to 100": RULES, "Oklahoma": PRESETS["oklahoma"], "one round": Rules(wall=2, target=None)}
SERIES = (
    # The players, the rules, the matches, and in how many of them the decisions are judged, which is slow.
    ("strong", "easy", "to 100", 24, 14),
    ("strong", "strong", "to 100", 16, 0),
    ("normal", "normal", "to 100", 16, 16),
    ("patient", "baseline", "to 100", 100, 8),
    ("baseline", "baseline", "to 100", 50, 8),
    ("baseline", "baseline", "Oklahoma", 60, 5),
    ("baseline", "baseline", "one round", 100, 60),
)
ALL_MOVES = range(1000)
HEADING = """\
| Players | Rules | Matches | Accuracy | Points | Luck | Correlation: round; match | Slope |
|---|---|---|---|---|---|---|---|"""


@dataclass(frozen=True)
class Analysed:
    sheet: Sheet
    events: list[Event]
    analysis: Analysis
    seconds: float

    @property
    def margin(self) -> int:
        return self.sheet.scores[0] - self.sheet.scores[1]

    def decisions(self, seat: int) -> list[Decision]:
        return [one.what for one in self.events if one.seat == seat and isinstance(one.what, Decision)]


def play(names: Sequence[str], rules: Rules, series: str, number: int, *, judged: bool) -> Analysed:
    players = [ENTRANTS[name](2 * number + seat) for seat, name in enumerate(names)]
    match = Match.start(Seed(hashlib.sha256(f"{series} {number}".encode()).hexdigest()), rules)
    events, seconds = [], 0.0
    while not match.sheet.is_over:
        start, moves = match, []
        while match.sheet == start.sheet:
            seat = match.round.turn
            moves.append(players[seat].choose(match.round.view(seat), by_seat(seat, *match.sheet.scores)))
            match = match.play(moves[-1])
        began, unjudged = process_time(), () if judged else ALL_MOVES
        for piece in pieces(len(start.sheet.lines), start.round, moves, start.sheet.scores, unjudged):
            events += piece()
        seconds += process_time() - began
    return Analysed(match.sheet, events, sum_up(events, match.sheet, match.sheet.winner), seconds)


def per(totals: Sequence[float], counts: Sequence[int]) -> str:
    """The mean for each thing counted, and its 95% interval. The matches are the samples."""
    mean = sum(totals) / sum(counts)
    errors = [total - mean * count for total, count in zip(totals, counts, strict=True)]
    return f"{mean:.1f} ± {1.96 * stdev(errors) / sqrt(len(errors)) / fmean(counts):.1f}"


def figures(names: Sequence[str], matches: Sequence[Analysed], judged: int) -> list[str]:
    """The cells of a row, as `HEADING` names them. Points and luck are the first player's."""
    accuracies = []
    for name in dict.fromkeys(names) if judged else ():
        plays = [one.decisions(seat) for one in matches[:judged] for seat in (0, 1) if names[seat] == name]
        plays = [play for play in plays if play]
        accuracies.append(per([accuracy(play) * len(play) for play in plays], list(map(len, plays))))
    rounds = [len(one.sheet.lines) for one in matches]
    lucks, margins = [one.analysis.luck for one in matches], [one.margin for one in matches]
    by_round = [luck for one in matches for luck in one.analysis.luck_by_round]
    gains = [line.points[0] - line.points[1] for one in matches for line in one.sheet.lines]
    return [
        str(len(matches)),
        "; ".join(accuracies),
        per(margins, rounds),
        per(lucks, rounds),
        f"{correlation(by_round, gains):.2f}; {correlation(lucks, margins):.2f}",
        f"{linear_regression(by_round, gains).slope:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the matches; 1 takes about 3 minutes")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    args = parser.parse_args()
    everything, whole = [], []
    print(HEADING)
    for row, (*names, rules, count, judged) in enumerate(SERIES):
        count, judged = max(round(count * args.scale), 3), judged and max(round(judged * args.scale), 2)
        matches = [
            play(names, RULE_SETS[rules], f"{args.series} {row}", number, judged=number < judged)
            for number in range(count)
        ]
        print("|", " | ".join([", ".join(names), rules, *figures(names, matches, judged)]), "|", flush=True)
        everything += matches
        whole += matches[:judged] if rules == "to 100" else []
    for times in 3, 10, 20:
        share = fmean(one.analysis.commonness <= 1 / times for one in everything)
        print(f"luck said to come in 1 match of {times} ({1 / times:.0%}) came in {share:.1%} of all")
    seconds = [one.seconds for one in whole]
    print(f"CPU to sum up a match to 100: mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
