"""What makes a position a puzzle: each move is either as good as the best, or surely worse against anyone.

`python -m benchmarks.puzzles` checks the margins by playing the answers on.
"""

from dataclasses import replace

from bot.ai.coach import USUAL_SPAN
from bot.ai.evaluation import Evaluation
from bot.ai.judge import Verdict
from bot.ai.puzzles.problem import Position, Problem, Puzzle
from bot.ai.puzzles.themes import Theme, theme_between
from bot.ai.shapes import NEXT_TO, SAME_RANK, completers, loose_cards
from bot.game import Action, Move, Phase, Rules, View

# All in points, at the usual stakes.
AS_GOOD = 2.0
"""A move that loses less is right."""
MARGIN = 4.0
"""The least that a wrong move loses. A position with a move between the two is no puzzle."""
AGAINST_ANYONE = 2.0
"""The least that it loses by the judge, against the style that punishes it least."""
GLARING = 8.0
"""A lure that loses this much is easier to see through."""

_PAIR = 4
"""The points of deadwood that a learner will hold on to for the sake of a pair."""


def problem_at(position: Position, own: bool = False) -> Problem | None:
    """`own` asks for a puzzle about the mistake that was made there."""
    puzzle = pose(position.view(), position.own_scores, position.played if own else None)
    return Problem(position, puzzle) if puzzle else None


def pose(view: View, scores: tuple[int, int], played: Move | None = None) -> Puzzle | None:
    """None unless the answer is sure, one theme decides it, and the move played, if given, is wrong."""
    if view.phase is Phase.STOCK_ONLY:
        return None
    evaluation = Evaluation(view, scores)
    best = evaluation.best
    if played == best or not (marked := _marked(evaluation)):
        return None
    right, wrong = marked
    if played in right:
        return None
    lure = played or max(wrong, key=lambda move: _appeal(evaluation, move))
    doubted = {wrong[0], lure}
    theme = _theme(evaluation, lure, doubted)
    if not theme or not all(_is_sure(evaluation, best, move) for move in doubted):
        return None
    is_tempting = _appeal(evaluation, lure) >= max(_appeal(evaluation, move) for move in right)
    level = 1 + is_tempting + (_loss(evaluation, lure) < GLARING)
    top = evaluation.value(best)
    values = {move: min(round(evaluation.value(move) - top, 1), 0) for move in (*right, *wrong)}
    return Puzzle(theme, level, tuple(right), lure, values)


def _marked(evaluation: Evaluation) -> tuple[list[Move], list[Move]] | None:
    """The right moves and the wrong ones, each best first, if there is a clear gap between them."""
    best, sensible = evaluation.best, evaluation.candidates()
    if evaluation.is_last_turn and best.action is Action.DISCARD:
        return None
    right, wrong = [], []
    # The sensible moves are priced already, and rule most positions out.
    for move in dict.fromkeys([best, *sensible, *evaluation.view.legal_moves()]):
        loss = _loss(evaluation, move)
        if _is_same_knock(evaluation, best, move) or (loss < AS_GOOD and _may_be_right(evaluation, move)):
            right.append(move)
        elif loss >= MARGIN:
            wrong.append(move)
        else:
            return None
    right[1:] = sorted(right[1:], key=evaluation.value, reverse=True)
    return (right, sorted(wrong, key=evaluation.value, reverse=True)) if wrong else None


def _is_same_knock(evaluation: Evaluation, best: Move, move: Move) -> bool:
    if best.card is None or move.card is None or not best.action is move.action is Action.KNOCK:
        return False
    return evaluation.left[move.card] == evaluation.left[best.card]


def _may_be_right(evaluation: Evaluation, move: Move) -> bool:
    """The networks have no practice with the moves that the computer never makes, so can't vouch for them."""
    return move in evaluation.candidates()


def _loss(evaluation: Evaluation, move: Move) -> float:
    return (evaluation.value(evaluation.best) - evaluation.value(move)) / _scale(evaluation)


def _scale(evaluation: Evaluation) -> float:
    """Bigger bonuses make for bigger errors."""
    return max(evaluation.stakes.span / USUAL_SPAN, 1)


def _is_sure(evaluation: Evaluation, best: Move, wrong: Move) -> bool:
    verdict = Verdict.of(evaluation, wrong, best)
    least = AGAINST_ANYONE * (_scale(evaluation) if verdict.chance is None else verdict.point)
    return verdict.is_sure and min(verdict.costs) >= least


def _theme(evaluation: Evaluation, lure: Move, doubted: set[Move]) -> Theme | None:
    """The score is the theme if the answer would be wrong at 0 : 0, and no part of it if it is sure there."""
    view, best = evaluation.view, evaluation.best
    # A match of one round has no 0 : 0 at which points count, so it is set against a usual match.
    rules = replace(view.rules, target=view.rules.target or Rules().target)
    even = Evaluation(replace(view, rules=rules), (0, 0))
    if _loss(even, best) < AS_GOOD:
        theme = theme_between(evaluation, best, lure)
        return theme if theme and all(_is_sure(even, best, move) for move in doubted) else None
    is_reversed = view.rules.target and _loss(even, lure) < AS_GOOD / 2
    return Theme.SCORE if is_reversed and Verdict.of(evaluation, lure, best).chance is not None else None


def _appeal(evaluation: Evaluation, move: Move) -> float:
    """To a learner, who takes what melds, knocks at once, and throws the highest card outside a pair."""
    hand = evaluation.hand
    if move.action is Action.TAKE:
        return 1 if completers(hand) >> evaluation.view.discards[-1] & 1 else -1
    if move.card is None:
        return 0
    if move.action is Action.KNOCK:
        return 100 - evaluation.left[move.card] if move in evaluation.candidates() else -100
    is_paired = loose_cards(hand) & (SAME_RANK[move.card] | NEXT_TO[move.card])
    return -evaluation.left[move.card] - _PAIR * bool(is_paired) - 100 * evaluation.breaks_meld(move.card)
