"""Pictures of the game, as PNG bytes. Pure and safe to call from any thread; all words come in translated."""

from bot.art.chart import draw_chart
from bot.art.hand import draw_hand
from bot.art.podium import draw_podium
from bot.art.position import Clue, draw_position
from bot.art.reveal import draw_reveal
from bot.art.text import Lettering

__all__ = ["Clue", "Lettering", "draw_chart", "draw_hand", "draw_podium", "draw_position", "draw_reveal"]
