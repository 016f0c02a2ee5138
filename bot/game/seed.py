"""The cut and every deck of a match follow from its seed. docs/fair-deals.md specifies how."""

import hashlib
import hmac
import re
from dataclasses import dataclass, field
from itertools import count

from bot.game.cards import DECK, Card, Cards
from bot.game.result import Seat


@dataclass(frozen=True, slots=True)
class Seed:
    hex: str = field(repr=False)
    """256 bits, as 64 hexadecimal digits."""

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{64}", self.hex):
            raise ValueError("a seed is 64 hexadecimal digits")

    @property
    def commitment(self) -> str:
        """Safe to publish before play: it pins the seed down and tells nothing about the cards."""
        return hashlib.sha256(bytes.fromhex(self.hex)).hexdigest()

    def deck(self, number: int) -> Cards:
        """The deck of a round. Rounds count from 1, void ones included."""
        return self._shuffle(f"deck {number}")

    def cuts(self) -> list[tuple[Card, Card]]:
        """The cards cut by seats 0 and 1, again and again until their ranks differ."""
        cuts = []
        for attempt in count(1):
            first, second, *_ = self._shuffle(f"cut {attempt}")
            cuts.append((first, second))
            if first.rank != second.rank:
                break
        return cuts

    def first_dealer(self) -> Seat:
        first, second = self.cuts()[-1]
        return 0 if first.rank < second.rank else 1

    def _shuffle(self, label: str) -> Cards:
        key = bytes.fromhex(self.hex)
        return tuple(sorted(DECK, key=lambda card: hmac.digest(key, f"{label} {card}".encode(), "sha256")))
