"""The score sheet of a match: a line per round, the winner, and the final tally."""

from dataclasses import dataclass, replace
from itertools import accumulate

from bot.game.result import Outcome, Result, Seat, by_seat
from bot.game.rules import Rules, Shutout

Pair = tuple[int, int]
"""Points by seat."""


@dataclass(frozen=True, slots=True)
class Line:
    outcome: Outcome
    winner: Seat | None
    points: Pair
    """What each score changed by."""


@dataclass(frozen=True, slots=True)
class Tally:
    """The final count of a match that was played out. It never changes who won."""

    rounds: Pair
    boxes: Pair
    game: Pair
    shutout: Pair

    @property
    def total(self) -> Pair:
        first, second = map(sum, zip(self.rounds, self.boxes, self.game, self.shutout, strict=True))
        return first, second


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    lines: tuple[Line, ...] = ()
    rounds: int | None = None
    """If set, the match is exactly so many rounds, void ones included, whatever the rules' target."""

    def add(self, result: Result) -> "Sheet":
        first, second = (max(gain, -score) for gain, score in zip(result.points, self.scores, strict=True))
        return replace(self, lines=(*self.lines, Line(result.outcome, result.winner, (first, second))))

    def after(self, rounds: int) -> "Sheet":
        """The sheet as it stood after so many rounds."""
        return replace(self, lines=self.lines[:rounds])

    @property
    def running_scores(self) -> list[Pair]:
        """The score before the first round, and after each."""
        gains = (line.points for line in self.lines)
        return list(accumulate(gains, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=(0, 0)))

    @property
    def scores(self) -> Pair:
        return self.running_scores[-1]

    @property
    def is_over(self) -> bool:
        """A match of so many rounds can be over with no winner."""
        return self.winner is not None if self.rounds is None else len(self.lines) >= self.rounds

    @property
    def winner(self) -> Seat | None:
        if self.rounds is not None:
            first, second = self.scores
            return int(second > first) if self.is_over and first != second else None
        leader = self.lines[-1].winner if self.lines else None
        if leader is None or self.rules.target is None:
            return leader
        return leader if self.scores[leader] >= self.rules.target else None

    def rounds_won(self, seat: Seat) -> int:
        return sum(line.winner == seat for line in self.lines)

    def tally(self) -> Tally | None:
        """None until someone has won."""
        winner, rules = self.winner, self.rules
        if winner is None:
            return None
        shutout = {Shutout.NONE: 0, Shutout.DOUBLE: self.scores[winner], Shutout.HUNDRED: 100}[rules.shutout]
        return Tally(
            rounds=self.scores,
            boxes=(rules.box_bonus * self.rounds_won(0), rules.box_bonus * self.rounds_won(1)),
            game=by_seat(winner, rules.game_bonus, 0),
            shutout=by_seat(winner, 0 if self.rounds_won(1 - winner) else shutout, 0),
        )
