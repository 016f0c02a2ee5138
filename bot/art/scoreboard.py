"""The score between the two names, each in its seat's colour."""

from bot.art.canvas import Canvas
from bot.art.colours import CHALK, SEATS, WHITE
from bot.art.text import Lettering, legible_names

NAME_SIZE, _NAME_WIDTH = 44, 370
WIDTH, SCOREBOARD_HEIGHT = 1160, 108


def scoreboard_names(names: tuple[str, str], lettering: Lettering) -> tuple[str, str]:
    """The names as the scoreboard has room for them. The rest of a picture uses the same."""
    return legible_names(names, lettering, NAME_SIZE, _NAME_WIDTH)


def draw_scoreboard(canvas: Canvas, top: int, names: tuple[str, str], scores: tuple[int, int]) -> None:
    y = top + SCOREBOARD_HEIGHT // 2
    colon = canvas.write(":", canvas.image.width // 2, y - 4, 60, CHALK, "centre")
    first = canvas.write(str(scores[0]), colon.left - 10, y, 68, WHITE, "right", 144)
    second = canvas.write(str(scores[1]), colon.right + 10, y, 68, WHITE, "left", 144)
    canvas.write(names[0], first.left - 24, y, NAME_SIZE, SEATS[0], "right", _NAME_WIDTH)
    canvas.write(names[1], second.right + 24, y, NAME_SIZE, SEATS[1], "left", _NAME_WIDTH)
