"""Describes the opponent's play in the numbers that the networks take.

training/signs.h computes the same numbers, in the same order, for fitting.
"""

from itertools import accumulate, pairwise

from bot.ai.clues import Clues
from bot.ai.shapes import (
    ALL,
    NEIGHBOURS,
    NEXT_TO,
    ONE_APART,
    PARTNERS,
    RUN_PARTNERS,
    SAME_RANK,
    VALUE,
    completers,
)
from bot.ai.stakes import Stakes
from bot.game import DECK
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood

_RUNS = [
    [(pair, completers(pair | 1 << card) & ~(1 << card)) for pair in RUN_PARTNERS[card]] for card in DECK
]
"""For each card, the pairs that it makes a run with, each with the other cards of that run and beside it."""
_TELLING_ENDINGS = (1, 5, 7, 10, 14, 18, 20, 23)
"""For each side: a gin, an undercut, a narrow knock and a wide one."""


def habit_features(clues: Clues) -> list[float]:
    """What the opponent's play says of their progress. Low discards mean that the high cards are gone."""
    values = [10, 10, 10, *(VALUE[card] for card in clues.thrown)]
    lowest = sorted(values)
    rises = sum(value > least for value, least in zip(values, accumulate(values, min), strict=True))
    return [
        min(len(clues.thrown), 20) / 10,
        clues.picked.bit_count() / 3,
        least_deadwood(clues.picked) / 20,
        *(value / 10 for value in values[-3:]),
        *(value / 10 for value in lowest[:3]),
        sum(values) / len(values) / 10,
        sum(values[:6]) / len(values[:6]) / 3 - 3,
        min(rises, 12) / 4,
        min(values[::-1].index(lowest[0]), 12) / 4,
    ]


def pace_features(clues: Clues) -> list[float]:
    """More signs of their progress: a late pick-up, pairs thrown away, low cards left lying."""
    thrown, before = clues.thrown, clues.thrown_before_pick
    split = sum(NEIGHBOURS[card] >> earlier & 1 for earlier, card in pairwise(thrown))
    left = [VALUE[card] for card in cards_of(clues.refused)]
    return [
        (10 - clues.picked.bit_count()) / max(clues.unseen.bit_count(), 1),
        min(len(thrown), 6) / 6,
        *((0, 0) if before is None else (1 / (len(thrown) - before), 1.1 - VALUE[thrown[before]] / 10)),
        min(split, 4) / 2,
        1 - min(left, default=10) / 10,
        min(sum(value <= 3 for value in left), 4) / 2,
    ]


def stake_features(clues: Clues, stakes: Stakes) -> list[float]:
    """What both are playing for, and how long they have."""
    return [*(3 * stakes.worth[ending] for ending in _TELLING_ENDINGS), clues.draws_left / 30]


def _suspicion(picked: int, gone: int) -> tuple[list[float], list[float]]:
    """By card: the shares of the melds open to their picked cards that it would belong to, and lengthen."""
    belongs, lengthens = [0.0] * 52, [0.0] * 52
    for card in cards_of(picked):
        weights = {pair: 4 ** (pair & picked).bit_count() for pair in PARTNERS[card] if not pair & gone}
        total = sum(weights.values())
        for pair, weight in weights.items():
            meld = pair | 1 << card
            for each in cards_of(pair):
                belongs[each] += weight / total
            for each in cards_of(completers(meld) & ~meld):
                lengthens[each] += weight / total
    return belongs, lengthens


def _stories(clues: Clues) -> list[list[float]]:
    """By card: whether and when the opponent threw it, threw it for an upcard, left it lying, and took it."""
    stories, turns = [[0.0] * 12 for _ in DECK], len(clues.thrown)
    for turn, card in enumerate(clues.thrown):
        stories[card][:4] = 1, 0.5 ** (turns - 1 - turn), 0.85 ** (turns - 1 - turn), 0.7**turn
    for card, turn in clues.offered.items():
        if clues.refused >> card & 1:
            stories[card][5:8] = 1, 0.5 ** (turns - turn), 0.85 ** (turns - turn)
        if clues.taken_by_them >> card & 1:
            stories[clues.thrown[turn]][4] = 1
            stories[card][8:] = 1, 0.6 ** (turns - 1 - turn), VALUE[clues.thrown[turn]] / 10, 0.7**turn
    return stories


def _excess(clues: Clues, value: int) -> tuple[float, float, float]:
    """How far a value is above their discards: the recent ones, all of them, and the last."""
    over = [value - VALUE[card] for card in reversed(clues.thrown)]
    return (
        sum(each * 0.6**age for age, each in enumerate(over) if each > 0) / 8,
        sum(each for each in over if each > 0) / 20,
        min(max(over[0], -3), 3) / 3 if over else 0,
    )


def card_features(clues: Clues, stakes: Stakes) -> list[tuple[float, ...]]:
    """A row for each card of the deck."""
    picked, thrown = clues.picked, mask_of(clues.thrown)
    gone, spurned = ALL ^ clues.unseen ^ picked, thrown | clues.refused
    signs = (gone, picked, thrown, clues.refused, mask_of(clues.thrown[-2:]))
    more_signs = (mask_of(clues.thrown[:3]), mask_of(clues.thrown[-1:]), clues.taken_by_me)
    habits, pace = habit_features(clues), pace_features(clues)
    belongs, lengthens = _suspicion(picked, gone)
    lower = [sum(VALUE[card] < value for card in clues.thrown) for value in range(11)]
    stories, excess = _stories(clues), [_excess(clues, value) for value in range(11)]
    at_stake, rows = stake_features(clues, stakes), list[tuple[float, ...]]()
    for card in DECK:
        near, value = (SAME_RANK[card], NEXT_TO[card], ONE_APART[card]), VALUE[card]
        open_runs, unspurned = [0, 0, 0], 0
        for pair, ends in _RUNS[card]:
            if not pair & gone:
                open_runs[(pair & picked).bit_count()] += 1
                unspurned += not ends & spurned
        features = (
            *habits,
            *[(sign & kin).bit_count() for sign in signs for kin in near],
            *open_runs,
            gone >> card & 1,
            picked >> card & 1,
            spurned >> card & 1,
            value / 10,
            lower[value] > 0,
            *pace,
            clues.knock_limit / 10,
            *[(sign & kin).bit_count() for sign in more_signs for kin in near],
            unspurned,
            belongs[card],
            lengthens[card],
            max(4 - value, 0) / 2,
            min(lower[value], 8) / 4,
            *stories[card],
            clues.secret >> card & 1,
            clues.taken_by_me >> card & 1,
            clues.unseen >> card & 1,
            card % 13 / 12,
            card % 13 == 12,
            *excess[value],
            *at_stake,
        )
        rows.append(features)
    return rows
