"""A hand as a player wants to see it, and what they would otherwise have to remember."""

from collections.abc import Iterable
from dataclasses import replace

from bot.game import Action, Card, Cards, Layout, View
from bot.match.players import Prefs


def ordered(layout: Layout, prefs: Prefs) -> Layout:
    if prefs.by_rank:
        return layout
    loose = sorted(layout.loose) if prefs.by_suit else [card for group in kin(layout.loose) for card in group]
    return replace(layout, loose=tuple(loose))


def kin(cards: Iterable[Card]) -> list[Cards]:
    """Chains in which any two neighbours are one card from a meld, and then single cards. Costliest first."""
    left = sorted(cards, key=lambda card: (-card.rank, card.suit))
    chains: list[Cards] = []

    def links(card: Card) -> int:
        return sum(_closeness(card, other) > 0 for other in left)

    # A chain starts from a card with few partners, which would otherwise be left with none.
    while linked := [card for card in left if links(card)]:
        chain = [min(linked, key=links)]
        left.remove(chain[0])
        while partners := [card for card in left if _closeness(chain[-1], card)]:
            chain.append(max(partners, key=lambda card: (_closeness(chain[-1], card), -links(card))))
            left.remove(chain[-1])
        chains.append(tuple(chain if chain[0].rank >= chain[-1].rank else reversed(chain)))
    return [*sorted(chains, key=lambda chain: -chain[0].rank), *((card,) for card in left)]


def _closeness(one: Card, other: Card) -> int:
    """2 for a pair or neighbours in a suit, 1 for a gap that one card fills."""
    if one.suit != other.suit:
        return 2 * (one.rank == other.rank)
    return {1: 2, 2: 1}.get(abs(one.rank - other.rank), 0)


def least_deadwood(view: View) -> int:
    """Of the hand, or in mid-turn of what the best legal discard would leave."""
    if view.new_card is None or view.has_big_gin():
        return view.layout().deadwood
    return min(view.deadwood_by_discard().values())


def taken_by_opponent(view: View) -> list[Card]:
    """The cards that the opponent took from the discards, and still holds."""
    held: list[Card] = []
    for step in view.history:
        if step.seat != view.seat and step.card:
            if step.action is Action.TAKE:
                held.append(step.card)
            elif step.card in held:
                held.remove(step.card)
    return held
