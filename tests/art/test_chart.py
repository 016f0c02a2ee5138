import pytest

from benchmarks.pictures import LONG_NAMES, NAMES, RUSSIAN, chart
from bot.art import draw_chart
from bot.art.canvas import Box
from bot.art.colours import SEATS


@pytest.mark.parametrize("target", [None, 10, 101, 500])
@pytest.mark.parametrize("rounds", [0, 1, 10, 31, 109, 1000])
def test_a_match_of_any_length_fits(look, rounds, target):
    picture = look(chart(rounds, target, LONG_NAMES))
    plot = (0, picture.box_of(":").bottom + 24, *picture.image.size)
    assert all(picture.shows(colour, plot) for colour in SEATS)
    assert target is None or str(target) in picture.words


def test_the_lines_pass_where_the_axes_say(look):
    scores = [(0, 0), (60, 0), (20, 40), (20, 40), (20, 80), (100, 80), (100, 120)]
    picture = look(draw_chart, scores, NAMES, target=110, lettering=RUSSIAN)
    labels = [(text, box) for text, box in picture.texts if text.isdigit()]
    across = {int(text): box.centre for text, box in labels if box.top > picture.image.height - 110}
    down = {int(text): (box.top + box.bottom) // 2 for text, box in labels if box.right < across[0]}

    for round_, pair in enumerate(scores[1:], 1):
        for seat, score in enumerate(pair):
            spot = Box(across[round_], down[score], across[round_], down[score]).grown(3)
            assert [picture.shows(colour, spot) for colour in SEATS] == [seat == 0, seat == 1]
