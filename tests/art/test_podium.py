import pytest

from benchmarks.pictures import LONG_NAMES, podium
from bot.art.colours import BLOND, FELT, GOLD, SILVER, palette

METALS = (GOLD, SILVER, BLOND)
WORST = [*LONG_NAMES, "Ш" * 64 + " " + "Щ" * 64, "а б в г д е ж з и к л м н о п р с т у ф", "🌸 𝓐𝓷𝓷𝓪 🌸"]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_name_stands_on_its_metal_and_the_better_one_higher(look, count):
    names = ("Аня", "Борис", "Вера")[:count]
    picture = look(podium(*names))
    boxes = [picture.box_of(name) for name in names]
    assert picture.words == ["Итоги турнира", *names]
    assert all(picture.shows(metal, box) for metal, box in zip(METALS, boxes, strict=False))
    assert [box.bottom for box in boxes] == sorted({box.bottom for box in boxes})
    assert len(picture.cards) == count - 1


@pytest.mark.parametrize("name", WORST)
def test_the_worst_names_stay_on_their_steps_and_large_enough_for_a_phone(look, name):
    picture = look(podium(name, name, name))
    lines = picture.texts[1:]
    assert 3 <= len(lines) <= 6
    for _, box in lines:
        assert not picture.shows(FELT, box.grown(8))
        assert box.height * 320 / picture.image.width >= 7


def test_a_long_name_takes_two_lines_before_it_is_cut(look):
    assert look(podium(LONG_NAMES[0])).words[1:] == ["Александра", "Константиновна"]


def test_a_name_that_cannot_be_drawn_leaves_its_step_plain(look):
    assert look(podium("🐻 ...", "Борис", "李明")).words[1:] == ["Борис"]


@pytest.mark.parametrize("count", [0, 4])
def test_a_podium_holds_one_to_three(count):
    with pytest.raises(ValueError, match=f"one to three names, not {count}"):
        podium(*["Аня"] * count)()


def test_the_shades_fit_a_png_palette():
    assert len(palette()) <= 3 * 256
