"""What a hand is waiting for, counted as a player would count it. Hands are bitmasks."""

from math import comb

from bot.ai.shapes import PARTNERS, RUN_PARTNERS, SAME_RANK, after_discard, completers
from bot.game import Card, Cards, arrange
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood


def is_melded(card: Card, hand: int) -> bool:
    """Whether every best layout of the hand has the card in a meld."""
    return least_deadwood(hand) < least_deadwood(hand ^ 1 << card) + card.value


def meld_with(card: Card, hand: int) -> Cards | None:
    return next((meld for meld in arrange(cards_of(hand)).melds if card in meld), None)


def outs(card: Card, hand: int, live: int) -> Cards:
    """The live cards that would bring a loose card of the hand into a meld, and so lower the deadwood."""
    if is_melded(card, hand):
        return ()
    return tuple(
        draw
        for draw in cards_of(live & completers(hand))
        if least_deadwood(hand | 1 << draw) < least_deadwood(hand) and is_melded(card, hand | 1 << draw)
    )


def melding_draws(hand: int, live: int) -> Cards:
    """The live cards that would go straight into a meld."""
    return tuple(draw for draw in cards_of(live & completers(hand)) if is_melded(draw, hand | 1 << draw))


def gin_outs(hand: int, live: int) -> Cards:
    """The live cards that would give a ten-card hand gin."""
    draws = cards_of(live & completers(hand))
    return tuple(draw for draw in draws if after_discard(hand | 1 << draw, hand) == 0)


def ways_to_meld(card: Card, others: int) -> int:
    """How many three-card melds the card can make with the others."""
    runs = sum(pair & others == pair for pair in RUN_PARTNERS[card])
    return runs + comb((others & SAME_RANK[card]).bit_count(), 2)


def base_of(card: Card, hand: int, draws: Cards) -> Cards:
    """A loose card and those of the hand that would meld with it and one of the draws, highest first."""
    partners = 0
    for draw in draws:
        meld = mask_of(meld_with(card, hand | 1 << draw) or ())
        pairs = (pair for pair in PARTNERS[card] if pair & meld == pair and pair >> draw & 1)
        partners |= next(pairs, 0) & hand
    return tuple(sorted((card, *cards_of(partners)), key=lambda each: -each.rank))
