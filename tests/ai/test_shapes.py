from itertools import combinations
from random import Random

import pytest

from bot.ai.endings import ENDINGS
from bot.ai.network import Network
from bot.ai.shapes import completers, loose_cards
from bot.ai.stakes import stakes
from bot.game import DECK, Outcome, Rules, deadwood, is_meld
from bot.game.cards import cards_of, mask_of

# Few ranks make melds overlap, and both ends of the suit show any run that wraps round.
CROWDED = [card for card in DECK if card.rank < 4 or card.rank > 10]
HANDS = [Random(seed).sample(CROWDED, 11) for seed in range(100)]


def test_completers_are_the_cards_that_meld_with_two_others():
    for hand in HANDS[:25]:
        melding = [card for card in DECK if any(is_meld((card, *pair)) for pair in combinations(hand, 2))]
        assert completers(mask_of(hand)) == mask_of(melding)


def test_loose_cards_count_the_least_deadwood_and_leave_only_melds():
    for hand in HANDS:
        loose = cards_of(loose_cards(mask_of(hand)))
        assert sum(card.value for card in loose) == deadwood(hand)
        assert deadwood(set(hand) - set(loose)) == 0


def test_a_network_rectifies_all_but_its_last_layer():
    network = Network([[[1, 2, 0.5], [-1, 0, 1]], [[-2, 3, 1]]])
    assert network([3, 1]) == pytest.approx([-2 * 5.5 + 3 * 0 + 1])


def test_in_one_round_every_win_is_worth_the_same():
    worth = stakes(Rules(target=None), 1, (0, 0)).worth
    won = worth[0]
    assert worth == pytest.approx(
        [0 if end.outcome is Outcome.VOID else won - 1 + end.won for end in ENDINGS]
    )


def test_an_undercut_costs_the_bonus_and_the_penalty_both_doubled():
    narrowest = next(n for n, end in enumerate(ENDINGS) if end.outcome is Outcome.UNDERCUT and not end.won)
    rules = Rules(undercut_bonus=10, undercut_penalty=30)
    assert stakes(rules, 2, (50, 50)).points[narrowest] == -2 * (1.5 + 10 + 30)
