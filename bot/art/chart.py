"""A match's score, round by round."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from bot.art.canvas import Box, Canvas
from bot.art.colours import CHALK, DARK_FELT, FELT, RAIL, SEATS, WHITE
from bot.art.scoreboard import SCOREBOARD_HEIGHT, WIDTH, draw_scoreboard, scoreboard_names
from bot.art.text import Lettering

_HEIGHT = 800
_PLOT = Box(132, SCOREBOARD_HEIGHT + 36, WIDTH - 56, _HEIGHT - 128)
_MOST_DOTS = 30


@dataclass(frozen=True)
class _Axes:
    rounds: int
    points: int

    def x(self, round_: int) -> int:
        return _PLOT.left + _PLOT.width * round_ // self.rounds

    def y(self, score: int) -> int:
        return _PLOT.bottom - _PLOT.height * score // self.points


def draw_chart(
    running_scores: Sequence[tuple[int, int]],
    names: tuple[str, str],
    *,
    target: int | None,
    lettering: Lettering,
) -> bytes:
    """A line for each seat. `running_scores` is the score before the first round, and after each."""
    names = scoreboard_names(names, lettering)
    axes = _Axes(max(1, len(running_scores) - 1), max(10, target or 0, *map(max, running_scores)))
    canvas = Canvas(WIDTH, _HEIGHT, RAIL)
    draw_scoreboard(canvas, 0, names, running_scores[-1])
    _draw_grid(canvas, axes, target)
    canvas.write(lettering.rounds, _PLOT.centre, _HEIGHT - 38, 32, CHALK, "centre", _PLOT.width)
    # The lines run a little apart, so both show where the scores are level.
    for seat, shift in enumerate((-3, 3)):
        points = [(axes.x(round_), axes.y(pair[seat]) + shift) for round_, pair in enumerate(running_scores)]
        canvas.line(points, 8, SEATS[seat])
        for x, y in points if axes.rounds <= _MOST_DOTS else points[-1:]:
            canvas.dot(x, y, 11, SEATS[seat])
    return canvas.png()


def _draw_grid(canvas: Canvas, axes: _Axes, target: int | None) -> None:
    for round_ in _ticks(axes.rounds, 10):
        canvas.write(str(round_), axes.x(round_), _PLOT.bottom + 42, 32, CHALK, "centre")
    for score in _ticks(axes.points, 6):
        y = axes.y(score)
        if target is None or abs(y - axes.y(target)) > 36:
            canvas.fill(Box(_PLOT.left, y - 1, _PLOT.right, y + 2), FELT if score == 0 else DARK_FELT)
            canvas.write(str(score), _PLOT.left - 24, y, 32, CHALK, "right", _PLOT.left - 36)
    if target is not None:
        y = axes.y(target)
        canvas.write(str(target), _PLOT.left - 24, y, 36, WHITE, "right")
        for x in range(_PLOT.left, _PLOT.right, 28):
            canvas.fill(Box(x, y - 1, min(x + 16, _PLOT.right), y + 2), WHITE)


def _ticks(highest: int, most: int) -> range:
    """Round numbers from 0, with at most so many steps between them."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, highest + 1, next(step for step in steps if highest // step <= most))
