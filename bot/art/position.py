"""A position to think about: the score, what the opponent has shown, and the hand."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.art.canvas import Box, Canvas
from bot.art.cards import CORNER_HEIGHT, CORNER_WIDTH, Deck
from bot.art.colours import CHALK, DARK_FELT, RAIL
from bot.art.hand import MARGIN, hand_canvas
from bot.art.scoreboard import SCOREBOARD_HEIGHT, draw_scoreboard
from bot.art.text import Lettering, width_of
from bot.game import Card, Cards, Layout

_FACTS_HEIGHT = 56
_LABEL_SIZE, _LABEL_HEIGHT = 36, 62
_STEP = CORNER_WIDTH + 6
_ROW_HEIGHT = CORNER_HEIGHT + 8
_GAP = 44


class Clue(NamedTuple):
    """Cards that have been seen, under words that say how."""

    label: str
    cards: Cards


def draw_position(
    layout: Layout,
    *,
    deadwood: int,
    new_card: Card | None,
    upcard: Card | None,
    names: tuple[str, str],
    scores: tuple[int, int],
    facts: str,
    clues: Sequence[Clue],
    lettering: Lettering,
) -> bytes:
    """`facts` is a line under the score. A clue with no cards is left out."""
    hand = hand_canvas(
        layout, new_card=new_card, upcard=upcard, four_colours=False, lettering=lettering, deadwood=deadwood
    ).image
    top, room = SCOREBOARD_HEIGHT + _FACTS_HEIGHT, hand.width - 2 * MARGIN
    placed = _place([clue for clue in clues if clue.cards], top, room)
    bottom = max((box.bottom + 18 for _, box in placed), default=top)

    canvas = Canvas(hand.width, bottom + hand.height, RAIL)
    draw_scoreboard(canvas, 0, names, scores)
    canvas.write(facts, hand.width // 2, SCOREBOARD_HEIGHT + 16, 38, CHALK, "centre", room)
    canvas.fill(Box(0, top, hand.width, bottom), DARK_FELT)
    deck = Deck(lettering.ranks)
    for clue, box in placed:
        canvas.write(clue.label, box.left, box.top + 36, _LABEL_SIZE, CHALK)
        for place, card in enumerate(clue.cards):
            row, column = divmod(place, room // _STEP)
            deck.draw_corner(
                canvas, card, box.left + column * _STEP, box.top + _LABEL_HEIGHT + row * _ROW_HEIGHT
            )
    canvas.image.paste(hand, (0, bottom))
    return canvas.png()


def _place(clues: Sequence[Clue], top: int, room: int) -> list[tuple[Clue, Box]]:
    """Side by side while they fit. One that is too long for a row takes several."""
    placed: list[tuple[Clue, Box]] = []
    for clue in clues:
        width = min(room, max(width_of(clue.label, _LABEL_SIZE), len(clue.cards) * _STEP))
        height = _LABEL_HEIGHT + -(-len(clue.cards) // (room // _STEP)) * _ROW_HEIGHT
        left = placed[-1][1].right + _GAP if placed else MARGIN
        if left + width > MARGIN + room:
            left, top = MARGIN, placed[-1][1].bottom
        placed.append((clue, Box(left, top, left + width, top + height)))
    return placed
