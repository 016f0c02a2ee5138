"""What each move in a position is worth to the player."""

from bot.ai.clues import Clues
from bot.ai.shapes import after_discard, loose_cards
from bot.game import Action, Card, Move, Phase, View
from bot.game.cards import cards_of, mask_of
from bot.game.moves import BIG_GIN, TAKE
from bot.game.solver import least_deadwood


class Evaluation:
    """Values a hand by the deadwood that it can expect after one more draw."""

    def __init__(self, view: View, scores: tuple[int, int]) -> None:
        self.view, self.scores, self.clues, self.hand = view, scores, Clues.of(view), mask_of(view.hand)
        moves = view.legal_moves()
        if not moves:
            raise ValueError("this seat has no move to make")
        self.values = {move: self.value(move) for move in moves}
        self.best = max(self.values, key=self.values.__getitem__)

    def value(self, move: Move) -> float:
        if move == BIG_GIN:
            return 60
        if move.card is not None:
            kept = self.hand ^ 1 << move.card
            if move.action is Action.KNOCK:
                return 10 - least_deadwood(kept) if least_deadwood(kept) else 50
            return -self._expected(kept)
        if move != TAKE or self.view.phase is Phase.STOCK_ONLY:
            return -self._expected(self.hand)
        held = self.hand | 1 << self.view.discards[-1]
        return -after_discard(held, self.hand) - 2

    def follow_up(self) -> Card:
        held = self.hand | 1 << self.view.discards[-1]
        return min(self.view.hand, key=lambda card: least_deadwood(held ^ 1 << card))

    def danger(self, card: Card) -> float:
        return 0.1

    def knock_outlook(self, card: Card) -> tuple[float, float, float]:
        left = least_deadwood(self.hand ^ 1 << card)
        return left / 40, 0.0, 15 - left

    def _expected(self, hand: int) -> float:
        draws = [hand | 1 << card for card in cards_of(self.clues.unseen)]
        return sum(after_discard(held, loose_cards(held) or held) for held in draws) / len(draws)
