"""Melds, layoffs and the knocker's choice of layout: examples, then brute force."""

import random
from itertools import chain, combinations

import pytest

from bot.game import DECK, arrange, deadwood, defend, format_cards, is_meld, parse_cards
from tests.game import brute_force
from tests.game.brute_force import names
from tests.game.positions import knock, spell


@pytest.mark.parametrize(
    ("hand", "least"),
    [
        ("", 0),
        ("7c 7d", 14),
        ("7c 7d 7h", 0),
        ("7c 7d 7h 7s", 0),
        ("As 2s 3s", 0),
        ("Qs Ks As", 21),
        ("Ks As 2s", 13),
        ("Qc Kc Ad 2d", 23),
        ("4s 5h 6s", 15),
        ("7c 7d 7h 7s 8s 9s", 0),
        ("2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh", 0),
        ("7c 7d 7h 3s 4s 5s 6s 5h 2d Ac", 8),
        ("Jc Js Jd 6d 7d 8d 9d Td 8s 8h", 16),
        ("Tc Td Ts 2h 3h 4h 5h 2s 3s 4s", 0),
    ],
)
def test_deadwood(hand, least):
    assert deadwood(parse_cards(hand)) == deadwood(iter(parse_cards(hand))) == least
    assert arrange(parse_cards(hand)).deadwood == least


def test_a_hand_cannot_hold_a_card_twice():
    with pytest.raises(ValueError, match="7c is there more than once"):
        deadwood(parse_cards("6c 7c") + parse_cards("7c 9c"))


def test_loose_cards_lie_highest_first():
    assert format_cards(arrange(parse_cards("2c Kd 7h Ts")).loose) == "Kd Ts 7h 2c"


@pytest.mark.parametrize(
    ("melds", "hand", "layoffs", "left"),
    [
        (["5s 6s 7s"], "8s 9s Kd", ["8s 9s"], 10),
        (["5s 6s 7s"], "3s 4s Kd", ["3s 4s"], 10),
        (["7s 5s 6s"], "4s Kd 3s", ["3s 4s"], 10),
        (["5s 6s 7s"], "4s 8s Ts", ["4s 8s"], 10),
        (["Js Qs Ks", "Tc Td Th"], "Ts 9s", ["9s Ts", ""], 0),
        (["Tc Td Th", "Js Qs Ks"], "Ts 9s", ["", "9s Ts"], 0),
        (["Tc Td Th"], "Ts 9s", ["Ts"], 9),
        pytest.param(["5s 6s 7s"], "8c 8d 8h 8s 9s", ["8s 9s"], 0, id="out of a set of four"),
        pytest.param(["7s 8s 9s"], "6c 6d 6s Ts", ["Ts"], 0, id="a set is kept"),
        pytest.param(["4s 5s 6s"], "3c 3d 3s 2s As", [""], 3, id="not worth a set"),
        pytest.param(["2s 3s 4s"], "5s 6s 6c 6d", ["5s"], 0, id="a chain stops at a set"),
        pytest.param(["5c 5d 5h"], "5s 6s 7s", [""], 0, id="a run is kept"),
        pytest.param(["Jc Qc Kc", "Ah 2h 3h"], "Ac Ad Kd Kh", ["", ""], 22, id="runs don't wrap"),
    ],
)
def test_layoffs(melds, hand, layoffs, left):
    layout = defend(map(parse_cards, melds), parse_cards(hand))
    assert layout.deadwood == left
    assert [format_cards(cards) for cards in layout.layoffs] == layoffs


@pytest.mark.parametrize(
    ("melds", "reason"),
    [
        (["5s 6s"], "'5s 6s' is not a meld"),
        (["Qc Kc Ad"], "is not a meld"),
        ([""], "is not a meld"),
        (["2c 3c 4c"], "2c can't be in two places"),
        (["5s 6s 7s", "7c 7d 7s"], "7s can't be in two places"),
    ],
)
def test_a_defence_against_impossible_melds_is_refused(melds, reason):
    with pytest.raises(ValueError, match=reason):
        defend(map(parse_cards, melds), parse_cards("2c 9h"))


FOUR_SEVENS = "7c 7d 7h 7s 8c 9c Tc Jc 4h 6h"


def test_the_knocker_takes_the_layout_least_open_to_layoffs():
    assert spell(arrange(parse_cards(FOUR_SEVENS)).melds) == {"7c 7d 7h 7s", "8c 9c Tc Jc"}


@pytest.mark.parametrize(("upcard", "meld"), [("5s", "5c 5d 5h"), ("3c", "4c 5c 6c")])
def test_the_knocker_does_not_fear_cards_that_are_discarded(upcard, meld):
    result = knock("5c 5d 5h 4c 6c 9d Td Jd Qd Kd", "", upcard=upcard, discard="7c")
    assert spell(result.layouts[0].melds) == {meld, "9d Td Jd Qd Kd"}


def test_the_knocker_does_not_look_at_the_defenders_hand():
    for defender in "6c 5c 4c 2d 3d 9h Th Js Qs Kd", "Qc Kc 4c 2d 3d 9h Th Js Qs Kd":
        layout = knock(FOUR_SEVENS, defender, upcard="As").layouts[0]
        assert spell(layout.melds) == {"7c 7d 7h 7s", "8c 9c Tc Jc"}


def crowded(rng, size):
    """Cards from a few neighbouring ranks, so that sets and runs compete for them."""
    width = rng.randint((size + 3) // 4, 13 if rng.random() < 0.2 else (size + 3) // 4 + 2)
    low = rng.randrange(13)
    return rng.sample([card for card in DECK if (card.rank - low) % 13 < width], size)


def assert_lays_out(layout, hand):
    assert sorted(chain(*layout.melds, layout.loose, layout.laid_off)) == sorted(hand)
    assert all(names(meld) in brute_force.MELDS for meld in layout.melds)


def test_is_meld_agrees_with_the_list_of_all_melds():
    rng = random.Random(1)
    longer = [crowded(rng, size) for size in (4, 5) for _ in range(500)]
    melds = [parse_cards(" ".join(meld)) for meld in brute_force.MELDS]
    for cards in chain(combinations(DECK, 2), combinations(DECK, 3), longer, melds):
        assert is_meld(cards) == (names(cards) in brute_force.MELDS), cards
    assert not is_meld(parse_cards("7c 7d") + parse_cards("7c"))


def test_the_solver_agrees_with_brute_force():
    rng = random.Random(2)
    for _ in range(2000):
        hand = crowded(rng, rng.choice((10, 11)))
        layout = arrange(hand)
        assert deadwood(hand) == layout.deadwood == brute_force.least_deadwood(names(hand)), hand
        assert_lays_out(layout, hand)


def test_the_knockers_tie_break_agrees_with_brute_force():
    rng = random.Random(3)
    mattered = 0
    for _ in range(1000):
        hand = crowded(rng, 10)
        discards = rng.sample([card for card in DECK if card not in hand], rng.randint(1, 25))
        unseen = brute_force.CARDS - names(hand + discards)
        least = brute_force.least_deadwood(names(hand))
        risks = {
            len(brute_force.open_to(melds, unseen))
            for melds, loose in brute_force.layouts(names(hand))
            if brute_force.count(loose) == least
        }
        layout = arrange(hand, discards)
        assert len(brute_force.open_to(map(names, layout.melds), unseen)) == min(risks), (hand, discards)
        assert layout == arrange(sorted(hand), sorted(discards))
        mattered += len(risks) > 1
    assert mattered >= 36


def test_layoffs_agree_with_brute_force():
    rng = random.Random(4)
    beat_melding_first = 0
    for _ in range(1500):
        cards = crowded(rng, 20)
        melds, hand = arrange(cards[:10]).melds, cards[10:]
        layout = defend(melds, hand)
        assert layout.deadwood == brute_force.least_after_layoffs(map(names, melds), names(hand)), cards
        assert_lays_out(layout, hand)
        for meld, added in zip(melds, layout.layoffs, strict=True):
            assert names(meld + added) in brute_force.MELDS, cards
        beat_melding_first += layout.deadwood < defend(melds, arrange(hand).loose).deadwood
    assert beat_melding_first >= 36
