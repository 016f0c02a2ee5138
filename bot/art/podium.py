"""The best three of a tournament on their steps: a cup for the champion, and a two and a three of cards."""

from collections.abc import Sequence

from bot.art.canvas import Box, Canvas
from bot.art.cards import CARD_HEIGHT, CARD_WIDTH, Deck
from bot.art.colours import BLACK, BLOND, DARK_FELT, FELT, GOLD, RAIL, SILVER, WHITE
from bot.art.outlines import pip, shape
from bot.art.scoreboard import WIDTH
from bot.art.text import Lettering, drawable, shorten, width_of
from bot.game import Card

_HEIGHT, _HEADING, _FLOOR = 860, 108, 820
_STEPS = (Box(368, 476, 792, _FLOOR), Box(20, 566, 360, _FLOOR), Box(800, 626, 1140, _FLOOR))
"""By place."""
_METALS = (GOLD, SILVER, BLOND)
_NAME_SIZES, _SMALLEST = (84, 60, 60), 35
_CARDS = (None, Card.parse("2h"), Card.parse("3c"))
_RADIUS, _PADDING = 20, 14
_SPADES = 3

_CUP_SIZE = 320
# The right halves, in a square from -50 to 50.
_CUP = (
    "0 -50, 31 -50, 31 -44, 28 -44, 28 -14 22 4 5 12, 4 20, 8 23, 4 26, 5 33 10 37 19 39, 19 42, 24 42, "
    "24 50, 0 50"
)
_HANDLE = "0 -39, 48 -39, 48 -14 36 -1 14 3, 17 -3, 32 -7 40 -16 42 -33, 0 -33"


def draw_podium(names: Sequence[str], *, heading: str, lettering: Lettering) -> bytes:
    """One to three names, best first. A name with nothing that the font can draw leaves its step plain."""
    if not 1 <= len(names) <= len(_STEPS):
        raise ValueError(f"A podium has room for one to three names, not {len(names)}.")
    canvas = Canvas(WIDTH, _HEIGHT, RAIL)
    canvas.write(drawable(heading), WIDTH // 2, _HEADING // 2, 58, WHITE, "centre", WIDTH - 64)
    canvas.fill(Box(0, _HEADING, WIDTH, _FLOOR), FELT)
    _draw_suits(canvas)
    for place, name in enumerate(names):
        step = _STEPS[place]
        canvas.plate(step._replace(bottom=_FLOOR + _RADIUS), _METALS[place], _RADIUS)
        _draw_name(canvas, step, drawable(name), _NAME_SIZES[place])
        if (card := _CARDS[place]) is None:
            _draw_cup(canvas, step.centre, step.top - 4 - _CUP_SIZE // 2)
        else:
            left, top = step.centre - CARD_WIDTH // 2, step.top - 10 - CARD_HEIGHT
            Deck(lettering.ranks).draw(canvas, card, Box(left, top, left + CARD_WIDTH, top + CARD_HEIGHT))
    canvas.fill(Box(0, _FLOOR, WIDTH, _HEIGHT), RAIL)
    return canvas.png()


def _draw_suits(canvas: Canvas) -> None:
    """The pattern of the cloth."""
    for row, y in enumerate(range(_HEADING + 56, _FLOOR - 24, 100)):
        for column, x in enumerate(range(58 + row % 2 * 58, WIDTH - 24, 116)):
            canvas.stamp(pip((2 * row + column) % 4, 36), x, y, DARK_FELT)


def _draw_cup(canvas: Canvas, x: int, y: int) -> None:
    canvas.stamp(shape(_HANDLE, _CUP_SIZE), x, y, BLOND)
    canvas.stamp(shape(_CUP, _CUP_SIZE), x, y, GOLD)
    canvas.stamp(pip(_SPADES, 92), x, y - 72, BLACK)


def _draw_name(canvas: Canvas, step: Box, name: str, size: int) -> None:
    if not any(map(str.isalnum, name)):
        return
    room = step.width - 2 * _PADDING
    lines = _wrapped(name, size, room)
    widest = max(width_of(line, size) for line in lines)
    size = max(_SMALLEST, min(size, size * room // widest - 1))
    leading = size * 5 // 4
    y = (step.top + step.bottom - leading * (len(lines) - 1)) // 2
    for number, line in enumerate(lines):
        canvas.write(shorten(line, size, room), step.centre, y + number * leading, size, BLACK, "centre")


def _wrapped(name: str, size: int, room: int) -> list[str]:
    """A wide name goes on two lines, as even as its spaces allow."""
    words = name.split()
    if width_of(name, size) <= room or len(words) == 1:
        return [name]
    splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))
