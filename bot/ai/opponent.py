"""Guesses at the opponent's hand from what they took, refused and threw."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import tanh

from bot.ai.clues import Clues
from bot.ai.network import fitted
from bot.ai.shapes import ALL, NEXT_TO, ONE_APART, RUN_PARTNERS, SAME_RANK, VALUE
from bot.game import Card
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood


@dataclass(frozen=True, slots=True)
class Guess:
    """Four chances about one card and the opponent."""

    holds: float
    throws: float
    """It is their next discard."""
    wants: float
    """It would be in a meld in their hand."""
    extends: float
    """It could be laid off on one of their melds."""


def guess(clues: Clues, cards: int) -> dict[Card, Guess]:
    """A guess for each card of a mask."""
    return {card: _guess(features) for card, features in _card_features(clues, cards)}


# Between a pick-up and the discard, the features of most cards stay the same.
@lru_cache(maxsize=256)
def _guess(features: tuple[float, ...]) -> Guess:
    return Guess(*[0.5 + tanh(odds / 2) / 2 for odds in fitted("opponent")(features)])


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


def _card_features(clues: Clues, cards: int) -> Iterator[tuple[Card, tuple[float, ...]]]:
    picked, thrown = clues.picked, mask_of(clues.thrown)
    gone = ALL ^ clues.unseen ^ picked
    signs = (gone, picked, thrown, clues.refused, mask_of(clues.thrown[-2:]))
    habits = habit_features(clues)
    lowest = min((VALUE[card] for card in clues.thrown), default=10)
    for card in cards_of(cards):
        near = (SAME_RANK[card], NEXT_TO[card], ONE_APART[card])
        open_runs = [(pair & picked).bit_count() for pair in RUN_PARTNERS[card] if not pair & gone]
        features = (
            *habits,
            *[(sign & kin).bit_count() for sign in signs for kin in near],
            *[open_runs.count(known) for known in range(3)],
            gone >> card & 1,
            picked >> card & 1,
            (thrown | clues.refused) >> card & 1,
            VALUE[card] / 10,
            VALUE[card] > lowest,
        )
        yield card, features
