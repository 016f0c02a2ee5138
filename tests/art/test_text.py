import pytest

from benchmarks.pictures import RUSSIAN
from bot.art.scoreboard import scoreboard_names
from bot.art.text import fit, font, width_of


@pytest.mark.parametrize(
    "name",
    ["Ёжик Й.", "Їжак Ґудзь", "Әлия Қ", "Łukasz Öz", "Nguyễn", "Ελένη", "Արամ", "ნინო", "<b>&amp;", "7"],
)
def test_a_name_that_the_font_knows_is_kept(name):
    assert scoreboard_names((name, "Борис"), RUSSIAN) == (name, "Борис")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🌸 Аня ❤️ К.", "Аня К."),
        ("𝓐𝓷𝓷𝓪", "Anna"),
        ("Андреи\u0306", "Андрей"),
        ("А\u0336н\u0336я\u0336", "Аня"),
        ("\u202eАня\n\tК\x00\ud83d", "Аня К"),
        ("Li 李明", "Li"),
        ("李明", "Игрок 2"),
        ("محمد", "Игрок 2"),
        ("👨‍👩‍👧 ...", "Игрок 2"),
        ("\u3164", "Игрок 2"),
        ("", "Игрок 2"),
    ],
)
def test_what_the_font_lacks_is_dropped(name, drawn):
    assert scoreboard_names(("Борис", name), RUSSIAN) == ("Борис", drawn)


@pytest.mark.parametrize(
    "names",
    [("Аня 🌸", "Аня 🐻"), ("Игрок 2", "🐻"), ("Александра Константиновна", "Александра Константинова")],
)
def test_names_that_would_look_the_same_give_way_to_the_stand_ins(names):
    assert scoreboard_names(names, RUSSIAN) == ("Игрок 1", "Игрок 2")


@pytest.mark.parametrize("character", "李🌸م\U0010ffff")
def test_the_font_has_no_box_to_draw(character):
    assert font(40).getmask(character).getbbox() is None


def test_the_font_has_the_signs_of_the_arithmetic():
    assert all(font(40).getmask(sign).getbbox() for sign in "−×+=()…:!«»—")


def test_a_text_gets_smaller_before_it_gets_shorter():
    name = "Александра"
    natural = width_of(name, 44)
    assert fit(name, 44, natural) == (name, 44)
    for room in range(60, natural):
        text, size = fit(name, 44, room)
        assert width_of(text, size) <= room
        assert text == name or (size == 33 and name.startswith(text.removesuffix("…")))
