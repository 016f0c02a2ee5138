"""Discards that the player probably didn't mean. The table warns of them, and the computer makes none."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.game.cards import Card, mask_of
from bot.game.solver import best_meldings, least_deadwood
from bot.game.view import View

NEARLY_MELDED = 7
"""With so many of eleven cards in melds, giving up a long meld's spare card can be the way to gin."""


class Slip(Enum):
    GIVES_UP_GIN = auto()
    BREAKS_A_MELD = auto()


def slip_in(view: View, card: Card) -> Slip | None:
    """Why a legal discard is probably not what the player meant."""
    left = view.deadwood_by_discard()
    if 0 in left.values():
        return Slip.GIVES_UP_GIN
    return Slip.BREAKS_A_MELD if breaks_meld(mask_of(view.hand), left, card) else None


def breaks_meld(held: int, left: Mapping[Card, int], card: Card) -> bool:
    """Whether a discard from eleven cards spoils their melds. `left` is the deadwood after each legal one.

    A card may leave a meld if the others then meld in a new way, so that the deadwood still falls.
    """
    before = least_deadwood(held)
    if left[card] < before or left[card] == min(left.values()):
        return False
    return left[card] > before or all(sum(melds).bit_count() < NEARLY_MELDED for melds in best_meldings(held))
