import pytest

from bot.game import Card
from bot.game.slips import Slip, slip_in
from tests.game.positions import after_drawing


@pytest.mark.parametrize(
    ("hand", "card", "slip"),
    [
        ("Kc Kd 5d 5h 5s 3h 4h 8h 8s Th Tc", "5s", None),  # 3h 4h 5h takes the set's place
        ("Kc Kd 5d 5h 5s 3h 4h 8h 8s Th Tc", "5h", Slip.BREAKS_A_MELD),
        ("Kc Kd Kh Ks Qd 9s 8c 6d 3d Ad As", "Kc", Slip.BREAKS_A_MELD),  # far from gin
        ("Kc Kd Kh Ks 7c 8c 9c Tc 2d 3d 3s", "Kc", None),  # keeps every way to gin
        ("Kc Kd Kh Ks 7c 8c 9c Tc 2d 3d 3s", "8c", Slip.BREAKS_A_MELD),
        ("Kc Kd Kh Ks 7c 8c 9c Tc 2d 3d 4d", "Kc", Slip.GIVES_UP_GIN),
    ],
)
def test_a_card_may_leave_a_meld_for_a_new_meld_or_for_gin(hand, card, slip):
    view = after_drawing(hand[:-3], drawn=hand[-2:]).view(0)
    assert slip_in(view, Card.parse(card)) is slip
