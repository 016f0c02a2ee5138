"""Playing cards with jumbo indices, which stay readable in a tight fan on a small screen."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.art.canvas import Box, Canvas
from bot.art.colours import IVORY, RAIL, SEAT_PAPERS, SEATS, TWO_COLOURS, WHITE
from bot.art.courts import JACK, portrait
from bot.art.outlines import OVERSAMPLING, Point, pip
from bot.art.text import font
from bot.game import Card, Seat

CARD_WIDTH, CARD_HEIGHT = 168, 232
INDEX_WIDTH = 52
"""How much of a card must show in a fan."""
CORNER_WIDTH, CORNER_HEIGHT = 60, 114
RADIUS = 14
_EDGE = 2
_OUTLINE = Box(0, 0, CARD_WIDTH + 2 * _EDGE, CARD_HEIGHT + 2 * _EDGE)
_RANK_SIZE, _RANK_WIDTH = 58, 42


def _sides(*rows: float) -> list[Point]:
    return [(side, row) for row in rows for side in (-1, 1)]


def _middle(*rows: float) -> list[Point]:
    return [(0, row) for row in rows]


# By rank, from -1 to 1 across and down the card.
_PIPS = (
    _middle(0),
    _middle(-1, 1),
    _middle(-1, 0, 1),
    _sides(-1, 1),
    _sides(-1, 1) + _middle(0),
    _sides(-1, 0, 1),
    _sides(-1, 0, 1) + _middle(-1 / 2),
    _sides(-1, 0, 1) + _middle(-1 / 2, 1 / 2),
    _sides(-1, -1 / 3, 1 / 3, 1) + _middle(0),
    _sides(-1, -1 / 3, 1 / 3, 1) + _middle(-2 / 3, 2 / 3),
)
_PIP_SIZES = (68, 40, 40, 29, 29, 29, 28, 28, 25, 25)


@dataclass(frozen=True)
class Deck:
    ranks: tuple[str, ...]
    inks: tuple[str, ...] = TWO_COLOURS

    def draw(self, canvas: Canvas, card: Card, box: Box, mark: Seat | None = None) -> None:
        """A card face up. A marked one is tinted and edged in that seat's colour."""
        sprite = _sprite(card, self.ranks[card.rank], self.inks[card.suit], mark)
        canvas.stamp(_silhouette(), box.centre, box.top + CARD_HEIGHT // 2, sprite)

    def draw_corner(self, canvas: Canvas, card: Card, left: int, top: int) -> None:
        """Only a card's index, on a slip of its own, so that a long row of cards stays readable."""
        box = Box(left, top, left + CORNER_WIDTH, top + CORNER_HEIGHT)
        canvas.plate(box, WHITE, 9)
        index = _index(self.ranks[card.rank], card.suit)
        canvas.stamp(index, box.centre, top + CORNER_HEIGHT // 2, self.inks[card.suit])


@cache
def _silhouette() -> Image.Image:
    canvas = Canvas(_OUTLINE.width, _OUTLINE.height, "black")
    canvas.plate(_OUTLINE, "white", RADIUS + _EDGE)
    return canvas.image.convert("L")


@lru_cache(maxsize=128)  # 160 kB each
def _sprite(card: Card, label: str, ink: str, mark: Seat | None) -> Image.Image:
    canvas = Canvas(_OUTLINE.width, _OUTLINE.height, RAIL)
    face = _OUTLINE.grown(-_EDGE)
    if mark is None:
        canvas.plate(face, WHITE, RADIUS)
    else:
        canvas.plate(face, SEATS[mark], RADIUS)
        canvas.plate(face.grown(-4), SEAT_PAPERS[mark], RADIUS - 4)

    x, y = face.centre, _OUTLINE.height // 2
    if card.rank >= JACK:
        figure = portrait(card.rank, ink)
        canvas.stamp(figure, x, y, figure)
    else:
        if card.rank and mark is None:
            # The panel tells the pips from the suit signs of the indices.
            panel = Box(x - 33, face.top + 10, x + 33, face.bottom - 10)
            canvas.plate(panel, IVORY, 8)
        sign = pip(card.suit, _PIP_SIZES[card.rank])
        for across, down in _PIPS[card.rank]:
            canvas.stamp(sign.rotate(180) if down > 0 else sign, x + across * 16, y + down * 80, ink)
    index = _index(label, card.suit)
    canvas.stamp(index, face.left + 27, face.top + 58, ink)
    canvas.stamp(index.rotate(180), face.right - 27, face.bottom - 58, ink)
    return canvas.image


def _index(label: str, suit: int) -> Image.Image:
    """The mask of a card's corner: its rank above its suit."""
    mask = Image.new("L", (_RANK_WIDTH, 100))
    rank, sign = _rank(label), pip(suit, 38)
    mask.paste(rank, ((mask.width - rank.width) // 2, 0))
    mask.paste(255, ((mask.width - sign.width) // 2, mask.height - sign.height), sign)
    return mask


@cache
def _rank(label: str) -> Image.Image:
    """The mask of a rank. A wide one, such as 10, is condensed and keeps its height."""
    face = font(_RANK_SIZE * OVERSAMPLING)
    left, _, right, _ = map(int, face.getbbox(label))
    mask = Image.new("L", (right - left, 60 * OVERSAMPLING))
    ImageDraw.Draw(mask).text((-left, 48 * OVERSAMPLING), label, 255, face, anchor="ls")
    width = min(_RANK_WIDTH, round(mask.width * 0.92 / OVERSAMPLING))
    return mask.resize((width, 60), Image.Resampling.BOX)
