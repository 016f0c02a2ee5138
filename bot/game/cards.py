"""The 52 cards, their notation, and sets of them as bitmasks."""

import re
from collections.abc import Iterable

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SPADES = SUITS.index("s")


class Card(int):
    """A card, numbered suit by suit from the ace of clubs (0) to the king of spades (51)."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> "Card":
        """Read `Ks` or `Td`, in any letter case; `10d` will do too."""
        try:
            return _BY_NAME[text.lower().replace("10", "t")]
        except KeyError:
            raise ValueError(
                f"{text!r} is not a card: expected a rank of {RANKS} and a suit of {SUITS}"
            ) from None

    @property
    def rank(self) -> int:
        """From 0 for the ace to 12 for the king."""
        return self % 13

    @property
    def suit(self) -> int:
        """An index into `SUITS`."""
        return self // 13

    @property
    def value(self) -> int:
        """What the card counts as deadwood."""
        return min(self % 13 + 1, 10)

    def __bool__(self) -> bool:
        # The ace of clubs is card 0, and must not pass for "no card".
        return True

    def __repr__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]


Cards = tuple[Card, ...]

DECK: Cards = tuple(map(Card, range(52)))
_BY_NAME = {str(card).lower(): card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Read distinct cards, such as `7c 7d 7h`, keeping their order."""
    cards = tuple(map(Card.parse, re.findall(r"(?:10|[^\s,])[^\s,]?", text)))
    if len(set(cards)) < len(cards):
        raise ValueError(f"{max(cards, key=cards.count)} is there more than once")
    return cards


def format_cards(cards: Iterable[Card]) -> str:
    """The reverse of `parse_cards`."""
    return " ".join(map(str, cards))


def mask_of(cards: Iterable[Card]) -> int:
    """A bitmask with bit `card` set for each card."""
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_of(mask: int) -> Cards:
    """The cards of a bitmask, in deck order."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)
