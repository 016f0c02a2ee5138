"""The double-headed portraits of the jack, the queen and the king."""

from functools import cache

from PIL import Image, ImageDraw

from bot.art.colours import BLACK, BLOND, BLUE, CHESTNUT, GOLD, RED, SILVER, SKIN, WHITE
from bot.art.outlines import OVERSAMPLING, Point, mirrored, trace

JACK, QUEEN, KING = 10, 11, 12
_WIDTH, _HEIGHT = 152, 216
_AXIS = 94
"""The figure stands right of the middle, clear of the card's index."""

Patch = tuple[list[Point], str]


@cache
def portrait(rank: int, ink: str) -> Image.Image:
    """An RGBA picture of the figure, robed in its suit's colour."""
    robe, trim = (BLUE, RED) if ink == BLACK else (ink, BLUE if ink == RED else RED)
    half = Image.new("RGBA", (_WIDTH * OVERSAMPLING, _HEIGHT // 2 * OVERSAMPLING))
    draw = ImageDraw.Draw(half)
    for points, colour in {JACK: _jack, QUEEN: _queen, KING: _king}[rank](robe, trim):
        scaled = [((_AXIS + x) * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]
        draw.polygon(scaled, colour)
        if colour != BLACK:
            draw.line([*scaled, scaled[0]], BLACK, OVERSAMPLING, joint="curve")
    half = half.reduce(OVERSAMPLING)
    whole = Image.new("RGBA", (_WIDTH, _HEIGHT))
    whole.paste(half)
    whole.paste(half.rotate(180), (0, half.height))
    return whole


def _king(robe: str, trim: str) -> list[Patch]:
    return [
        *_shoulders(robe, trim, WHITE),
        (mirrored("0 30, 21 30, 27 42 24 52 30 62, 32 72 20 74 14 70, 0 70"), SILVER),
        *_face(),
        (mirrored("0 60, 8 58 14 58 18 50, 21 70 12 84 0 92"), SILVER),
        (mirrored("0 64, 5 64, 4 69 1 69 0 69"), RED),
        (mirrored("0 58, 6 55 9 62 16 61, 12 68 4 66 0 62"), WHITE),
        (mirrored("0 9, 12 9 20 14 20 28, 0 28"), trim),
        (mirrored("0 5, 8 21, 15 10, 19 21, 28 9, 22 33, 0 33"), GOLD),
        (mirrored("0 27, 23 27, 22 34, 0 34"), robe),
        *(_bead(x, y, 3, GOLD) for x, y in ((-28, 8), (-15, 9), (0, 4), (15, 9), (28, 8))),
    ]


def _queen(robe: str, trim: str) -> list[Patch]:
    return [
        (mirrored("0 20, 24 20 27 40 27 52, 27 64 38 70 33 86, 0 86"), BLOND),
        *_shoulders(robe, trim, GOLD),
        (mirrored("0 64, 7 64, 7 74 10 77 17 79, 15 90 6 95 0 95"), SKIN),
        *(_bead(x, y, 2.4, WHITE) for x, y in ((-10, 80), (10, 80), (-5.5, 84), (5.5, 84), (0, 86))),
        *_face(),
        (mirrored("0 62, 2 60 4 62 6 63, 4 67 2 67 0 67"), RED),
        (mirrored("0 22, 16 22 23 34 20 53, 16 42 6 40 0 31"), BLOND),
        (mirrored("0 6, 7 18, 13 11, 16 20, 24 15, 19 30, 12 26 6 25 0 25"), GOLD),
        *(_bead(x, y, 2.6, WHITE) for x, y in ((-24, 14), (-13, 10), (0, 5), (13, 10), (24, 14))),
        _bead(0, 19, 3, robe),
    ]


def _jack(robe: str, trim: str) -> list[Patch]:
    return [
        *_shoulders(robe, trim, GOLD),
        (mirrored("0 28, 20 28, 25 40 24 50 27 58, 29 68 18 70 12 66, 0 66"), CHESTNUT),
        (mirrored("0 68, 11 68, 20 80, 8 88, 0 79"), WHITE),
        *_face(),
        (mirrored("0 63, 6 62, 4 66 1 66 0 66"), RED),
        (trace("6 22, 10 4 30 0 46 5, 38 8 36 21 6 26"), WHITE),
        (trace("-20 34, -38 26 -26 10 -4 11, 16 11 32 22 20 34"), robe),
        (trace("-21 30, -8 26 8 26 21 30, 20 37, 8 33 -8 33 -20 37"), GOLD),
        _bead(13, 25, 4, trim),
    ]


def _shoulders(robe: str, trim: str, lapel: str) -> list[Patch]:
    return [
        (mirrored("0 72, 14 74 42 78 47 92, 50 108, 0 108"), robe),
        (mirrored("0 73, 27 77, 26 92 22 100 18 108, 0 108"), lapel),
        (mirrored("0 73, 17 75, 16 90 13 100 9 108, 0 108"), trim),
        *(_bead(side * x, y, 2.6, GOLD) for side in (-1, 1) for x, y in ((36, 91), (31, 101), (41, 101))),
    ]


def _face() -> list[Patch]:
    patches = [(mirrored("0 30, 17 30, 20 56 14 73 0 73"), SKIN)]
    for side in (-1, 1):
        brow = [(side * x, y) for x, y in trace("3.5 43, 6 40 10 40 13 43, 10 41.6 6 41.6 3.5 43.8")]
        patches += [(brow, BLACK), _bead(side * 8, 47.5, 2.1, BLACK)]
    return [*patches, (mirrored("0 56, 3 55, 2 57.4, 0 57.6"), BLACK)]


def _bead(x: float, y: float, radius: float, colour: str) -> Patch:
    circle = mirrored("0 -1, 0.55 -1 1 -0.55 1 0, 1 0.55 0.55 1 0 1")
    return [(x + dx * radius, y + dy * radius) for dx, dy in circle], colour
