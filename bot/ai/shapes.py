"""Which cards go with which, on bitmasks."""

from bot.game import DECK
from bot.game.cards import cards_of, mask_of
from bot.game.solver import ACES, SUIT, least_deadwood

ALL = (1 << 52) - 1
VALUE = tuple(card.value for card in DECK)


def _along_suit(card: int, distance: int) -> int:
    return mask_of(DECK[card + step] for step in (-distance, distance) if 0 <= card % 13 + step < 13)


SAME_RANK = tuple(ACES << card.rank ^ 1 << card for card in DECK)
NEXT_TO = tuple(_along_suit(card, 1) for card in DECK)
ONE_APART = tuple(_along_suit(card, 2) for card in DECK)
NEIGHBOURS = tuple(SAME_RANK[card] | NEXT_TO[card] | ONE_APART[card] for card in DECK)
"""For each card, those that can share a three-card meld with it."""
RUN_PARTNERS = tuple(
    tuple(0b111 << low ^ 1 << card for low in range(card - 2, card + 1) if 0 <= low - card + card.rank <= 10)
    for card in DECK
)
"""For each card, the pairs that it makes a run with."""
PARTNERS = tuple(
    (*RUN_PARTNERS[card], *(SAME_RANK[card] ^ 1 << left_out for left_out in cards_of(SAME_RANK[card])))
    for card in DECK
)
"""For each card, the pairs that it makes a run or a set with."""

_RUN_STARTS = ACES * (SUIT >> 2)


def completers(hand: int) -> int:
    """Every card that makes a three-card meld with two others from the hand."""
    touching, gapped = hand & hand >> 1, hand & hand >> 2
    runs = (touching & _RUN_STARTS) << 2 | (gapped & _RUN_STARTS) << 1 | touching >> 1 & _RUN_STARTS
    c, d, h, s = hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39
    pairs, triples = c & d | h & s | (c | d) & (h | s), c & d & (h | s) | h & s & (c | d)
    return runs | ACES * pairs & ~hand | ACES * triples


def loose_cards(hand: int, ranks: int = SUIT) -> int:
    """The cards that a best layout leaves outside its melds, with sets of the given ranks only.

    `bot.game.arrange` weighs equal layouts against each other, which is too slow for looking ahead.
    """
    starts = hand & hand >> 1 & hand >> 2 & _RUN_STARTS
    outside_runs = hand ^ (starts | starts << 1 | starts << 2)
    c, d, h, s = hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39
    ranks &= c & d & (h | s) | h & s & (c | d)
    if not ranks:
        return outside_runs
    lowest = ranks & -ranks
    meld = hand & ACES * lowest
    if meld & outside_runs == meld:
        return loose_cards(hand ^ meld, ranks ^ lowest)
    melds = [meld, *(meld ^ 1 << spare for spare in cards_of(meld) if meld.bit_count() == 4), 0]
    return min(
        (loose_cards(hand ^ each, ranks ^ lowest) for each in melds),
        key=lambda loose: least_deadwood(loose, 0),
    )


def after_discard(hand: int, choices: int) -> int:
    """The least deadwood that is left after throwing one of `choices`."""
    least = 999
    while choices:
        card = choices & -choices
        choices ^= card
        least = min(least, least_deadwood(hand ^ card))
    return least
