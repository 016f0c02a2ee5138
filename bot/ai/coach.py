"""Hints and reviews. Both judge a position by its view alone, as the player had to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.ai.evaluation import Evaluation
from bot.ai.explanation import VAGUE, advised, explain, explain_further, natural_moves
from bot.ai.judge import Depends, Verdict, evaluate
from bot.ai.reasons import Reason
from bot.game import Action, Move, Phase, View, deadwood

MOST_MISTAKES = 3
MOST_OPTIONS = 3
NOTICEABLE = 3.0
"""A smaller cost, in points, may be the evaluation's own error."""
NOTICEABLE_HASTE = 6.0
"""The same for a knock in place of playing on, which pays only if the rest is played well."""
GLARING = 2
"""A move that costs this many times as much on average is a mistake, even if some style would forgive it."""
BLUNDER_COST = 15
HALF_BAR = 5.0
"""A move that is this many points behind the best has a bar half as long."""
SURE_MARGIN = 1.5
"""A move is praised only if it is this many points ahead of every other."""


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @classmethod
    def of(cls, cost: float) -> "Grade":
        """By the cost at the usual stakes, rounded as it is stated, so that one figure has one grade."""
        return (
            cls.INACCURACY if round(cost) < 7 else cls.MISTAKE if round(cost) < BLUNDER_COST else cls.BLUNDER
        )


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    behind: float
    """The distance from the best move, in points at the usual stakes."""

    @property
    def share(self) -> float:
        """The length of its bar. The scale is the same in every position, so a close call looks close."""
        return float(0.5 ** (self.behind / HALF_BAR))


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    """Against the move that a learner would make instead, or else against the runner-up."""
    further: Reason | None = None
    """Against the runner-up, if `reason` leaves it open."""
    depends: Depends | None = None
    """Set if the choice between a knock and playing on is right against one kind of opponent only."""
    options: tuple[Option, ...] = ()
    """The best three moves, `move` first. There are fewer where fewer are worth a thought."""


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
    grade: Grade = Grade.INACCURACY
    options: tuple[Option, ...] = ()
    """The best three moves, and then `played` if it isn't among them."""
    is_slip: bool = False
    """A missed gin or a broken meld."""


@dataclass(frozen=True, slots=True)
class Praise:
    """For the best move, where the one that comes to mind first is a mistake."""

    natural: Move
    reason: Reason
    """Why the move beats `natural`."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """One decision of a review."""

    index: int
    view: View
    played: Move
    options: tuple[Option, ...]
    """The best three, and then `played` if it isn't among them."""
    mistake: Mistake | None = None
    praise: Praise | None = None


def advise(view: View, scores: tuple[int, int] = (0, 0), opponent: str | None = None) -> Advice:
    """The best move and why. `scores` has this seat's first, and `opponent` is the computer's level."""
    return compare(view, None, scores, opponent=opponent)


def compare(
    view: View,
    chosen: Move | None,
    scores: tuple[int, int] = (0, 0),
    best: Move | None = None,
    opponent: str | None = None,
) -> Advice:
    """Why `best`, by default the coach's own move, beats `chosen`. If they are one, why it beats the rest."""
    evaluation = evaluate(view, scores, opponent)
    best = best or advised(evaluation)
    options = options_beside(evaluation, best, chosen)
    if chosen not in (None, best):
        return Advice(best, explain(evaluation, chosen, best), options=options)
    reason = explain(evaluation, better=best)
    further = explain_further(evaluation, best, reason)
    return Advice(best, reason, further, _depends(evaluation, best), options)


def _depends(evaluation: Evaluation, best: Move) -> Depends | None:
    others = [move for move in evaluation.candidates() if move.card and move.action is not best.action]
    return Verdict.of(evaluation, max(others, key=evaluation.value), best).depends if others else None


def review(
    decisions: Sequence[tuple[View, Move]], scores: tuple[int, int] = (0, 0), opponent: str | None = None
) -> list[Mistake]:
    """A player's costliest mistakes in a round, worst first. `scores` is as it stood before the round."""
    return worst(assess(decisions, scores, opponent))


def assess(
    decisions: Sequence[tuple[View, Move]],
    scores: tuple[int, int] = (0, 0),
    opponent: str | None = None,
    start: int = 0,
) -> list[Assessment]:
    """Each decision by itself, numbered from `start`."""
    found = []
    for index, (view, played) in enumerate(decisions, start):
        if played not in view.legal_moves():
            raise ValueError(f"decision {index}: {played} is not a legal move in its view")
        evaluation = evaluate(view, scores, opponent)
        mistake = mistake_in(evaluation, played, index)
        options = mistake.options if mistake else _passed_options(evaluation, played)
        found.append(Assessment(index, view, played, options, mistake, _praise(evaluation, played)))
    return found


def worst(assessments: Iterable[Assessment]) -> list[Mistake]:
    """The mistakes to report, worst first. No misjudgement crowds out a slip."""
    mistakes = _worst_first([each.mistake for each in assessments if each.mistake])
    return _worst_first(sorted(mistakes, key=lambda mistake: not mistake.is_slip)[:MOST_MISTAKES])


def mistake_in(evaluation: Evaluation, played: Move, index: int = 0) -> Mistake | None:
    """The computer must prefer another move, and the judge, whose errors are its own, must agree."""
    better = advised(evaluation)
    if played == better or _is_all_one(evaluation, better, played):
        return None
    is_slip, scale = _is_slip(evaluation, played), evaluation.stakes.scale
    is_hasty = played.action is Action.KNOCK and better.action is Action.DISCARD
    noticeable = NOTICEABLE_HASTE if is_hasty else NOTICEABLE
    loss = (evaluation.value(better) - evaluation.value(played)) / scale
    if loss < noticeable and not is_slip:
        return None
    verdict = Verdict.of(evaluation, played, better)
    point = verdict.point_at(scale)
    depends = None if verdict.is_sure or is_slip else verdict.depends
    is_agreed = verdict.against_an_equal >= noticeable * point and (verdict.is_sure or depends)
    if not (is_slip or is_agreed or verdict.on_average >= GLARING * noticeable * point):
        return None
    figure, least = verdict.figure or 0, max(noticeable, _least_cost(evaluation, played))
    priced = figure >= least * point
    weight = figure / point if priced else max(min(loss, verdict.on_average / point), least)
    grade = _grade(weight, weight if priced else max(min(verdict.costs) / point, least))
    chances = None if verdict.chance is None else (max(verdict.chance - figure, 0), verdict.chance)
    return Mistake(
        index,
        evaluation.view,
        played,
        better,
        explain(evaluation, played, better),
        weight * scale,
        chances if priced else None,
        depends,
        priced,
        Grade.INACCURACY if depends else grade,
        options_beside(evaluation, better, played, weight),
        is_slip,
    )


def _grade(weight: float, sure_weight: float) -> Grade:
    """A cost that depends on the opponent is a blunder only if it is one against anyone."""
    grade = Grade.of(weight)
    return Grade.MISTAKE if grade is Grade.BLUNDER and Grade.of(sure_weight) is not grade else grade


def _passed_options(evaluation: Evaluation, played: Move) -> tuple[Option, ...]:
    """For a move that is no mistake. Its bar shows no larger loss than the judge finds."""
    best = advised(evaluation)
    if (behind := distance(evaluation, best, played)) < NOTICEABLE:
        return options_beside(evaluation, best, played)
    verdict = Verdict.of(evaluation, played, best)
    judged = verdict.on_average / verdict.point_at(evaluation.stakes.scale)
    return options_beside(evaluation, best, played, min(behind, max(judged, SURE_MARGIN)))


def options_beside(
    evaluation: Evaluation, best: Move, played: Move | None, weight: float | None = None
) -> tuple[Option, ...]:
    """The best three moves, and then `played` if it isn't among them.

    `weight` is what `played` was found to cost, so that its bar agrees with its grade.
    """
    view = evaluation.view
    moves = evaluation.candidates() if view.phase is Phase.DISCARD else view.legal_moves()
    behind = {move: distance(evaluation, best, move) for move in (best, *moves, played) if move}
    if played and weight:
        behind[played] = weight
    ranked = sorted(behind, key=behind.__getitem__)
    shown = (move for place, move in enumerate(ranked) if place < MOST_OPTIONS or move == played)
    return tuple(Option(move, behind[move]) for move in shown)


def distance(evaluation: Evaluation, best: Move, move: Move) -> float:
    """How far a move is behind the best, in points at the usual stakes."""
    if move == best or _is_all_one(evaluation, best, move):
        return 0
    gap = (evaluation.value(best) - evaluation.value(move)) / evaluation.stakes.scale
    return max(gap, _least_cost(evaluation, move))


def _least_cost(evaluation: Evaluation, move: Move) -> float:
    """A slip is never a close call, and a missed gin is always a blunder."""
    if not _is_slip(evaluation, move):
        return 0
    return BLUNDER_COST if evaluation.has_gin else NOTICEABLE


def _praise(evaluation: Evaluation, played: Move) -> Praise | None:
    naturals = natural_moves(evaluation)
    if played in naturals or played != evaluation.best or evaluation.has_gin:
        return None
    if naturals[0].action is Action.KNOCK and _waited_before(evaluation.view):
        return None
    if any(option.behind < SURE_MARGIN for option in options_beside(evaluation, played, None)[1:]):
        return None
    mistakes = [mistake_in(evaluation, move) for move in naturals]
    if not all(mistake and not mistake.depends for mistake in mistakes):
        return None
    reason = explain(evaluation, naturals[0], played)
    return None if isinstance(reason, VAGUE) else Praise(naturals[0], reason)


def _waited_before(view: View) -> bool:
    """Whether the last turn left a hand to knock with. Waiting for gin is one decision, however long."""
    return deadwood(card for card in view.hand if card != view.new_card) <= view.knock_limit


def _is_all_one(evaluation: Evaluation, one: Move, other: Move) -> bool:
    return evaluation.is_last_turn and one.action is other.action is Action.DISCARD


def _is_slip(evaluation: Evaluation, played: Move) -> bool:
    """A missed gin or a broken meld is reported whatever the evaluation makes of it, and before the rest."""
    if played.card is None:
        return evaluation.has_gin and played.action in (Action.DRAW, Action.PASS)
    if played.action is Action.KNOCK:
        return evaluation.has_gin and evaluation.left[played.card] > 0
    return evaluation.has_gin or evaluation.breaks_meld(played.card)


def _worst_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda mistake: -mistake.cost)
