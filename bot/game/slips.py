"""Moves that the player probably didn't mean. The table warns of them, and the computer makes none."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.game.cards import Card, Cards, mask_of
from bot.game.melds import arrange
from bot.game.moves import Action, Move
from bot.game.solver import best_meldings, least_deadwood
from bot.game.view import View

NEARLY_MELDED = 7
"""With so many of eleven cards in melds, giving up a long meld's spare card can be the way to gin."""


class Slip(Enum):
    GIVES_UP_GIN = auto()
    BREAKS_A_MELD = auto()
    GIVES_UP_BIG_GIN = auto()


def slip_of(view: View, move: Move) -> Slip | None:
    """Why a legal move is probably not what the player meant."""
    if move.card is None:
        return None
    if move.action is Action.DISCARD:
        return slip_in(view, move.card)
    if (view.rules.big_gin_bonus or 0) > view.rules.gin_bonus and view.has_big_gin():
        return Slip.GIVES_UP_BIG_GIN
    left = view.deadwood_by_discard()
    return Slip.GIVES_UP_GIN if left[move.card] and 0 in left.values() else None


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


def new_melds(view: View, discard: Card) -> tuple[Cards, ...]:
    """The melds that the table will show after a discard, and that are no part of one that it shows now."""
    shown = [set(meld) for meld in view.layout().melds]
    after = arrange((card for card in view.hand if card != discard), (*view.discards, discard))
    return tuple(meld for meld in after.melds if not any(old.issuperset(meld) for old in shown))
