"""The rules of melding, done the slow and obvious way. Cards are text, and no engine code is used."""

from functools import cache
from itertools import combinations

RANKS = "A23456789TJQK"
SUITS = "cdhs"
CARDS = frozenset(rank + suit for rank in RANKS for suit in SUITS)
SETS = {
    frozenset(rank + suit for suit in suits)
    for rank in RANKS
    for size in (3, 4)
    for suits in combinations(SUITS, size)
}
RUNS = {
    frozenset(rank + suit for rank in RANKS[low:high])
    for suit in SUITS
    for low in range(13)
    for high in range(low + 3, 14)
}
MELDS = SETS | RUNS


def names(cards):
    return frozenset(map(str, cards))


def count(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def layouts(hand):
    """Every choice of melds that share no card, with the cards left over."""
    found = [((), hand)]
    for meld in MELDS:
        if meld <= hand:
            found += [((*melds, meld), loose - meld) for melds, loose in found if meld <= loose]
    return found


@cache
def least_deadwood(hand):
    return min(count(loose) for _, loose in layouts(hand))


def least_after_layoffs(melds, hand):
    """Lay off one card at a time, in every order and on every meld, and stop at every point."""
    states = {(frozenset(melds), hand)}
    least = least_deadwood(hand)
    while states:
        states = {
            (table - {meld} | {meld | {card}}, kept - {card})
            for table, kept in states
            for meld in table
            for card in kept
            if meld | {card} in MELDS
        }
        least = min([least, *(least_deadwood(kept) for _, kept in states)])
    return least


def open_to(melds, unseen):
    """The unseen cards that some chain of layoffs could put on the melds."""
    longer = [big - meld for meld in melds for big in MELDS if meld < big]
    return frozenset().union(*(added for added in longer if added <= unseen))
