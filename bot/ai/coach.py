"""Hints and reviews. Both judge a position by its view alone, as the player had to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ai.evaluation import Evaluation
from bot.ai.explanation import explain, explain_further
from bot.ai.judge import Depends, Verdict
from bot.ai.reasons import Reason
from bot.game import Action, Move, View

MOST_MISTAKES = 3
NOTICEABLE = 3.0
"""A smaller cost, in points, may be the evaluation's own error."""
NOTICEABLE_HASTE = 6.0
"""The same for a knock in place of playing on, which pays only if the rest is played well."""
USUAL_SPAN = 144
"""The span of the stakes at the default rules. The error grows with any larger one."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    """Against the move that a learner would make instead, or else against the runner-up."""
    further: Reason | None = None
    """Against the runner-up, if `reason` leaves it open."""
    depends: Depends | None = None
    """Set if the choice between a knock and playing on is right against one kind of opponent only."""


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
    chances: tuple[float, float] | None = None
    """Where points would mislead: the chance of winning the match after `played`, and after `better`."""
    depends: Depends | None = None
    """Set if `better` is better against one kind of opponent only. No figure is shown then."""
    priced: bool = True
    """False if no figure can be trusted, so that `cost` only puts the mistakes in order."""


def advise(view: View, scores: tuple[int, int] = (0, 0)) -> Advice:
    """The strong player's move and a reason for it. `scores` is the match score, this seat's first."""
    evaluation = Evaluation(view, scores)
    reason = explain(evaluation)
    return Advice(evaluation.best, reason, explain_further(evaluation, reason), _depends(evaluation))


def _depends(evaluation: Evaluation) -> Depends | None:
    best = evaluation.best
    others = [move for move in evaluation.candidates() if move.card and move.action is not best.action]
    return Verdict.of(evaluation, max(others, key=evaluation.value), best).depends if others else None


def review(decisions: Sequence[tuple[View, Move]], scores: tuple[int, int] = (0, 0)) -> list[Mistake]:
    """A player's costliest mistakes in a round, worst first. `scores` is as it stood before the round."""
    blunders: list[Mistake] = []
    misjudged: list[Mistake] = []
    for index, (view, played) in enumerate(decisions):
        if played not in view.legal_moves():
            raise ValueError(f"decision {index}: {played} is not a legal move in its view")
        evaluation = Evaluation(view, scores)
        if mistake := mistake_in(evaluation, played, index):
            (blunders if _is_blunder(evaluation, played) else misjudged).append(mistake)
    return _worst_first((_worst_first(blunders) + _worst_first(misjudged))[:MOST_MISTAKES])


def mistake_in(evaluation: Evaluation, played: Move, index: int = 0) -> Mistake | None:
    """The computer must prefer another move, and the judge, whose errors are its own, must agree."""
    better = evaluation.best
    if played == better or (evaluation.is_last_turn and played.action is better.action is Action.DISCARD):
        return None
    is_blunder = _is_blunder(evaluation, played)
    is_hasty = played.action is Action.KNOCK and better.action is Action.DISCARD
    points = NOTICEABLE_HASTE if is_hasty else NOTICEABLE
    noticeable = points * max(evaluation.stakes.span / USUAL_SPAN, 1)
    loss = evaluation.value(better) - evaluation.value(played)
    if loss < noticeable and not is_blunder:
        return None
    verdict = Verdict.of(evaluation, played, better)
    least = noticeable if verdict.chance is None else points * verdict.point
    depends = None if verdict.is_sure or is_blunder else verdict.depends
    if not is_blunder and not (verdict.against_an_equal >= least and (verdict.is_sure or depends)):
        return None
    reason, figure = explain(evaluation, played), verdict.figure
    mistake = Mistake(index, evaluation.view, played, better, reason, max(loss, noticeable))
    if figure is None or figure < least:
        return replace(mistake, depends=depends, priced=False)
    if verdict.chance is None:
        return replace(mistake, cost=figure)
    return replace(mistake, chances=(max(verdict.chance - figure, 0), verdict.chance))


def _is_blunder(evaluation: Evaluation, played: Move) -> bool:
    """A missed gin or a broken meld is reported whatever the evaluation makes of it, and before the rest."""
    if played.card is None:
        return evaluation.has_gin and played.action in (Action.DRAW, Action.PASS)
    if played.action is Action.KNOCK:
        return evaluation.has_gin and evaluation.left[played.card] > 0
    return evaluation.has_gin or evaluation.breaks_meld(played.card)


def _worst_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)
