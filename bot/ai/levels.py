"""The computer's three levels."""

from dataclasses import dataclass
from random import Random

from bot.ai.evaluation import Evaluation
from bot.game import Move, View

_BLUR = {"easy": 3.0, "normal": 0.5, "strong": 0.0}
LEVELS = tuple(_BLUR)


@dataclass(frozen=True, slots=True)
class Strategy:
    blur: float
    seed: int

    def choose(self, view: View, scores: tuple[int, int] = (0, 0)) -> Move:
        """A legal move. `scores` is the match score, this seat's first."""
        values = Evaluation(view, scores).values
        dice = Random(f"{self.seed} {view.hand} {len(view.history)}")
        return max(values, key=lambda move: values[move] + dice.gauss(0, self.blur))


def strategy(level: str, seed: int = 0) -> Strategy:
    """The computer player of one of `LEVELS`."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level: expected one of {', '.join(LEVELS)}")
    return Strategy(_BLUR[level], seed)
