"""Own mistakes as puzzles. The functions that give a `Problem` run the networks."""

from bot.ai.judge import evaluate
from bot.ai.puzzles import LEVELS, Position, Problem, Puzzle, Theme
from bot.ai.puzzles.posing import AS_GOOD
from bot.features.match.rules.outline import Outline
from bot.game import Move


def opens_at(match: Outline) -> float:
    """From when a match's cards may be a puzzle: not while others can still be dealt the same."""
    return match.origin.closes_at or 0


def exercise(position: Position, better: Move, opponent: str | None) -> Problem:
    """A reported mistake that is no sure puzzle, marked by the coach's opinion. Its theme means nothing.

    `opponent` is the computer's level, which the review knew too.
    """
    view = position.view()
    evaluation = evaluate(view, position.own_scores, opponent)
    top = evaluation.value(better)
    moves = dict.fromkeys([better, *sorted(view.legal_moves(), key=evaluation.value, reverse=True)])
    values = {move: min(round(evaluation.value(move) - top, 1), 0) for move in moves}
    sound = {better, *evaluation.candidates()} - {position.played}
    right = tuple(move for move in moves if move in sound and values[move] > -AS_GOOD)
    return Problem(position, Puzzle(Theme.PAIRS, LEVELS[0], right, position.played, values))
