"""Plays a puzzle's answer and its best rival on, over the same hidden hands and orders of the stock."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.puzzles.hidden import Hidden
from bot.ai.judge import POINT_AS_CHANCE
from bot.ai.puzzles import Problem, Puzzle, Theme
from bot.game import Cards, deadwood
from training.simulator import Position, Rival, Simulator

PATIENCE = {Rival.BASELINE: 0.02, Rival.PATIENT: 0.9, Rival.ITSELF: 0.7, Rival.STEADY: 0.3}
"""The styles, each with a rough chance that it plays on when it could knock."""
HANDS = 10
"""For each style, in one batch."""
MOST_BATCHES = 12
CLEAR = 2.5
"""The standard errors from zero at which it is plain which move is ahead."""


@dataclass(frozen=True)
class Trial:
    """What the answer gains on the rival. Means are of the first batch, since stopping early biases them."""

    problem: Problem
    is_ahead: bool
    is_clear: bool
    """Whether chance can hardly account for which move is ahead."""
    points: float
    chance: float
    """Of winning the match."""
    by_style: dict[Rival, float]
    with_true_hand: float
    deadwoods: tuple[float, int]
    """The opponent's: in the sampled hands, and in the true one."""

    @property
    def gain(self) -> float:
        return _deciding(self.problem, self.points, self.chance)


def tried(simulator: Simulator, problem: Problem, series: str = "") -> Trial:
    """Batches are added until one move is clearly ahead. Another series gives other hidden cards."""
    at, puzzle, dice = problem.position, problem.puzzle, Random(problem.id + series)
    hidden = Hidden(at)
    start = Position(at.deck, at.rules, at.dealer, at.scores, at.moves[: at.place])

    def gains(deck: Cards, style: Rival, orders: int = 1) -> tuple[float, float]:
        position, seed = replace(start, deck=deck), dice.getrandbits(60)
        good, bad = (
            simulator.play_on(position, move, (Rival.ITSELF, style), seed, orders)
            for move in (puzzle.best, puzzle.rival)
        )
        return good[0] - bad[0], good[1] - bad[1]

    def batch() -> list[tuple[Cards, Rival]]:
        return [(deck, style) for style, rate in PATIENCE.items() for deck in hidden.decks(rate, HANDS, dice)]

    deals = batch()
    first = [gains(*deal) for deal in deals]
    results = [_deciding(problem, *each) for each in first]
    by_style = {style: fmean(results[n * HANDS : (n + 1) * HANDS]) for n, style in enumerate(PATIENCE)}
    for _ in range(MOST_BATCHES - 1):
        if _is_clear(results):
            break
        results += [_deciding(problem, *gains(*deal)) for deal in batch()]
    sampled = fmean(
        deadwood(replace(start, deck=deck).round().hands[1]) for deck, _ in deals[HANDS - 1 :: HANDS]
    )
    return Trial(
        problem=problem,
        is_ahead=fmean(results) > 0,
        is_clear=_is_clear(results),
        points=fmean(points for points, _ in first),
        chance=fmean(chance for _, chance in first),
        by_style=by_style,
        with_true_hand=fmean(_deciding(problem, *gains(at.deck, style, 2)) for style in PATIENCE),
        deadwoods=(sampled, deadwood(start.round().hands[1])),
    )


def against_the_lure(problem: Problem) -> Problem:
    """The same puzzle with the lure for its only wrong move. A verdict and a quiz compare these two."""
    puzzle = problem.puzzle
    return replace(
        problem, puzzle=replace(puzzle, values={puzzle.best: 0, puzzle.lure: puzzle.values[puzzle.lure]})
    )


def at_an_even_score(problem: Problem) -> Problem:
    """What the verdict of a puzzle about the score says of 0 : 0: that the lure beats the answer there."""
    puzzle = problem.puzzle
    swapped = Puzzle(
        Theme.KNOCK, puzzle.level, (puzzle.lure,), puzzle.best, {puzzle.lure: 0, puzzle.best: -1}
    )
    return Problem(replace(problem.position, scores=(0, 0)), swapped)


def claims(problem: Problem) -> Iterator[Problem]:
    """Each comparison of two moves that the puzzle vouches for."""
    yield problem
    if problem.puzzle.lure != problem.puzzle.rival:
        yield against_the_lure(problem)
    if problem.puzzle.at_even_score:
        yield at_an_even_score(problem)


def _is_clear(results: list[float]) -> bool:
    return abs(fmean(results)) > CLEAR * stdev(results) / sqrt(len(results))


def _deciding(problem: Problem, points: float, chance: float) -> float:
    """Playing to the score gives up points for the match, so there the chance counts, turned into points."""
    return chance / POINT_AS_CHANCE if problem.puzzle.theme is Theme.SCORE else points
