"""A player's own hand. The picture has one size, so the buttons under it stay put when it is replaced."""

from bot.art.canvas import Box, Canvas
from bot.art.cards import CARD_HEIGHT, CARD_WIDTH, RADIUS, Deck
from bot.art.colours import CHALK, DARK_FELT, FELT, FOUR_COLOURS, RAIL, TWO_COLOURS, WHITE
from bot.art.fans import TRAY_RIM, fits, spread, widest_step
from bot.art.text import Lettering
from bot.game import Card, Cards, Layout

_WIDTH, _HEIGHT = 1000, 604
MARGIN = 36
_ASIDE = Box(_WIDTH - CARD_WIDTH - 56, 0, _WIDTH, _HEIGHT)
"""The strip that holds the top discard and the deadwood."""
_ROOM = _ASIDE.left - 2 * MARGIN
_ROW_GAP, _LIFT = 56, 26


def draw_hand(
    layout: Layout,
    *,
    new_card: Card | None,
    upcard: Card | None,
    four_colours: bool,
    lettering: Lettering,
    deadwood: int | None = None,
) -> bytes:
    """Ten or eleven cards: melds first, then the loose cards in the order given. The new card sticks out.

    `deadwood` is the number to show, if it is not that of all the loose cards.
    """
    return hand_canvas(
        layout,
        new_card=new_card,
        upcard=upcard,
        four_colours=four_colours,
        lettering=lettering,
        deadwood=deadwood,
    ).png()


def hand_canvas(
    layout: Layout,
    *,
    new_card: Card | None,
    upcard: Card | None,
    four_colours: bool,
    lettering: Lettering,
    deadwood: int | None = None,
) -> Canvas:
    deck = Deck(lettering.ranks, FOUR_COLOURS if four_colours else TWO_COLOURS)
    canvas = Canvas(_WIDTH, _HEIGHT, FELT)
    rows = _rows(layout)
    top = (_HEIGHT - len(rows) * (CARD_HEIGHT + _ROW_GAP) + _ROW_GAP) // 2 + 6
    fans = [
        fan
        for number, row in enumerate(rows)
        for fan in spread(row, MARGIN, top + number * (CARD_HEIGHT + _ROW_GAP), widest_step(row, _ROOM))
    ]
    if loose := [fan.box for fan in fans if fan.cards[0] in layout.loose]:
        tray = loose[0]._replace(right=max(box.right for box in loose), bottom=loose[-1].bottom)
        canvas.plate(tray.grown(TRAY_RIM), RAIL, RADIUS + TRAY_RIM)
    for fan in fans:
        for card, box in fan.places([new_card] if new_card else [], -_LIFT):
            deck.draw(canvas, card, box, 0 if card == new_card else None)

    canvas.fill(_ASIDE, DARK_FELT)
    x, room = _ASIDE.centre, _ASIDE.width - 24
    if upcard:
        canvas.write(lettering.discard, x, 52, 36, CHALK, "centre", room)
        deck.draw(canvas, upcard, Box(x - CARD_WIDTH // 2, 92, x + CARD_WIDTH // 2, 92 + CARD_HEIGHT))
    canvas.write(lettering.deadwood, x, 440, 36, CHALK, "centre", room)
    canvas.write(str(layout.deadwood if deadwood is None else deadwood), x, 516, 88, WHITE, "centre", room)
    return canvas


def _rows(layout: Layout) -> list[list[Cards]]:
    """Two rows, with as many melds in the first as it holds. A hand that is one long run takes one."""
    if not layout.melds:
        half = (len(layout.loose) + 1) // 2
        return [[layout.loose[:half]], [layout.loose[half:]]]
    groups = [group for group in (*layout.melds, layout.loose) if group]
    for cut in range(len(groups) - 1, 0, -1):
        if fits(groups[:cut], _ROOM):
            return [groups[:cut], groups[cut:]]
    return [groups]
