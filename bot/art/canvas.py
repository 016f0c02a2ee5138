"""A picture being drawn, with the smooth edges that Pillow's own shapes lack."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.art.text import CAP_HEIGHT, fit, font, width_of

Point = tuple[float, float]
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

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(colour, box)

    def plate(self, box: Box, colour: str, radius: int) -> None:
        """A rectangle with round corners."""
        left, top, right, bottom = box
        self.fill(Box(left + radius, top, right - radius, bottom), colour)
        self.fill(Box(left, top + radius, right, bottom - radius), colour)
        places = ((x, y) for y in (top, bottom - radius) for x in (left, right - radius))
        for corner, place in zip(_corners(radius), places, strict=True):
            self.image.paste(colour, place, corner)

    def dot(self, x: int, y: int, radius: int, colour: str) -> None:
        self.plate(Box(x, y, x, y).grown(radius), colour, radius)

    def stamp(self, mask: Image.Image, x: float, y: float, ink: str | Image.Image) -> None:
        """Ink through a mask that is centred on the point."""
        self.image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def line(self, points: Sequence[Point], thickness: int, colour: str) -> None:
        scale = 2
        mask = Image.new("L", (self.image.width * scale, self.image.height * scale))
        scaled = [(x * scale, y * scale) for x, y in points]
        ImageDraw.Draw(mask).line(scaled, 255, thickness * scale, joint="curve")
        self.image.paste(colour, (0, 0), mask.reduce(scale))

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
        ImageDraw.Draw(self.image).text((left, baseline), text, colour, font(size), anchor="ls")
        return Box(left, baseline - height, left + width, baseline)

    def badge(
        self, text: str, x: int, y: int, size: int, ink: str, colour: str, align: Align, room: int
    ) -> Box:
        """A line of text on a pill. Returns the pill's box."""
        radius, padding = size * 7 // 10, size // 2
        text, size = fit(text, size, room - 2 * padding)
        width = max(width_of(text, size) + 2 * padding, 2 * radius)
        left = round(x - width * _SHIFT[align])
        box = Box(left, y - radius, left + width, y + radius)
        self.plate(box, colour, radius)
        self.write(text, box.centre, y, size, ink, "centre")
        return box

    def png(self) -> bytes:
        """A palette makes the file a third of the size, and quicker to write."""
        file = BytesIO()
        self.image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()


@cache
def _corners(radius: int) -> tuple[Image.Image, ...]:
    """The quarters of a disc, in reading order."""
    scale = 8
    disc = Image.new("L", (2 * radius * scale,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
    disc = disc.reduce(scale)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
