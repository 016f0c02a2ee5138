"""The bot's avatar: a run of three cards. Telegram crops it to a circle, often only 40 pixels across."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.art.canvas import Box, Canvas
from bot.art.cards import CARD_HEIGHT, CARD_WIDTH, Deck
from bot.art.colours import FELT
from bot.game import parse_cards

SIDE = 640
_DRAWN_SIDE = 372
_TOP = 58
_WRIST = (_DRAWN_SIDE // 2, _TOP + CARD_HEIGHT + 4)
"""The point that the cards turn around."""


@cache
def draw_avatar(ranks: tuple[str, ...]) -> bytes:
    """As JPEG, the only format that Telegram takes for it."""
    table = Image.new("RGB", (SIDE, SIDE), FELT)
    left = (_DRAWN_SIDE - CARD_WIDTH) // 2
    box = Box(left, _TOP, left + CARD_WIDTH, _TOP + CARD_HEIGHT)
    for card, angle in zip(parse_cards("Jh Qh Kh"), (20, 0, -20), strict=True):
        face, shape = Canvas(_DRAWN_SIDE, _DRAWN_SIDE, FELT), Canvas(_DRAWN_SIDE, _DRAWN_SIDE, "black")
        Deck(ranks).draw(face, card, box)
        shape.plate(box.grown(2), "white", 16)
        table.paste(_turned(face, angle), mask=_turned(shape, angle).convert("L"))
    file = BytesIO()
    table.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _turned(canvas: Canvas, angle: int) -> Image.Image:
    turned = canvas.image.rotate(angle, Image.Resampling.BICUBIC, center=_WRIST)
    return turned.resize((SIDE, SIDE), Image.Resampling.BICUBIC)
