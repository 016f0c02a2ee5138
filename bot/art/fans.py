"""Groups of overlapping cards, and how they share a row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.art.canvas import Box
from bot.art.cards import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH
from bot.game import Card, Cards

GAP = 20
TRAY_RIM = 12
"""The dark border around loose cards."""
_WIDEST_STEP = 124


@dataclass(frozen=True)
class Fan:
    """A meld or the loose cards, placed on the table."""

    cards: Cards
    left: int
    top: int
    step: int

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.left + _width([self.cards], self.step), self.top + CARD_HEIGHT)

    def places(self, shifted: Sequence[Card], by: int) -> Iterator[tuple[Card, Box]]:
        """Each card's box, from the one underneath. The `shifted` cards stick out downwards."""
        for position, card in enumerate(self.cards):
            left, top = self.left + position * self.step, self.top + by * (card in shifted)
            yield card, Box(left, top, left + CARD_WIDTH, top + CARD_HEIGHT)


def fits(groups: Sequence[Cards], room: int) -> bool:
    """Whether the groups can lie in one row with every index in sight."""
    return _width(groups, INDEX_WIDTH) <= room


def widest_step(groups: Sequence[Cards], room: int) -> int:
    """How far apart the cards of a group can lie, if the row is to fit."""
    overlaps = sum(len(group) - 1 for group in groups)
    return min(_WIDEST_STEP, (room - _width(groups, 0)) // overlaps) if overlaps else _WIDEST_STEP


def spread(groups: Sequence[Cards], left: int, top: int, step: int) -> list[Fan]:
    fans = []
    for group in groups:
        fans.append(Fan(group, left, top, step))
        left = fans[-1].box.right + GAP
    return fans


def _width(groups: Sequence[Cards], step: int) -> int:
    return sum(CARD_WIDTH + (len(group) - 1) * step + GAP for group in groups) - GAP
