"""Hints and reviews. Both judge a position by its view alone, as the player had to."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ai.evaluation import Evaluation
from bot.ai.explanation import explain
from bot.ai.reasons import Reason
from bot.game import Move, View

MOST_MISTAKES = 3
NOTICEABLE = 4.0
"""A smaller cost, in points, may be the evaluation's own error."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int
    """The decision's place among those reviewed."""
    view: View
    played: Move
    better: Move
    reason: Reason
    """Why `better` is better."""
    cost: float
    """Roughly the points that the move gave away, on average. Always positive."""


def advise(view: View, scores: tuple[int, int] = (0, 0)) -> Advice:
    """The strong player's move and a reason for it. `scores` is the match score, this seat's first."""
    evaluation = Evaluation(view, scores)
    return Advice(evaluation.best, explain(evaluation))


def review(decisions: Sequence[tuple[View, Move]], scores: tuple[int, int] = (0, 0)) -> list[Mistake]:
    """A player's costliest mistakes in a round, worst first. `scores` is as it stood before the round."""
    mistakes = []
    for index, (view, played) in enumerate(decisions):
        evaluation = Evaluation(view, scores)
        cost = evaluation.value(evaluation.best) - evaluation.value(played)
        if cost >= NOTICEABLE:
            mistakes.append(Mistake(index, view, played, evaluation.best, explain(evaluation, played), cost))
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
