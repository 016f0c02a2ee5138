"""Guesses at the opponent's hand from what they took, refused and threw."""

from dataclasses import dataclass
from math import tanh

from bot.ai.clues import Clues
from bot.ai.network import Network
from bot.ai.signs import card_features
from bot.ai.stakes import Stakes

GUESSES = 9
"""The fields of a `Guess`."""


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
    soon: float = 0
    """It is one of their next three discards."""


@dataclass(frozen=True, slots=True)
class Reading:
    guesses: list[Guess]
    """By card."""
    progress: list[float]
    """Chances of at most 2, 4, 6, 10, 15, 25 and 40 deadwood, and at most 1, 2, 3, 4 and 6 loose cards."""


def read(clues: Clues, stakes: Stakes, network: Network) -> Reading:
    odds = network.over_deck(card_features(clues, stakes))
    return Reading(
        [Guess(*map(_chance, row)) for row in odds[:, :GUESSES].tolist()],
        [_chance(sum(column) / 52) for column in odds[:, GUESSES:].T.tolist()],
    )


def _chance(odds: float) -> float:
    return 0.5 + tanh(odds / 2) / 2
