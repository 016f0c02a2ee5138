"""How well a player played one match."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Form:
    """How one player did in one match."""

    ended_at: float
    decisions: int
    accuracy: float
    mistakes: Mapping[str, int]
    """By `bot.ai.accuracy.Kind`."""
    fits: int
    expected_fits: float
