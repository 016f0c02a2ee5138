"""The end of a round: the closer's hand above the other's, between the outcome and the score."""

from dataclasses import dataclass
from itertools import zip_longest

from bot.art.canvas import Box, Canvas
from bot.art.cards import CARD_HEIGHT, RADIUS, Deck
from bot.art.colours import CHALK, DARK_FELT, FELT, RAIL, SEATS, WHITE
from bot.art.fans import TRAY_RIM, Fan, fits, spread, widest_step
from bot.art.scoreboard import NAME_SIZE, SCOREBOARD_HEIGHT, WIDTH, draw_scoreboard, scoreboard_names
from bot.art.text import Lettering, width_of
from bot.game import Cards, Layout, Result, Seat

_MARGIN = 32
_ROOM = WIDTH - 2 * _MARGIN
_HEADING, _NAME_LINE, _ARITHMETIC = 96, 96, 52
"""The heights of the lines of text."""
_BANNER = 132
_WIDEST_NAME = 440
_ROW_GAP = 26
_LAYOFF_DROP, _LAYOFF_TAB, _LAYOFF_TAB_WIDTH = 12, 44, 240


@dataclass(frozen=True)
class _Side:
    """One player's part of the table."""

    seat: Seat
    top: int
    bottom: int
    melds: list[Fan]
    loose: Fan | None
    guests: Cards
    """The opponent's cards that are laid off here."""


def draw_reveal(
    result: Result,
    names: tuple[str, str],
    scores: tuple[int, int],
    *,
    heading: str,
    arithmetic: str,
    lettering: Lettering,
    victory: str = "",
) -> bytes:
    """Both hands and what they scored. `names` and `scores` go by seat; the scores include this round.

    `victory` is for a round that wins the match: the words that follow the winner's name.
    """
    names = scoreboard_names(names, lettering)
    closer, other = result.closer, 1 - result.closer
    top = _BANNER if victory else 0
    upper = _lay_out(closer, result.layouts[closer], result.layouts[other].layoffs, top + _HEADING)
    lower = _lay_out(other, result.layouts[other], (), upper.bottom)
    height = lower.bottom + (_ARITHMETIC if arithmetic else 0) + SCOREBOARD_HEIGHT

    canvas = Canvas(WIDTH, height, RAIL)
    if victory and result.winner is not None:
        _draw_banner(canvas, f"{names[result.winner]} {victory}", SEATS[result.winner])
    canvas.write(heading, WIDTH // 2, top + _HEADING // 2, 58, WHITE, "centre", _ROOM)
    canvas.fill(Box(0, upper.top, WIDTH, lower.bottom), FELT)
    canvas.fill(Box(0, lower.top - 2, WIDTH, lower.top + 2), DARK_FELT)
    for side in (upper, lower):
        _draw_name_line(canvas, side, result, names[side.seat], scores[side.seat], lettering)
        _draw_cards(canvas, side, Deck(lettering.ranks), lettering)
    if arithmetic:
        canvas.write(arithmetic, WIDTH // 2, lower.bottom + 40, 40, CHALK, "centre", _ROOM)
    draw_scoreboard(canvas, height - SCOREBOARD_HEIGHT, names, scores)
    return canvas.png()


def _draw_banner(canvas: Canvas, words: str, colour: str) -> None:
    canvas.fill(Box(0, 0, WIDTH, _BANNER), colour)
    canvas.write(words, WIDTH // 2, _BANNER // 2, 68, RAIL, "centre", _ROOM)


def _lay_out(seat: Seat, layout: Layout, layoffs: tuple[Cards, ...], top: int) -> _Side:
    guests = tuple(card for cards in layoffs for card in cards)
    melds = [_joined(meld, cards) for meld, cards in zip_longest(layout.melds, layoffs, fillvalue=())]
    loose = [layout.loose] if layout.loose else []
    room = _ROOM - 2 * TRAY_RIM * len(loose)
    rows = [melds] if fits(melds + loose, room) else _wrap(melds, guests)
    step = min([widest_step(rows[0] + loose, room), *(widest_step(row, _ROOM) for row in rows[1:])])

    y = top + _NAME_LINE
    tray = None
    if loose:
        width = Fan(layout.loose, 0, y, step).box.width
        tray = Fan(layout.loose, WIDTH - _MARGIN - TRAY_RIM - width, y, step)
    fans = []
    for row in rows if melds or loose else ():  # a defender may have laid off every card
        fans += spread(row, _MARGIN, y, step)
        y += CARD_HEIGHT + _ROW_GAP
        if any(card in guests for meld in row for card in meld):
            y += _LAYOFF_DROP + _LAYOFF_TAB - 8
    return _Side(seat, top, y, fans, tray, guests)


def _joined(meld: Cards, layoffs: Cards) -> Cards:
    """A run keeps its order, and a set gets its fourth card last."""
    return meld + layoffs if meld[0].rank == meld[1].rank else tuple(sorted(meld + layoffs))


def _wrap(melds: list[Cards], guests: Cards) -> list[list[Cards]]:
    """A player's own cards always fit one row, so the melds with layoffs move down, towards the defender."""
    rows: list[list[Cards]] = [[], []]
    for meld in melds:
        if set(meld).isdisjoint(guests):
            rows[0].append(meld)
        elif fits([*rows[-1], meld], _ROOM):
            rows[-1].append(meld)
        else:
            rows.append([meld])
    return rows


def _draw_name_line(
    canvas: Canvas, side: _Side, result: Result, name: str, score: int, lettering: Lettering
) -> None:
    y, colour = side.top + 46, SEATS[side.seat]
    deadwood = str(result.layouts[side.seat].deadwood)
    total = canvas.write(deadwood, WIDTH - _MARGIN - TRAY_RIM, y, 56, WHITE, "right")
    canvas.write(lettering.deadwood, total.left - 16, y + 6, 38, CHALK, "right", 250)

    pill = Box(_MARGIN, y - 30, _MARGIN + min(width_of(name, NAME_SIZE), _WIDEST_NAME) + 48, y + 30)
    canvas.plate(pill, colour, pill.height // 2)
    canvas.write(name, pill.centre, y, NAME_SIZE, RAIL, "centre", _WIDEST_NAME)
    points = result.points[side.seat]
    # A score stops at 0, so a penalty that ends there may not have been paid in full.
    if side.seat == result.winner or (points < 0 and score > 0):
        canvas.write(f"{points:+}".replace("-", "−"), pill.right + 20, y, 60, colour)


def _draw_cards(canvas: Canvas, side: _Side, deck: Deck, lettering: Lettering) -> None:
    fans = side.melds
    if side.loose:
        canvas.plate(side.loose.box.grown(TRAY_RIM), RAIL, RADIUS + TRAY_RIM)
        fans = [*fans, side.loose]
    for fan in fans:
        places = list(fan.places(side.guests, _LAYOFF_DROP))
        if laid_off := [box for card, box in places if card in side.guests]:
            _draw_layoff_tab(canvas, laid_off, fan.box, SEATS[1 - side.seat], lettering.layoff)
        for card, box in places:
            deck.draw(canvas, card, box, 1 - side.seat if card in side.guests else None)


def _draw_layoff_tab(canvas: Canvas, cards: list[Box], meld: Box, colour: str, label: str) -> None:
    """A label that slides out from under the laid-off cards, and widens towards the middle of their meld."""
    left = min(cards[0].left, meld.right - _LAYOFF_TAB_WIDTH)
    right = max(cards[-1].right, left + _LAYOFF_TAB_WIDTH)
    edge = cards[0].bottom
    tab = Box(left, meld.bottom - 2 * RADIUS, right, edge + _LAYOFF_TAB)
    canvas.plate(tab, colour, RADIUS)
    canvas.write(label, tab.centre, edge + 18, 33, RAIL, "centre", tab.width - 16)
