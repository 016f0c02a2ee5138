"""The chance of winning the match between equal players, solved from how their rounds end."""

import json
from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul

from bot.ai.endings import ENDINGS
from bot.game import DECK, Rules

NEEDS = (*range(1, 12), *range(12, 41, 2), *range(45, 101, 5), *range(110, 151, 10), *range(175, 501, 25))
"""The distances from the target that are solved. Those between are interpolated."""


def match_chance(rules: Rules, my_need: int, their_need: int, deals: bool) -> float:
    """The player's chance, before a round that they deal or don't, when each needs so many points."""
    if my_need <= 0 or their_need <= 0:
        return float(my_need <= 0)
    if not deals:
        return 1 - match_chance(rules, their_need, my_need, True)
    table = _solved(rules)
    return sum(
        table[mine][theirs] * my_share * their_share
        for mine, my_share in _between(my_need)
        for theirs, their_share in _between(their_need)
    )


@cache
def _between(need: int) -> list[tuple[int, float]]:
    """The places in `NEEDS` that stand for a need, with their shares."""
    above = bisect_left(NEEDS, need)
    if NEEDS[above] == need:
        return [(above, 1.0)]
    share = (NEEDS[above] - need) / (NEEDS[above] - NEEDS[above - 1])
    return [(above - 1, share), (above, 1 - share)]


@lru_cache(maxsize=32)
def _solved(rules: Rules) -> list[list[float]]:
    """The dealer's chance, by the dealer's need and then the other's. After a round, the other deals."""
    needs = NEEDS[: bisect_left(NEEDS, rules.target or 1) + 1]
    dealer_wins, other_wins = _winnings(rules)
    dealer, other = ([_steps(wins, need) for need in needs] for wins in (dealer_wins, other_wins))
    rows, columns = ([[0.0] * len(needs) for _ in needs] for _ in range(2))
    lost_at_once = [sum(other_wins.values()) - sum(steps) for steps in other]

    def known(mine: int, theirs: int) -> float:
        lost_later = sum(map(mul, dealer[mine], rows[theirs])) + sum(map(mul, other[theirs], columns[mine]))
        return 1 - lost_at_once[theirs] - lost_later

    for far in range(len(needs)):
        for near in range(far + 1):
            # A small win can leave both needs at the same places, so these two chances depend on each other.
            stays = dealer[far][far] + other[near][near], dealer[near][near] + other[far][far]
            first, second = known(far, near), known(near, far)
            chance = (first - stays[0] * second) / (1 - stays[0] * stays[1])
            rows[far][near] = columns[near][far] = chance
            rows[near][far] = columns[far][near] = second - stays[1] * chance
    return rows


def _steps(wins: dict[int, float], need: int) -> list[float]:
    """The chance that a win leaves each of `NEEDS`, up to this one. The other wins end the match."""
    steps = [0.0] * (NEEDS.index(need) + 1)
    for points, chance in wins.items():
        if points < need:
            for place, share in _between(need - points):
                steps[place] += chance * share
    return steps


def _winnings(rules: Rules) -> tuple[dict[int, float], dict[int, float]]:
    """The chances of each number of points in a scored round, for the dealer and for the other.

    An undercut's penalty is left out: it would let a need grow.
    """
    dealer: dict[int, float] = {}
    other: dict[int, float] = {}
    openings = Counter((rules.knock_limit_for(card), rules.multiplier_for(card)) for card in DECK)
    for (limit, multiplier), cards in openings.items():
        for ending, count in zip(ENDINGS[:-1], _counted()[limit], strict=False):
            wins = dealer if ending.won else other
            for points in map(max, ending.gains(rules, multiplier)):
                wins[points] = wins.get(points, 0) + cards * count / len(ending.margins)
    total = sum(dealer.values()) + sum(other.values())
    return {p: n / total for p, n in dealer.items()}, {p: n / total for p, n in other.items()}


@cache
def _counted() -> list[list[int]]:
    """For each knock limit, how often each of `ENDINGS` befell the dealer when the computer played itself."""
    counts: list[list[int]] = json.loads(files("bot.ai").joinpath("weights", "rounds.json").read_bytes())
    return counts
