"""What each move in a position is worth to the player.

A network forecasts how the round will end after the move, and the stakes put a price on each ending.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp
from operator import mul

from bot.ai.clues import Clues
from bot.ai.endings import ENDINGS
from bot.ai.network import fitted
from bot.ai.opponent import Reading, read
from bot.ai.prospects import Prospects
from bot.ai.shapes import NEXT_TO, SAME_RANK, completers, loose_cards
from bot.ai.stakes import stakes
from bot.game import Action, Card, Move, Outcome, Phase, View
from bot.game.cards import mask_of
from bot.game.moves import BIG_GIN, PASS, TAKE
from bot.game.slips import breaks_meld
from bot.game.solver import least_deadwood

LOW = 4
"""A card up to this value may be worth taking for its value alone."""

Forecast = list[float]
"""The chance of each of `ENDINGS`."""


@dataclass(frozen=True, slots=True)
class KnockOutlook:
    undercut: float
    wins_match: float
    points: float


class Evaluation:
    """One position. Nothing is worked out until it is asked for, so a forced move costs next to nothing."""

    # Two small charges settle close calls the way that a person would.
    KEPT_DEADWOOD = 0.05
    """For each point of deadwood that another discard would have shed."""
    SHOWN_CARD = 0.1
    """For taking an upcard that doesn't meld."""

    # A sparring partner is this class with other networks and charges.
    _network = staticmethod(fitted)

    def __init__(self, view: View, scores: tuple[int, int]) -> None:
        if view.turn != view.seat or view.phase is Phase.OVER:
            raise ValueError("this seat has no move to make")
        self.view, self.clues, self.hand = view, Clues.of(view), mask_of(view.hand)
        deals = view.dealer == view.seat
        self.stakes = stakes(view.rules, view.multiplier, (scores[0], scores[1]), deals)
        self.is_last_turn = view.stock_size <= view.rules.wall
        """Whether a plain discard makes the round void."""
        self._held = self.hand if view.phase is Phase.DISCARD else self.hand | 1 << view.discards[-1]
        self.left = {
            card: least_deadwood(self._held ^ 1 << card) for card in view.hand if card != view.just_taken
        }
        """The deadwood after each discard. Before a pick-up, it is as if the upcard had been taken."""
        self._values: dict[Move, float] = {}
        self._features: dict[tuple[int, Card | None], list[float]] = {}

    @cached_property
    def _reading(self) -> Reading:
        return read(self.clues, self.stakes, self._network("opponent"))

    @cached_property
    def prospects(self) -> Prospects:
        upcard = None if self.view.phase is Phase.DISCARD else self.view.discards[-1]
        return Prospects(self.clues, self._reading, self.stakes, upcard)

    @property
    def has_gin(self) -> bool:
        """Whether gin is at hand, or in the upcard."""
        return self.view.phase is not Phase.STOCK_ONLY and 0 in self.left.values()

    @property
    def best(self) -> Move:
        moves = self.candidates()
        return max(moves, key=self.value) if len(moves) > 1 else moves[0]

    @property
    def best_throw(self) -> Move:
        """The best discard or knock, now or after taking the upcard."""
        return max(self._throws(), key=self.value)

    def candidates(self) -> list[Move]:
        """The moves worth thinking about. None of them gives up gin or breaks a meld."""
        view = self.view
        if view.phase is Phase.DISCARD:
            bonus = view.rules.big_gin_bonus or 0
            return [BIG_GIN] if view.has_big_gin() and bonus >= view.rules.gin_bonus else self._throws()
        if self.has_gin:
            return [TAKE]
        return [move for move in view.legal_moves() if move != TAKE or self._is_tempting(view.discards[-1])]

    def breaks_meld(self, discard: Card) -> bool:
        """Whether the table would warn of the discard, gin aside."""
        return breaks_meld(self._held, self.left, discard)

    def value(self, move: Move) -> float:
        """Roughly in points, but weighed by what they do for the chance of winning the match."""
        if move not in self._values:
            self._values[move] = self._price(move)
        return self._values[move]

    def forecast(self, move: Move, style: Sequence[float] = ()) -> Forecast:
        """How the round will end. Told the opponent's style, it asks the judge's networks."""
        if move in (TAKE, BIG_GIN):
            move = self.best_throw
        if move.action is Action.DISCARD and self.is_last_turn:
            return [ending.outcome is Outcome.VOID for ending in ENDINGS]
        if move.card is None:
            after = self.hand, self.view.upcard if move == PASS else None
        else:
            after = self._held ^ 1 << move.card, move.card
        if after not in self._features:
            self._features[after] = self.prospects.features(*after)
        name = "knock" if move.action is Action.KNOCK else "play_on"
        odds = self._network(f"judge_{name}" if style else name)([*self._features[after], *style])
        top = max(odds)
        shares = [exp(each - top) for each in odds]
        total = sum(shares)
        return [share / total for share in shares]

    def danger(self, card: Card) -> float:
        """The chance that a card of the hand would meld in the opponent's."""
        return self._reading.guesses[card].wants

    def knock_outlook(self, discard: Card) -> KnockOutlook:
        forecast = self.forecast(Move(Action.KNOCK, discard))
        return KnockOutlook(
            undercut=expected(forecast, [end.outcome is Outcome.UNDERCUT and not end.won for end in ENDINGS]),
            wins_match=expected(forecast, self.stakes.wins_match),
            points=expected(forecast, self.stakes.points),
        )

    def _is_tempting(self, upcard: Card) -> bool:
        # No card is taken twice, or two players could hand the same cards to and fro for ever.
        if self.clues.taken_by_me >> upcard & 1:
            return False
        pairs = loose_cards(self.hand) & (SAME_RANK[upcard] | NEXT_TO[upcard])
        least = min(self.left.values())
        lowers = least < least_deadwood(self.hand) and (upcard.value <= LOW or least <= self.view.knock_limit)
        return bool(pairs or lowers or completers(self.hand) >> upcard & 1)

    def _throws(self) -> list[Move]:
        ranked = sorted(self.left, key=lambda card: (self.left[card], -card.rank))
        least = self.left[ranked[0]]
        # Of equal knocks, the one that the table's button offers.
        card, _ = self.view.best_knock() or (ranked[0], least)
        knocks = [Move(Action.KNOCK, card)] if least <= self.view.knock_limit else []
        if least == 0:
            return knocks
        return knocks + [Move(Action.DISCARD, card) for card in ranked if not self.breaks_meld(card)]

    def _price(self, move: Move) -> float:
        if move == TAKE:
            melds = completers(self.hand) >> self.view.discards[-1] & 1
            return self.value(self.best_throw) - (0 if melds else self.SHOWN_CARD)
        if move == BIG_GIN:
            rules = self.view.rules
            extra = ((rules.big_gin_bonus or 0) - rules.gin_bonus) * self.view.multiplier
            return self.value(self.best_throw) + extra
        kept = 0 if move.card is None else self.left[move.card] - min(self.left.values())
        return expected(self.forecast(move), self.stakes.worth) * self.stakes.span - self.KEPT_DEADWOOD * kept


def expected(forecast: Forecast, figures: Sequence[float]) -> float:
    return float(sum(map(mul, forecast, figures)))
