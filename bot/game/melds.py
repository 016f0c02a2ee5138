"""Hands laid out for the showdown: melds, layoffs and deadwood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from bot.game.cards import DECK, Card, Cards, cards_of, format_cards, mask_of
from bot.game.solver import ACES, best_meldings, least_deadwood

_bit_of = [1 << card for card in DECK].__getitem__


@dataclass(frozen=True, slots=True)
class Layout:
    """A hand as it lies on the table."""

    melds: tuple[Cards, ...]
    loose: Cards
    """The cards that count as deadwood, highest first."""
    layoffs: tuple[Cards, ...] = ()
    """A defender's cards on each of the knocker's melds, in the order of those melds."""

    @property
    def deadwood(self) -> int:
        return sum(card.value for card in self.loose)

    @property
    def laid_off(self) -> Cards:
        return tuple(card for cards in self.layoffs for card in cards)


def deadwood(hand: Iterable[Card]) -> int:
    """The least deadwood that the hand can be melded to."""
    cards = tuple(hand)
    # The same as mask_of(), but quicker. A repeated card carries, and so loses a bit.
    held = sum(map(_bit_of, cards))
    if held.bit_count() != len(cards):
        raise ValueError(f"{max(cards, key=cards.count)} is there more than once")
    return least_deadwood(held)


def is_meld(cards: Sequence[Card]) -> bool:
    """Whether the cards, in any order, are one set or one run."""
    if len(set(cards)) != len(cards) or len(cards) < 3:
        return False
    is_set = len({card.rank for card in cards}) == 1
    return is_set or (min(cards).suit == max(cards).suit and max(cards) - min(cards) == len(cards) - 1)


def arrange(hand: Iterable[Card], discards: Iterable[Card] = ()) -> Layout:
    """Meld a hand to its least deadwood, and among equal layouts take the one least open to layoffs."""
    held = mask_of(hand)
    meldings = best_meldings(held)
    if len(meldings) > 1:
        gone = held | mask_of(discards)
        meldings.sort(key=lambda melds: exposure(map(cards_of, melds), gone))
    return _layout(held, meldings[0])


def exposure(melds: Iterable[Cards], gone: int) -> int:
    """How many cards outside the mask `gone` could be laid off on the melds, chains included."""
    open_to = 0
    for meld in melds:
        open_to |= _layoff_choices(meld, ~gone)[-1]
    return open_to.bit_count()


def defend(melds: Iterable[Iterable[Card]], hand: Iterable[Card]) -> Layout:
    """The defender's least deadwood over melds and layoffs together. After gin, pass no melds."""
    held = mask_of(hand)
    shown = [tuple(sorted(meld)) for meld in melds]
    seen = held
    for meld in shown:
        if not is_meld(meld):
            raise ValueError(f"{format_cards(meld)!r} is not a meld")
        if twice := seen & mask_of(meld):
            raise ValueError(f"{format_cards(cards_of(twice))} can't be in two places")
        seen |= mask_of(meld)
    # One card may fit two melds. A sum of masks then carries, and has fewer bits than its parts.
    choices = (
        choice
        for choice in product(*(_layoff_choices(meld, held) for meld in shown))
        if sum(choice).bit_count() == sum(map(int.bit_count, choice))
    )
    best = min(choices, key=lambda choice: (least_deadwood(held ^ sum(choice)), sum(choice).bit_count()))
    kept = held ^ sum(best)
    return _layout(kept, best_meldings(kept)[0], layoffs=best)


def _layoff_choices(meld: Cards, available: int) -> list[int]:
    """Each group of available cards that a sorted meld can take, from none to the largest."""
    low, high = meld[0], meld[-1]
    if low.rank == high.rank:
        fourth = ACES << low.rank & available & ~mask_of(meld)
        return [0, fourth] if fourth else [0]
    ace = low - low.rank
    below = _chains(DECK[ace:low][::-1], available)
    above = _chains(DECK[high + 1 : ace + 13], available)
    return [down | up for down in below for up in above]


def _chains(outward: Cards, available: int) -> list[int]:
    chains = [0]
    for card in outward:
        if not available >> card & 1:
            break
        chains.append(chains[-1] | 1 << card)
    return chains


def _layout(held: int, melds: tuple[int, ...], layoffs: tuple[int, ...] = ()) -> Layout:
    loose = sorted(cards_of(held ^ sum(melds)), key=lambda card: -card.rank)
    return Layout(tuple(map(cards_of, melds)), tuple(loose), tuple(map(cards_of, layoffs)))
