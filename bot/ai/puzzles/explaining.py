"""Why a puzzle's answer is right, set against the move that the solver chose."""

from bot.ai import reasons
from bot.ai.coach import Advice, Option, options_beside
from bot.ai.contrasts import for_melding, for_safety, weightiest
from bot.ai.evaluation import Evaluation
from bot.ai.explanation import explain, gin_wins_match
from bot.ai.puzzles.problem import Problem, Puzzle
from bot.ai.puzzles.themes import Theme, theme_between
from bot.ai.reasons import Reason
from bot.game import Action, Move


def explain_answer(problem: Problem, move: Move) -> Advice:
    """Set the answer against a wrong move, or a right one against the lure. It runs the networks.

    The bars come from the puzzle's own figures, so they agree with its marking whatever the networks say now.
    """
    position, puzzle = problem.position, problem.puzzle
    evaluation = Evaluation(position.view(), position.own_scores)
    good, bad = (move, puzzle.lure) if move in puzzle.right else (puzzle.best, move)
    reason = _reason(evaluation, good, bad)
    if reason == reasons.BestOnBalance() and good != puzzle.best:  # only of the best move is that true
        good, reason = puzzle.best, _reason(evaluation, puzzle.best, bad)
    further = _on_knocking(evaluation, puzzle, good, bad)
    if type(further) is type(reason) or further == reasons.BestOnBalance():
        further = None
    shown = {puzzle.best, move, bad, *(option.move for option in options_beside(evaluation, good, bad))}
    options = tuple(Option(one, -value) for one, value in puzzle.values.items() if one in shown)
    return Advice(good, reason, further, options=options)


def _reason(evaluation: Evaluation, good: Move, bad: Move) -> Reason:
    """A fact of the theme goes first, since the weightiest of all may belong to another."""
    theme, fact = theme_between(evaluation, good, bad), None
    if theme is Theme.SAFE and good.card and bad.card:
        fact = weightiest(for_safety(evaluation, good.card, bad.card))
    elif theme is Theme.PAIRS and good.card and bad.card and not evaluation.breaks_meld(bad.card):
        fact = weightiest(for_melding(evaluation, good.card, bad.card))
    reason = fact or explain(evaluation, bad, good)
    # The marking is stored, or the coach's, and may part two moves that the computer finds close.
    return (
        reasons.BestOnBalance() if isinstance(reason, reasons.EquallyGood | reasons.EquallyIdle) else reason
    )


def _on_knocking(evaluation: Evaluation, puzzle: Puzzle, good: Move, bad: Move) -> Reason | None:
    """Why to knock, or why not, wherever every move on the other side of that question is wrong."""
    best = puzzle.best.card
    if best is None or any(move.action is not good.action for move in puzzle.right):
        return None
    sensible = evaluation.candidates()
    other = next(
        (move for move in puzzle.values if move.action is not good.action and move in sensible), None
    )
    if other is None or other.card is None:
        return None
    is_waiting = puzzle.theme is Theme.SCORE and good.action is Action.DISCARD
    if is_waiting and (for_the_match := gin_wins_match(evaluation, best, other.card)):
        return for_the_match
    is_about_a_meld = bad.action is Action.DISCARD and bad.card and evaluation.breaks_meld(bad.card)
    return explain(evaluation, other, good) if bad.action is good.action or is_about_a_meld else None
