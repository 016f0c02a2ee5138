"""What a seat has learnt about the cards from the round's history."""

from dataclasses import dataclass

from bot.ai.shapes import ALL
from bot.game import Action, Card, Cards, View
from bot.game.cards import mask_of


@dataclass(frozen=True, slots=True)
class Clues:
    """A field that holds cards is a mask of them, but for `thrown` and `offered`."""

    unseen: int
    """In the stock or in the opponent's hand, no telling which. These are the live cards."""
    picked: int
    """Taken from the discards by the opponent, who still holds them."""
    refused: int
    """Upcards that the opponent left lying."""
    thrown: Cards
    """The opponent's discards, the latest last."""
    offered: dict[Card, int]
    """For each upcard that the opponent took or left, how many discards they had made by then."""
    taken_by_them: int
    taken_by_me: int
    secret: int
    """The cards of one's own hand that the opponent hasn't seen."""
    thrown_before_pick: int | None
    """How many discards the opponent had made when they last took an upcard."""
    knock_limit: int
    draws_left: int

    @property
    def draws_again(self) -> bool:
        """Whether the stock lasts for the opponent's draw, and then one's own."""
        return self.draws_left >= 2

    @classmethod
    def of(cls, view: View) -> "Clues":
        picked = refused = taken_by_them = taken_by_me = 0
        thrown: list[Card] = []
        offered = {}
        thrown_before_pick = None
        upcard = view.first_upcard
        for step in view.history:
            if step.card is None:
                if step.seat != view.seat:
                    refused |= 1 << upcard
                    offered[upcard] = len(thrown)
            elif step.action is not Action.TAKE:
                upcard = step.card
                if step.seat != view.seat:
                    thrown.append(step.card)
                    picked &= ~(1 << step.card)
            elif step.seat == view.seat:
                taken_by_me |= 1 << step.card
            else:
                picked |= 1 << step.card
                taken_by_them |= 1 << step.card
                thrown_before_pick = offered[step.card] = len(thrown)
        return cls(
            unseen=ALL ^ mask_of(view.hand + view.discards) ^ picked,
            picked=picked,
            refused=refused,
            thrown=tuple(thrown),
            offered=offered,
            taken_by_them=taken_by_them,
            taken_by_me=taken_by_me,
            secret=mask_of(view.hand) & ~taken_by_me,
            thrown_before_pick=thrown_before_pick,
            knock_limit=view.knock_limit,
            draws_left=view.stock_size - view.rules.wall,
        )
