"""The order of loose cards."""

import random
from itertools import pairwise

import pytest

from bot.features.match.chat.screens.table_buttons import ROW, hand_rows
from bot.features.match.rules.hands import near_melds, ordered
from bot.features.people.rules.players import Prefs
from bot.game import DECK, arrange, format_cards, parse_cards


def are_close(one, other):
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


@pytest.mark.parametrize(
    ("cards", "groups"),
    [
        ("Qc 5h 2d Ac", ["Qc", "5h", "2d", "Ac"]),
        ("Kc 9d 9s 8d 2h 4h", ["9s 9d 8d", "4h 2h", "Kc"]),
        ("Ks As", ["Ks", "As"]),
    ],
)
def test_pairs_and_neighbours_come_first_and_together(cards, groups):
    assert [format_cards(group) for group in near_melds(parse_cards(cards))] == groups


def test_any_hand_keeps_its_cards_and_no_two_singles_are_close():
    dice = random.Random(1)
    for _ in range(500):
        layout = arrange(dice.sample(DECK, 11))
        groups, shown = near_melds(layout.loose), ordered(layout, Prefs())
        singles = [group[0] for group in groups if len(group) == 1]

        assert sorted(shown.loose) == sorted(layout.loose)
        assert all(are_close(*pair) for group in groups for pair in pairwise(group))
        assert not [(a, b) for a in singles for b in singles if a != b and are_close(a, b)]
        rows = hand_rows(shown)
        assert [card for row in rows for card in row] == [
            card for part in (*shown.melds, shown.loose) for card in part
        ]
        assert all(0 < len(row) <= ROW for row in rows)
