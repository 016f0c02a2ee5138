"""Fixed opponents to measure strength against. They share no code with `bot.ai`.

Changing one makes the published figures meaningless.
"""

from functools import reduce
from itertools import combinations
from operator import or_
from random import Random

from bot.game import DECK, Action, Card, Move, Phase, View, is_meld
from bot.game.cards import cards_of, mask_of
from bot.game.moves import TAKE
from bot.game.solver import best_meldings, least_deadwood


def _partners(card: Card) -> list[int]:
    near = [other for other in DECK if other.rank == card.rank or abs(other - card) <= 2]
    return [mask_of(pair) for pair in combinations(near, 2) if is_meld((card, *pair))]


PARTNERS = [_partners(card) for card in DECK]
"""For each card, the pairs that it makes a meld with."""


def _melds(card: Card, hand: int) -> bool:
    return any(pair & hand == pair for pair in PARTNERS[card])


def _loose(hand: int) -> int:
    return hand ^ sum(best_meldings(hand)[0])


def _turns(view: View) -> int:
    return sum(step.seat == view.seat and step.action is Action.DISCARD for step in view.history)


def _theirs_and_unseen(view: View) -> tuple[int, int]:
    taken = (step.card for step in view.history if step.seat != view.seat and step.action is Action.TAKE)
    seen = mask_of(view.hand + view.discards)
    theirs = mask_of(filter(None, taken)) & ~seen
    return theirs, mask_of(DECK) ^ seen ^ theirs


class Baseline:
    """The EAAI-2021 challenge's player: takes what melds, throws to the least deadwood, knocks at once."""

    def __init__(self, seed: int) -> None:
        self._dice = Random(seed)

    def choose(self, view: View, scores: tuple[int, int]) -> Move:
        if view.phase is not Phase.DISCARD:
            moves = view.legal_moves()
            return TAKE if TAKE in moves and _melds(view.discards[-1], mask_of(view.hand)) else moves[-1]
        left = view.deadwood_by_discard()
        least = min(left.values())
        card = self._dice.choice([card for card in left if left[card] == least])
        return Move(Action.KNOCK if least <= view.knock_limit else Action.DISCARD, card)


class Patient:
    """Plays for low expected deadwood, discards with care, and after its first turns knocks only with gin."""

    EARLY_TURNS = 3
    DRAWS_AHEAD = 2
    LOOSE_CARD = 2.0
    """What a loose card costs beyond its value, as a step between the hand and gin."""
    CAUTION = 4.0
    """What it costs to give the opponent a meld."""

    def choose(self, view: View, scores: tuple[int, int]) -> Move:
        hand = mask_of(view.hand)
        if view.phase is not Phase.DISCARD:
            moves = view.legal_moves()
            return TAKE if TAKE in moves and self._wants(view.discards[-1], hand) else moves[-1]
        knock = view.best_knock()
        if knock and (knock[1] == 0 or _turns(view) < self.EARLY_TURNS):
            return Move(Action.KNOCK, knock[0])
        theirs, unseen = _theirs_and_unseen(view)

        def cost(card: Card) -> float:
            return self._expected(hand ^ 1 << card, unseen) + self.CAUTION * self._danger(
                card, theirs, unseen
            )

        return Move(Action.DISCARD, min(view.deadwood_by_discard(), key=cost))

    def _wants(self, upcard: Card, hand: int) -> bool:
        held = hand | 1 << upcard
        least = min(least_deadwood(held ^ 1 << card) for card in cards_of(hand))
        return not _loose(held) >> upcard & 1 and least < least_deadwood(hand)

    def _expected(self, hand: int, unseen: int) -> float:
        """The deadwood that the next draws are expected to leave unmelded."""
        loose = _loose(hand)
        total = 0.0
        for card in cards_of(loose):
            total += (card.value + self.LOOSE_CARD) * (1 - self._hit(card, loose, unseen)) ** self.DRAWS_AHEAD
        return total

    def _hit(self, card: Card, loose: int, unseen: int) -> float:
        outs = 0
        for pair in PARTNERS[card]:
            if pair & loose:
                outs |= pair & unseen
        return outs.bit_count() / unseen.bit_count()

    def _danger(self, card: Card, theirs: int, unseen: int) -> float:
        """How many melds the card is expected to make in the opponent's hand."""
        held = (10 - theirs.bit_count()) / unseen.bit_count()
        possible = (pair for pair in PARTNERS[card] if not pair & ~(theirs | unseen))
        return sum(held ** (pair & unseen).bit_count() for pair in possible)


class Steady:
    """A club player, kept out of the fitting: takes low cards, looks one draw ahead, knocks ever lower."""

    def choose(self, view: View, scores: tuple[int, int]) -> Move:
        hand = mask_of(view.hand)
        if view.phase is not Phase.DISCARD:
            moves = view.legal_moves()
            return TAKE if TAKE in moves and self._wants(view.discards[-1], hand) else moves[-1]
        knock = view.best_knock()
        if knock and knock[1] <= max(14 - _turns(view), 3):
            return Move(Action.KNOCK, knock[0])
        theirs, unseen = _theirs_and_unseen(view)
        left = view.deadwood_by_discard()

        def cost(card: Card) -> int:
            kept, near = hand ^ 1 << card, reduce(or_, PARTNERS[card])
            outs = (out for out in cards_of(unseen) if _melds(out, kept))
            gains = sum(max(left[card] - least_deadwood(kept | 1 << out), 0) for out in outs)
            return unseen.bit_count() * (left[card] + 2 * (theirs & near).bit_count()) - 3 * gains

        return Move(Action.DISCARD, min(left, key=cost))

    def _wants(self, upcard: Card, hand: int) -> bool:
        held = hand | 1 << upcard
        gain = least_deadwood(hand) - min(least_deadwood(held ^ 1 << card) for card in cards_of(hand))
        return gain > 0 if _melds(upcard, hand) else upcard.value <= 2 and gain >= 4
