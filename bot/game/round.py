"""One round, from the deal to its result. A move returns a new round."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.game import moves
from bot.game.cards import DECK, Card, Cards, parse_cards
from bot.game.melds import Layout, arrange, deadwood, defend
from bot.game.moves import Action, IllegalMove, Move
from bot.game.result import Outcome, Result, Seat, by_seat
from bot.game.rules import Rules
from bot.game.view import OPENING_MOVES, Phase, PublicView, Step, View

MAX_DISCARDS = 200
"""Ends a round in which both players only ever take the upcard."""

_REFUSALS: dict[Phase, type[IllegalMove]] = {
    Phase.FIRST_UPCARD: moves.MustTakeOrPass,
    Phase.STOCK_ONLY: moves.MustDrawFromStock,
    Phase.PICK_UP: moves.MustPickUp,
    Phase.DISCARD: moves.MustDiscard,
    Phase.OVER: moves.RoundOver,
}


@dataclass(frozen=True, slots=True)
class Round:
    # Hidden cards stay out of repr(), so that no log line or traceback can show them.
    rules: Rules
    dealer: Seat
    turn: Seat
    phase: Phase
    hands: tuple[Cards, Cards] = field(repr=False)
    stock: Cards = field(repr=False)
    """The next card first."""
    first_upcard: Card
    discards: Cards
    """The top card last."""
    new_card: Card | None = field(default=None, repr=False)
    history: tuple[Step, ...] = ()
    result: Result | None = None

    @classmethod
    def deal(cls, deck: str | Iterable[Card], rules: Rules | None = None, dealer: Seat = 1) -> "Round":
        """Deal ten cards each, one at a time and the non-dealer first, and turn up the next."""
        cards = parse_cards(deck) if isinstance(deck, str) else tuple(map(Card, deck))
        if tuple(sorted(cards)) != DECK:
            raise ValueError("a deck holds each of the 52 cards once")
        if dealer not in (0, 1):
            raise ValueError("the dealer is seat 0 or seat 1")
        return cls(
            rules=rules or Rules(),
            dealer=dealer,
            turn=1 - dealer,
            phase=Phase.FIRST_UPCARD,
            hands=by_seat(dealer, tuple(sorted(cards[1:20:2])), tuple(sorted(cards[0:20:2]))),
            stock=cards[21:],
            first_upcard=cards[20],
            discards=(cards[20],),
        )

    def public_view(self) -> PublicView:
        """All that someone who sees neither hand may know."""
        return self.view(self.turn).public

    def view(self, seat: Seat) -> View:
        """All that the player in this seat may know."""
        if seat not in (0, 1):
            raise ValueError("a seat is 0 or 1")
        return View(
            seat=seat,
            rules=self.rules,
            dealer=self.dealer,
            turn=self.turn,
            phase=self.phase,
            hand=self.hands[seat],
            new_card=self.new_card if seat == self.turn else None,
            first_upcard=self.first_upcard,
            discards=self.discards,
            stock_size=len(self.stock),
            history=self.history,
        )

    def legal_moves(self) -> list[Move]:
        return self.view(self.turn).legal_moves()

    def play(self, move: Move) -> "Round":
        """The round after a move by the seat whose turn it is. Raises a kind of `IllegalMove`."""
        if self.phase is Phase.DISCARD:
            if move.card is not None:
                return self._throw(move.action, move.card)
            if move.action is Action.BIG_GIN:
                return self._big_gin()
        if move not in OPENING_MOVES.get(self.phase, ()):
            raise _REFUSALS[self.phase]
        return self._pass() if move.action is Action.PASS else self._pick_up(move.action)

    def _pass(self) -> "Round":
        return replace(
            self,
            turn=1 - self.turn,
            phase=Phase.STOCK_ONLY if self.turn == self.dealer else Phase.FIRST_UPCARD,
            history=self._after(Action.PASS, None),
        )

    def _pick_up(self, action: Action) -> "Round":
        takes = action is Action.TAKE
        card = self.discards[-1] if takes else self.stock[0]
        return replace(
            self,
            phase=Phase.DISCARD,
            hands=self._holding(sorted((*self.hands[self.turn], card))),
            stock=self.stock if takes else self.stock[1:],
            discards=self.discards[:-1] if takes else self.discards,
            new_card=card,
            history=self._after(action, card if takes else None),
        )

    def _throw(self, action: Action, card: Card) -> "Round":
        if card not in self.hands[self.turn]:
            raise moves.NotInHand
        if card == self.new_card and self.history[-1].action is Action.TAKE:
            raise moves.CardJustTaken
        hand = [kept for kept in self.hands[self.turn] if kept != card]
        after = replace(
            self,
            turn=1 - self.turn,
            phase=Phase.PICK_UP,
            hands=self._holding(hand),
            discards=(*self.discards, card),
            new_card=None,
            history=self._after(action, card),
        )
        if action is Action.KNOCK:
            left, limit = deadwood(hand), self.rules.knock_limit_for(self.first_upcard)
            if left > limit:
                raise moves.TooMuchDeadwood(left, limit)
            return after._showdown()
        if len(self.stock) <= self.rules.wall or after._is_endless():
            return after._end(Outcome.VOID, arrange(hand), arrange(self.hands[1 - self.turn]))
        return after

    def _big_gin(self) -> "Round":
        if not self.view(self.turn).has_big_gin():
            raise moves.NoBigGin
        return replace(self, new_card=None, history=self._after(Action.BIG_GIN, None))._showdown()

    def _showdown(self) -> "Round":
        last = self.history[-1]
        knock = arrange(self.hands[last.seat], self.discards)
        defence = defend(knock.melds if knock.loose else (), self.hands[1 - last.seat])
        if knock.loose:
            outcome = Outcome.KNOCK if knock.deadwood < defence.deadwood else Outcome.UNDERCUT
        else:
            outcome = Outcome.BIG_GIN if last.action is Action.BIG_GIN else Outcome.GIN
        return self._end(outcome, knock, defence)

    def _end(self, outcome: Outcome, closing: Layout, other: Layout) -> "Round":
        last = self.history[-1]
        multiplier = self.rules.multiplier_for(self.first_upcard)
        result = Result(
            outcome, last.seat, last.card, by_seat(last.seat, closing, other), self.rules, multiplier
        )
        return replace(self, turn=last.seat, phase=Phase.OVER, result=result)

    def _is_endless(self) -> bool:
        # Every discard follows a pick-up, and at most two passes come before the first.
        if len(self.history) < 2 * MAX_DISCARDS:
            return False
        return sum(step.action is Action.DISCARD for step in self.history) >= MAX_DISCARDS

    def _holding(self, hand: Iterable[Card]) -> tuple[Cards, Cards]:
        return by_seat(self.turn, tuple(hand), self.hands[1 - self.turn])

    def _after(self, action: Action, card: Card | None) -> tuple[Step, ...]:
        return (*self.history, Step(self.turn, action, card))
