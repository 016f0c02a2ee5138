"""Own mistakes as puzzles. The functions that give a `Problem` run the networks."""

from bot.ai.coach import distance
from bot.ai.judge import evaluate
from bot.ai.puzzles import LEVELS, Position, Problem, Puzzle, Theme
from bot.ai.puzzles.posing import AS_GOOD
from bot.features.match.rules.outline import Outline
from bot.game import Action, Move


def opens_at(match: Outline) -> float:
    """From when a match's cards may be a puzzle: not while others can still be dealt the same."""
    return match.origin.closes_at or 0


def exercise(position: Position, better: Move, opponent: str | None) -> Problem:
    """A reported mistake that is no sure puzzle, marked by the coach's opinion. Its theme means nothing.

    `opponent` is the computer's level, which the review knew too.
    """
    view = position.view()
    evaluation = evaluate(view, position.own_scores, opponent)
    gaps = {move: distance(evaluation, better, move) for move in (better, *view.legal_moves())}
    gaps[position.played] = max(gaps[position.played], AS_GOOD)
    values = {move: -round(gaps[move], 1) for move in sorted(gaps, key=gaps.__getitem__)}
    sound = {better, *evaluation.candidates()}
    if better.action is Action.KNOCK and better.card:
        left = evaluation.left
        sound |= {Move(Action.KNOCK, card) for card in left if left[card] == left[better.card]}
    right = tuple(move for move in values if move in sound and gaps[move] < AS_GOOD)
    return Problem(position, Puzzle(Theme.PAIRS, LEVELS[0], right, position.played, values))
