import pytest

from bot.game import Move, Rules
from bot.game.slips import Slip, slip_of
from tests.game.positions import after_drawing

GIN = "Kc Kd Kh Ks 7c 8c 9c Tc Jc 6c 2d"
ALL_MELDED = "Kc Kd Kh Ks 7c 8c 9c Tc 2d 3d 4d"


@pytest.mark.parametrize(
    ("hand", "big_gin_bonus", "card", "slip"),
    [
        (GIN, None, "2d", None),
        (GIN, None, "Kc", Slip.GIVES_UP_GIN),
        (ALL_MELDED, None, "Kc", None),
        (ALL_MELDED, 31, "Kc", Slip.GIVES_UP_BIG_GIN),
        (ALL_MELDED, 25, "Kc", None),  # big gin is worth no more
        ("Kc Kd Kh Ks 7c 8c 9c Tc Jc 3h 2d", None, "2d", None),  # not the best knock, but there is no gin
    ],
)
def test_a_knock_is_a_slip_if_it_gives_up_gin_or_big_gin(hand, big_gin_bonus, card, slip):
    view = after_drawing(hand[:-3], drawn=hand[-2:], rules=Rules(big_gin_bonus=big_gin_bonus)).view(0)
    assert slip_of(view, Move.parse(f"knock {card}")) is slip
