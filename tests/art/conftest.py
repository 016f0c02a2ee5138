"""Draws real pictures, and notes where each card and each line of text went."""

from dataclasses import dataclass, field
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from bot.art.canvas import Box, Canvas
from bot.art.cards import INDEX_WIDTH, Deck


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


@dataclass
class Picture:
    image: Image.Image | None = None
    cards: dict = field(default_factory=dict)
    """Each card's box, in the order drawn."""
    marks: dict = field(default_factory=dict)
    texts: list = field(default_factory=list)

    @property
    def words(self):
        return [text for text, _ in self.texts]

    def box_of(self, text):
        return next(box for written, box in self.texts if written == text)

    def index_of(self, card):
        box = self.cards[card]
        return Box(box.left, box.top, box.left + INDEX_WIDTH, box.top + 110)

    def shows(self, colour, box):
        colours = self.image.crop(box).getcolors()
        return any(found == ImageColor.getrgb(colour) for _, found in colours)

    def check_nothing_is_hidden(self):
        for box in [*self.cards.values(), *(box for _, box in self.texts)]:
            assert 8 <= box.left <= box.right <= self.image.width - 8
            assert 8 <= box.top <= box.bottom <= self.image.height - 8
        for under, over in combinations(self.cards, 2):
            assert not overlap(self.index_of(under), self.cards[over]), f"{over} hides {under}"
        for (text, box), (other, other_box) in combinations(self.texts, 2):
            assert not overlap(box, other_box), f"{text} runs into {other}"
        for text, box in self.texts:
            assert not any(overlap(box, card) for card in self.cards.values()), f"{text} runs into a card"


@pytest.fixture
def look(monkeypatch):
    """Call a drawing function, check what holds for every picture, and return the `Picture`."""
    pictures = []
    write, draw_card = Canvas.write, Deck.draw

    def noting_write(canvas, text, *args):
        box = write(canvas, text, *args)
        pictures[-1].texts.append((text, box))
        return box

    def noting_draw(deck, canvas, card, box, mark=None):
        assert card not in pictures[-1].cards
        pictures[-1].cards[card] = box
        if mark is not None:
            pictures[-1].marks[card] = mark
        draw_card(deck, canvas, card, box, mark)

    def look(draw, *args, **kwargs):
        pictures.append(picture := Picture())
        png = draw(*args, **kwargs)
        assert len(png) < 100_000
        picture.image = Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")
        picture.check_nothing_is_hidden()
        return picture

    monkeypatch.setattr(Canvas, "write", noting_write)
    monkeypatch.setattr(Deck, "draw", noting_draw)
    return look
