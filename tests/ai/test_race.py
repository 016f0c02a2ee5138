from functools import cache
from itertools import pairwise

import pytest

from bot.ai import race
from bot.ai.endings import ENDINGS
from bot.ai.race import match_chance
from bot.ai.stakes import stakes
from bot.game import PRESETS, Outcome, Rules

EXTREMES = [
    Rules(),
    PRESETS["oklahoma"],
    Rules(target=500, gin_bonus=0, undercut_bonus=0),
    Rules(target=10, knock_limit=0, gin_bonus=100, undercut_penalty=100),
]


def test_the_table_agrees_with_a_solution_point_by_point():
    rules = Rules(target=70)
    dealer_wins, other_wins = race._winnings(rules)

    @cache
    def exact(dealer, other):
        if dealer <= 0 or other <= 0:
            return float(dealer <= 0)
        won = sum(chance * (1 - exact(other, dealer - points)) for points, chance in dealer_wins.items())
        return won + sum(
            chance * (1 - exact(other - points, dealer)) for points, chance in other_wins.items()
        )

    for dealer in range(1, 71, 4):
        for other in range(2, 71, 5):
            assert match_chance(rules, dealer, other, True) == pytest.approx(exact(dealer, other), abs=0.005)


@pytest.mark.parametrize("rules", EXTREMES)
def test_every_point_helps_and_the_two_chances_make_one(rules):
    chances = [match_chance(rules, need, 9, True) for need in range(rules.target + 1)]
    assert chances[0] == 1
    assert all(0 <= later <= earlier + 1e-9 for earlier, later in pairwise(chances))
    assert match_chance(rules, 9, 10, True) + match_chance(rules, 10, 9, False) == pytest.approx(1)


def test_it_is_better_not_to_deal_the_last_round():
    assert 0.45 < match_chance(Rules(), 1, 1, deals=True) < 0.5


@pytest.mark.parametrize("deals", [True, False])
def test_the_deal_passes_unless_the_round_is_void(deals):
    rules = Rules()
    chances = stakes(rules, 1, (90, 20), deals).chances
    assert chances[-1] == match_chance(rules, 10, 80, deals)
    narrow = next(place for place, end in enumerate(ENDINGS) if end.won and end.outcome is Outcome.KNOCK)
    after = [match_chance(rules, 10 - margin, 80, not deals) for margin in ENDINGS[narrow].margins]
    assert chances[narrow] == pytest.approx(sum(after) / len(after))
