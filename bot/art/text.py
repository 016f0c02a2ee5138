"""The font, and how any text is made fit for it."""

import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

_FONT_FILE = Path(__file__).parent / "font" / "DejaVuSans-Bold-subset.ttf"
CAP_HEIGHT = 0.73
"""Of the font's size."""


@dataclass(frozen=True)
class Lettering:
    """The words on the pictures, in the reader's language."""

    ranks: tuple[str, ...]
    """Thirteen labels, from the ace."""
    stand_ins: tuple[str, str]
    """By seat, for a name that can't be drawn."""
    deadwood: str
    layoff: str
    discard: str
    rounds: str


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so the pictures are laid out alike everywhere.
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def shorten(text: str, size: int, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if width_of(text, size) <= width:
        return text
    kept = bisect_right(range(1, len(text)), width, key=lambda end: width_of(f"{text[:end]}…", size))
    return f"{text[:kept].rstrip()}…"


def fit(text: str, size: int, width: int) -> tuple[str, int]:
    """The text and the size at which it fits `width`: smaller by up to a quarter, and then shortened."""
    if (natural := width_of(text, size)) > width:
        # One size less than in proportion, since the widths of letters are rounded to whole pixels.
        size = max(size * 3 // 4, size * width // natural - 1)
    return shorten(text, size, width), size


def legible_names(names: tuple[str, str], lettering: Lettering, size: int, width: int) -> tuple[str, str]:
    """Two names that the font can draw, and that still differ when they are made to fit `width`."""
    drawn = (fit(drawable(name), size, width)[0] for name in names)
    first, second = (
        name if any(map(str.isalnum, name)) else stand_in
        for name, stand_in in zip(drawn, lettering.stand_ins, strict=True)
    )
    return lettering.stand_ins if first == second else (first, second)


def drawable(text: str) -> str:
    """The text on one line, without what the font lacks."""
    return " ".join("".join(map(_nearest, unicodedata.normalize("NFC", text))).split())


@lru_cache(maxsize=2048)
def _nearest(character: str) -> str:
    """The character itself, or the plain letter behind a fancy one such as 𝓐, or nothing."""
    if character.isspace():
        return " "
    if _has_glyph(character):
        return character
    return "".join(filter(_has_glyph, unicodedata.normalize("NFKD", character)))


def _has_glyph(character: str) -> bool:
    # The subset font draws a missing character as a blank.
    return font(24).getmask(character).getbbox() is not None
