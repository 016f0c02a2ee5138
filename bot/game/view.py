"""What anyone may know of a round, what one seat may, and the moves that are open to that seat."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game.cards import DECK, Card, Cards, mask_of
from bot.game.melds import Layout, arrange, exposure
from bot.game.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from bot.game.result import Seat
from bot.game.rules import Rules
from bot.game.solver import least_deadwood


class Phase(Enum):
    FIRST_UPCARD = auto()
    """Take the first upcard, or pass."""
    STOCK_ONLY = auto()
    """Both passed: draw."""
    PICK_UP = auto()
    """Take or draw."""
    DISCARD = auto()
    """Discard or knock."""
    OVER = auto()


OPENING_MOVES = {
    Phase.FIRST_UPCARD: (TAKE, PASS),
    Phase.STOCK_ONLY: (DRAW,),
    Phase.PICK_UP: (TAKE, DRAW),
}
_DISCARDS = [Move(Action.DISCARD, card) for card in DECK]


@dataclass(frozen=True, slots=True)
class Step:
    """A move as both players saw it."""

    seat: Seat
    action: Action
    card: Card | None
    """The card taken or thrown. A card from the stock stays unknown."""


class _FaceUp:
    """What follows from the cards that lie face up. It has no fields, so each view keeps its own order."""

    __slots__ = ()
    rules: Rules
    first_upcard: Card
    discards: Cards

    @property
    def upcard(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def knock_limit(self) -> int:
        return self.rules.knock_limit_for(self.first_upcard)

    @property
    def multiplier(self) -> int:
        return self.rules.multiplier_for(self.first_upcard)


@dataclass(frozen=True, slots=True)
class PublicView(_FaceUp):
    """What both players have seen."""

    rules: Rules
    dealer: Seat
    turn: Seat
    phase: Phase
    first_upcard: Card
    discards: Cards
    """The pile, top card last. Each has been seen face up, though a table shows only the top one."""
    stock_size: int
    history: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class View(_FaceUp):
    """The public view's fields, and one seat's cards."""

    seat: Seat
    rules: Rules
    dealer: Seat
    turn: Seat
    phase: Phase
    hand: Cards
    new_card: Card | None
    """The card that this seat has picked up, until it discards."""
    first_upcard: Card
    discards: Cards
    stock_size: int
    history: tuple[Step, ...]

    @property
    def public(self) -> PublicView:
        return PublicView(
            rules=self.rules,
            dealer=self.dealer,
            turn=self.turn,
            phase=self.phase,
            first_upcard=self.first_upcard,
            discards=self.discards,
            stock_size=self.stock_size,
            history=self.history,
        )

    @property
    def just_taken(self) -> Card | None:
        """The card that can't go back to the discards in this turn."""
        return self.new_card if self.new_card and self.history[-1].action is Action.TAKE else None

    def layout(self) -> Layout:
        return arrange(self.hand, self.discards)

    def deadwood_by_discard(self) -> dict[Card, int]:
        """For each card that may be thrown, the deadwood of the others."""
        held, kept = mask_of(self.hand), self.just_taken
        return {card: least_deadwood(held ^ 1 << card) for card in self.hand if card != kept}

    def legal_moves(self) -> list[Move]:
        """Every move that this seat can make now."""
        if self.turn != self.seat or self.phase is Phase.OVER:
            return []
        if self.phase is not Phase.DISCARD:
            return list(OPENING_MOVES[self.phase])
        left, limit = self.deadwood_by_discard(), self.knock_limit
        return [
            *(_DISCARDS[card] for card in left),
            *(Move(Action.KNOCK, card) for card in left if left[card] <= limit),
            *([BIG_GIN] if self.has_big_gin() else []),
        ]

    def has_big_gin(self) -> bool:
        allowed = self.rules.big_gin_bonus is not None and len(self.hand) == 11
        return allowed and least_deadwood(mask_of(self.hand)) == 0

    def best_knock(self) -> tuple[Card, int] | None:
        """The discard to knock with and the deadwood it leaves, or None if no knock is legal.

        Of discards that leave the same deadwood, it is the one that gives the defender the fewest layoffs.
        """
        if self.new_card is None:
            return None
        left = self.deadwood_by_discard()
        least = min(left.values())
        if least > self.knock_limit:
            return None
        gone = mask_of(self.hand + self.discards)

        def risk(discard: Card) -> tuple[int, int]:
            layout = arrange((card for card in self.hand if card != discard), (*self.discards, discard))
            return exposure(layout.melds, gone), -discard.rank

        return min((card for card in left if left[card] == least), key=risk), least
