"""Every colour of the pictures. Flat areas keep a PNG small, and survive Telegram's JPEG recompression."""

from functools import cache
from itertools import product

from PIL import ImageColor

FELT = "#17654a"
DARK_FELT = "#0f4a37"
RAIL = "#0b2e24"
WHITE = "#ffffff"
CHALK = "#b9d9cb"

BLACK = "#1b1d26"
RED = "#d0182b"
BLUE = "#1659c9"
GREEN = "#0c8038"
TWO_COLOURS = (BLACK, RED, RED, BLACK)
FOUR_COLOURS = (GREEN, BLUE, RED, BLACK)
"""By suit: clubs, diamonds, hearts, spades."""

IVORY = "#f6eed8"
GOLD, SKIN, SILVER, CHESTNUT, BLOND = "#ffc845", "#ffdab8", "#e3e6ec", "#8a4a21", "#e0902a"

SEATS = (GOLD, "#6fd0ff")
"""Amber and sky blue stay apart in the common kinds of colour blindness."""
SEAT_PAPERS = ("#ffeba0", "#cdeeff")

_EDGES = (
    *product((WHITE, IVORY, SEAT_PAPERS[0]), FOUR_COLOURS),
    *product((SEAT_PAPERS[1],), (BLACK, RED)),
    *product((RAIL, FELT), (WHITE, CHALK, *SEATS)),
    *product((BLACK,), (RED, BLUE, GREEN, GOLD, SKIN, SILVER, CHESTNUT, BLOND)),
    *product((FELT,), (DARK_FELT, SILVER, BLOND)),
    (DARK_FELT, CHALK),
    (RAIL, FELT),
)
"""The pairs of colours that meet. A smooth edge needs a few shades between them."""
_STEPS = 5


@cache
def palette() -> bytes:
    """Red, green and blue of each shade. Choosing a palette for each picture would double its cost."""
    shades = {
        bytes(a + (b - a) * step // _STEPS for a, b in zip(*map(ImageColor.getrgb, edge), strict=True))
        for edge in _EDGES
        for step in range(_STEPS + 1)
    }
    return b"".join(sorted(shades))
