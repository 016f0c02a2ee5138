"""What the cards gave: a position's value after a deal or a draw, less its mean over all that could come.

So luck averages zero whoever plays, and however rough the value is. It looks at both hands, and at which
cards the stock holds, so it is only for a match that is over.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from operator import mul
from statistics import fmean
from typing import NamedTuple

from bot.ai.shapes import VALUE, completers, loose_cards
from bot.game import Card, Round
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood

# `python -m training.luck` prints these two.
WEIGHTS = (1.06, -0.48, 0.29, -2.8, 0.1, 0.38, 9.29, 0.29, 1.09)
DEAL_SPREAD = 7.2
"""The standard deviation of a deal's luck, in points."""


@dataclass(frozen=True, slots=True)
class Deal:
    points: float
    """For the dealer."""
    variance: float


@dataclass(frozen=True, slots=True)
class Draw:
    points: float
    """For the player who drew."""
    variance: float
    """Over the cards that could have come."""
    card: Card
    fits: bool
    """Whether it makes a meld with two cards of the hand."""
    outs: int
    """How many cards of the stock would have."""
    stock: int


def of_deal(position: Round) -> Deal:
    """The hands were as likely to be dealt the other way round, so that is what they are compared with."""
    dealt, swapped = map(_value, deal_features(position))
    return Deal((dealt - swapped) / 2, (DEAL_SPREAD * position.view(0).multiplier) ** 2)


def of_draw(position: Round) -> Draw:
    """Given the position before a draw from the stock."""
    values = list(map(_value, draw_features(position)))
    mean, card = fmean(values), position.stock[0]
    outs = completers(mask_of(position.hands[position.turn])) & mask_of(position.stock)
    variance = fmean((value - mean) ** 2 for value in values)
    return Draw(values[0] - mean, variance, card, bool(outs >> card & 1), outs.bit_count(), len(values))


def deal_features(position: Round) -> list[list[float]]:
    """For the dealer as dealt, and with the hands swapped. The upcard is as good as the dealer's discard."""
    own, other = (mask_of(position.hands[seat]) for seat in (position.dealer, 1 - position.dealer))
    stock, upcard = mask_of(position.stock), position.first_upcard
    return [_features(position, *hands, stock, upcard) for hands in ((own, other), (other, own))]


def draw_features(position: Round) -> list[list[float]]:
    """For each card of the stock in its order: after the player has drawn it and made a plain discard."""
    own, other = (mask_of(position.hands[seat]) for seat in (position.turn, 1 - position.turn))
    stock, features = mask_of(position.stock), []
    for card in position.stock:
        held = own | 1 << card
        thrown = _plain_discard(held, stock | other)
        features.append(_features(position, held ^ 1 << thrown, other, stock ^ 1 << card, thrown))
    return features


class _Shape(NamedTuple):
    """Of ten cards."""

    loose: int
    deadwood: int
    outs: dict[Card, tuple[int, int]]
    """For each card that fits: the deadwood that it leaves after a discard, and the loose cards it saves."""


@lru_cache(maxsize=128)
def _shape(hand: int) -> _Shape:
    loose, outs = loose_cards(hand), {}
    for card in cards_of(completers(hand) & ~hand):
        kept = sorted([VALUE[each] for each in cards_of(loose_cards(hand | 1 << card))])[:-1]
        outs[card] = sum(kept), loose.bit_count() - len(kept)
    return _Shape(loose, least_deadwood(loose, 0), outs)


def _plain_discard(held: int, live: int) -> Card:
    loose = loose_cards(held)
    if not loose:
        return min(cards_of(held), key=lambda card: least_deadwood(held ^ 1 << card))
    return max(
        cards_of(loose), key=lambda card: VALUE[card] + 2 * (completers(loose ^ 1 << card) & live).bit_count()
    )


def _value(features: Sequence[float]) -> float:
    """Roughly the points by which the player who has just discarded will win the round."""
    return float(sum(map(mul, WEIGHTS, features)))


def _features(position: Round, hand: int, other: int, stock: int, thrown: Card) -> list[float]:
    rules, upcard = position.rules, position.first_upcard
    limit, multiplier = rules.knock_limit_for(upcard), rules.multiplier_for(upcard)
    mine, theirs = _shape(hand), _shape(other)
    if not mine.deadwood:
        return [multiplier * (rules.gin_bonus + theirs.deadwood)] + [0.0] * (len(WEIGHTS) - 1)
    after_taking, _ = theirs.outs.get(thrown, (theirs.deadwood, 0))
    their_gin = 0 if after_taking else rules.gin_bonus + mine.deadwood
    lead = least_deadwood(theirs.loose & ~completers(hand ^ mine.loose), 0) - mine.deadwood
    knock = 0 if mine.deadwood > limit else lead if lead > 0 else lead - rules.undercut_bonus
    own = _promise(mine, mine.deadwood, after_taking, stock, limit, rules.gin_bonus)
    rival = _promise(theirs, after_taking, mine.deadwood, stock, limit, rules.gin_bonus)
    # The later it is, the less often a knock that is open is made.
    features = [
        0,
        their_gin,
        knock * stock.bit_count() / 31,
        *(a - b for a, b in zip(own, rival, strict=True)),
    ]
    return [multiplier * feature for feature in features]


def _promise(shape: _Shape, deadwood: int, against: int, stock: int, limit: int, bonus: int) -> list[float]:
    """How near a hand is to winning, and what the next draw may do for it."""
    saved = knocks = gins = 0
    for card, (left, fewer) in shape.outs.items():
        if stock >> card & 1:
            saved += fewer
            knocks += left <= limit
            gins += left == 0
    draws = stock.bit_count() or 1
    return [
        shape.loose.bit_count(),
        exp(-deadwood / 5) * bonus,
        exp(-deadwood / 15) * against,
        saved / draws,
        knocks / draws * against,
        gins / draws * bonus,
    ]
