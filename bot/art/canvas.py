"""A picture being drawn, with the smooth edges that Pillow's own shapes lack."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.art.colours import palette
from bot.art.text import CAP_HEIGHT, fit, font, width_of

Align = Literal["left", "centre", "right"]
_SHIFT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> int:
        return (self.left + self.right) // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Canvas:
    def __init__(self, width: int, height: int, colour: str) -> None:
        self.image = Image.new("RGB", (width, height), colour)
        self._draw = ImageDraw.Draw(self.image)

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(colour, box)

    def plate(self, box: Box, colour: str, radius: int) -> None:
        """A rectangle with round corners."""
        left, top, right, bottom = box
        self.fill(Box(left + radius, top, right - radius, bottom), colour)
        self.fill(Box(left, top + radius, right, bottom - radius), colour)
        places = ((x, y) for y in (top, bottom - radius) for x in (left, right - radius))
        for corner, place in zip(_corners(radius), places, strict=True):
            self._draw.bitmap(place, corner, colour)

    def dot(self, x: int, y: int, radius: int, colour: str) -> None:
        self.plate(Box(x, y, x, y).grown(radius), colour, radius)

    def stamp(self, mask: Image.Image, x: float, y: float, ink: str | Image.Image) -> None:
        """Ink through a mask that is centred on the point."""
        self.image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def line(self, points: Sequence[tuple[int, int]], thickness: int, colour: str) -> None:
        """In about ten pieces, so that only the neighbourhood of the line is oversampled."""
        scale, length = 2, len(points) // 10 + 1
        for start in range(0, len(points) - 1, length):
            piece = points[start : start + length + 1]
            xs, ys = zip(*piece, strict=True)
            box = Box(min(xs), min(ys), max(xs), max(ys)).grown(thickness)
            mask = Image.new("L", (box.width * scale, box.height * scale))
            scaled = [((x - box.left) * scale, (y - box.top) * scale) for x, y in piece]
            draw = ImageDraw.Draw(mask)
            draw.line(scaled, 255, thickness * scale)
            for joint in scaled:
                draw.circle(joint, (thickness * scale - 1) // 2, 255)
            self.image.paste(colour, box, mask.reduce(scale))

    def write(
        self,
        text: str,
        x: int,
        y: int,
        size: int,
        colour: str,
        align: Align = "left",
        room: int | None = None,
    ) -> Box:
        """One line, no wider than `room`, with the middle of its capitals at `y`. Returns their box."""
        if room is not None:
            text, size = fit(text, size, room)
        width, height = width_of(text, size), round(size * CAP_HEIGHT)
        left, baseline = round(x - width * _SHIFT[align]), y + height // 2
        self._draw.text((left, baseline), text, colour, font(size), anchor="ls")
        return Box(left, baseline - height, left + width, baseline)

    def png(self) -> bytes:
        # Pillow fills a lookup table inside this image as it works, so threads can't share one.
        shades = Image.new("P", (1, 1))
        shades.putpalette(palette())
        file = BytesIO()
        self.image.quantize(palette=shades, dither=Image.Dither.NONE).save(file, "PNG", compress_level=3)
        return file.getvalue()


@cache
def _corners(radius: int) -> tuple[Image.Image, ...]:
    """The quarters of a disc, in reading order."""
    scale = 8
    disc = Image.new("L", (2 * radius * scale,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
    disc = disc.reduce(scale)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
