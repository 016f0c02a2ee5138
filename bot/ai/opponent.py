"""Guesses at the opponent's hand from what they took, refused and threw."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import tanh

from bot.ai.clues import Clues
from bot.ai.network import Network, fitted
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
from bot.game import DECK, Card
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood

_RUNS = [
    [(pair, completers(pair | 1 << card) & ~(1 << card)) for pair in RUN_PARTNERS[card]] for card in DECK
]
"""For each card, the pairs that it makes a run with, each with the other cards of that run and beside it."""


@dataclass(frozen=True, slots=True)
class Guess:
    """Chances about one card and the opponent."""

    holds: float
    throws: float
    """It is their next discard."""
    wants: float
    """It would be in a meld in their hand."""
    extends: float
    """It could be laid off on one of their melds."""
    loose: float = 0
    """They hold it outside their melds."""
    finishes: float = 0
    """It would give them gin."""
    opens: float = 0
    """With it they could knock."""
    helps: float = 0
    """Not a chance: the deadwood that it would save them, as a share of 30 points."""


def guess(clues: Clues, cards: int, network: Network | None = None) -> dict[Card, Guess]:
    """A guess for each card of a mask."""
    network = network or fitted("opponent")
    return {
        card: Guess(*[0.5 + tanh(odds / 2) / 2 for odds in network(features)])
        for card, features in _card_features(clues, cards)
    }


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


def _card_features(clues: Clues, cards: int) -> Iterator[tuple[Card, tuple[float, ...]]]:
    picked, thrown = clues.picked, mask_of(clues.thrown)
    gone, spurned = ALL ^ clues.unseen ^ picked, thrown | clues.refused
    signs = (gone, picked, thrown, clues.refused, mask_of(clues.thrown[-2:]))
    more_signs = (mask_of(clues.thrown[:3]), mask_of(clues.thrown[-1:]), clues.taken_by_me)
    habits, pace = habit_features(clues), pace_features(clues)
    belongs, lengthens = _suspicion(picked, gone)
    lower = [sum(VALUE[card] < value for card in clues.thrown) for value in range(11)]
    for card in cards_of(cards):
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
        )
        yield card, features
