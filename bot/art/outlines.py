"""Curved shapes, written as a few points each, and the four suits drawn with them."""

from functools import cache

from PIL import Image, ImageDraw

Point = tuple[float, float]

OVERSAMPLING = 4
_CURVE_STEPS = 12

# The right half of each suit, in a square from -50 to 50.
_SUITS = (
    "0 -50, 22 -50 31 -27 17 -11, 34 -20 50 -8 50 9, 50 35 16 41 4 16, 5 33 9 43 19 50, 0 50",
    "0 -50, 12 -31 26 -14 42 0, 26 14 12 31 0 50",
    "0 -25, 7 -55 48 -55 48 -19, 48 6 16 22 0 50",
    "0 -50, 14 -26 46 -12 46 12, 46 36 14 40 4 19, 5 34 9 43 19 50, 0 50",
)


def trace(outline: str) -> list[Point]:
    """The points of an outline: `x y` goes straight there, and three points make a cubic Bézier curve."""
    points: list[complex] = []
    for segment in outline.split(","):
        numbers = list(map(float, segment.split()))
        *controls, end = map(complex, numbers[::2], numbers[1::2])
        if controls:
            start, (first, second) = points[-1], controls
            for step in range(1, _CURVE_STEPS):
                t = step / _CURVE_STEPS
                rest = 1 - t
                points.append(rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * end)
        points.append(end)
    return [(point.real, point.imag) for point in points]


def mirrored(half: str) -> list[Point]:
    """The points of a symmetrical outline, from its right half."""
    points = trace(half)
    return points + [(-x, y) for x, y in reversed(points)]


def pip(suit: int, size: int) -> Image.Image:
    """The mask of a suit's sign."""
    return shape(_SUITS[suit], size)


@cache
def shape(half: str, size: int) -> Image.Image:
    """The mask of a symmetrical outline, from its right half in a square from -50 to 50."""
    side = size * OVERSAMPLING
    mask = Image.new("L", (side, side))
    points = [((x + 50) / 100 * (side - 1), (y + 50) / 100 * (side - 1)) for x, y in mirrored(half)]
    ImageDraw.Draw(mask).polygon(points, 255)
    return mask.reduce(OVERSAMPLING)
