import random
from dataclasses import replace

import pytest

from benchmarks.pictures import ENGLISH, RUSSIAN, hand
from bot.art import draw_hand
from bot.art.colours import BLACK, BLUE, GREEN, RED
from bot.game import DECK, Card, arrange, parse_cards


@pytest.mark.parametrize("seed", range(40))
def test_a_hand_reads_in_the_order_given_with_the_discard_apart(look, seed):
    chance = random.Random(seed)
    upcard, *cards = chance.sample(DECK[: chance.choice((13, 18, 26, 52))], chance.choice((11, 12)))
    layout = arrange(cards)
    layout = replace(layout, loose=tuple(chance.sample(layout.loose, len(layout.loose))))
    picture = look(draw_hand, layout, new_card=cards[0], upcard=upcard, four_colours=False, lettering=RUSSIAN)

    def reading_order(card):
        return picture.cards[card].bottom > picture.image.height * 3 // 4, picture.cards[card].left

    assert tuple(sorted(cards, key=reading_order)) == sum(layout.melds, ()) + layout.loose
    assert list(picture.marks) == cards[:1]
    assert picture.cards[upcard].left > max(picture.cards[card].right for card in cards) + 40
    assert picture.words == ["Сброс", "Остаток", str(layout.deadwood)]


def test_the_picture_keeps_its_size(look):
    hands = (
        "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc",
        "Ks Qc Jd Ts 9c 8d 6h 4c 3d As",
        "Ac 2c 3c 8d 8h 8s Js Qs Ks Td",
    )
    assert len({look(hand(cards, upcard=top)).image.size for cards in hands for top in ("", "Kh")}) == 1


@pytest.mark.parametrize(
    ("four", "inks"), [(False, [BLACK, RED, RED, BLACK]), (True, [GREEN, BLUE, RED, BLACK])]
)
def test_the_suits_have_the_colours_of_the_chosen_deck(look, four, inks):
    picture = look(hand("2c 4d 6h 8s Tc Qd Ah 3s 5c 7d", four_colours=four))
    for card, ink in zip(parse_cards("2c 4d 6h 8s"), inks, strict=True):
        assert picture.shows(ink, picture.index_of(card))


@pytest.mark.parametrize("lettering", [RUSSIAN, ENGLISH])
def test_no_two_cards_have_the_same_index(look, lettering):
    indices = set()
    for start in (0, 11, 22, 33, 41):
        layout = arrange(DECK[start : start + 11])
        picture = look(draw_hand, layout, new_card=None, upcard=None, four_colours=False, lettering=lettering)
        for card, box in picture.cards.items():
            index = picture.image.crop((box.left + 6, box.top + 8, box.left + 48, box.top + 108))
            indices.add((card, index.tobytes()))
    assert len({card for card, _ in indices}) == len({pixels for _, pixels in indices}) == len(indices) == 52


def test_the_ace_of_clubs_is_a_card_like_any_other(look):
    assert Card(0) in look(hand("2c 4d 6h 8s Tc Qd Ah 3s 5c 7d", upcard="Ac")).cards
    assert Card(0) in look(hand("2c 4d 6h 8s Tc Qd Ah 3s 5c 7d Ac", new="Ac")).marks
