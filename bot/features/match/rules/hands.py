"""A hand as a player wants to see it, and what they would otherwise have to remember."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from bot.features.people.rules.players import Prefs
from bot.game import DECK, Action, Card, Cards, Layout, Seat, Step, View
from bot.game.cards import mask_of


def ordered(layout: Layout, prefs: Prefs) -> Layout:
    if prefs.by_rank:
        return layout
    loose = (
        sorted(layout.loose)
        if prefs.by_suit
        else [card for group in near_melds(layout.loose) for card in group]
    )
    return replace(layout, loose=tuple(loose))


def near_melds(cards: Iterable[Card]) -> list[Cards]:
    """Chains in which any two neighbours are one card from a meld, and then single cards. Costliest first."""
    return list(_near_melds(frozenset(cards)))


@lru_cache(maxsize=64)  # a table asks twice: for its text, and for its buttons
def _near_melds(cards: frozenset[Card]) -> list[Cards]:
    left = sorted(cards, key=lambda card: (-card.rank, card.suit))
    free = mask_of(left)
    chains: list[Cards] = []

    def links(card: Card) -> int:
        return (_PARTNERS[card] & free).bit_count()

    # A chain starts from a card with few partners, which would otherwise be left with none.
    while linked := [card for card in left if _PARTNERS[card] & free]:
        chain = [min(linked, key=links)]
        while True:
            left.remove(last := chain[-1])
            free ^= 1 << last
            if not (partners := [card for card in left if _PARTNERS[last] >> card & 1]):
                break
            chain.append(max(partners, key=lambda card: (_closeness(chain[-1], card), -links(card))))
        chains.append(tuple(chain if chain[0].rank >= chain[-1].rank else reversed(chain)))
    return [*sorted(chains, key=lambda chain: -chain[0].rank), *((card,) for card in left)]


def _closeness(one: Card, other: Card) -> int:
    """2 for a pair or neighbours in a suit, 1 for a gap that one card fills."""
    if one.suit != other.suit:
        return 2 * (one.rank == other.rank)
    return {1: 2, 2: 1}.get(abs(one.rank - other.rank), 0)


_PARTNERS = [mask_of(other for other in DECK if other != card and _closeness(card, other)) for card in DECK]


def least_deadwood(view: View) -> int:
    """Of the hand, or in mid-turn of what the best legal discard would leave."""
    if view.new_card is None or view.has_big_gin():
        return view.layout().deadwood
    return min(view.deadwood_by_discard().values())


def taken_by_opponent(view: View) -> list[Card]:
    return taken_by(1 - view.seat, view.history)


def taken_by(seat: Seat, history: Iterable[Step]) -> list[Card]:
    """The cards that a seat took from the discards, and still holds."""
    held: list[Card] = []
    for step in history:
        if step.seat == seat and step.card:
            if step.action is Action.TAKE:
                held.append(step.card)
            elif step.card in held:
                held.remove(step.card)
    return held


def opponents_turn(view: View) -> list[Step]:
    """What the opponent has just done, for the whole of the player's turn."""
    history = view.history[:-1] if view.new_card else view.history
    theirs = takewhile(lambda step: step.seat != view.seat, reversed(history))
    return list(theirs)[::-1] if view.turn == view.seat else []
