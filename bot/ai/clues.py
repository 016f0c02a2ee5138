"""What a seat has learnt about the cards from the round's history."""

from dataclasses import dataclass

from bot.ai.shapes import ALL
from bot.game import Action, Card, Cards, View
from bot.game.cards import mask_of


@dataclass(frozen=True, slots=True)
class Clues:
    """A field that holds cards is a mask of them, but for `thrown`."""

    unseen: int
    """In the stock or in the opponent's hand, no telling which. These are the live cards."""
    picked: int
    """Taken from the discards by the opponent, who still holds them."""
    refused: int
    """Upcards that the opponent left lying."""
    thrown: Cards
    """The opponent's discards, the latest last."""
    taken_by_me: int
    thrown_before_pick: int | None = None
    """How many discards the opponent had made when they last took an upcard."""
    knock_limit: int = 10

    @classmethod
    def of(cls, view: View) -> "Clues":
        picked = refused = taken_by_me = 0
        thrown: list[Card] = []
        thrown_before_pick = None
        upcard = view.first_upcard
        for step in view.history:
            if step.card is None:
                if step.seat != view.seat:
                    refused |= 1 << upcard
            elif step.action is not Action.TAKE:
                upcard = step.card
                if step.seat != view.seat:
                    thrown.append(step.card)
                    picked &= ~(1 << step.card)
            elif step.seat == view.seat:
                taken_by_me |= 1 << step.card
            else:
                picked |= 1 << step.card
                thrown_before_pick = len(thrown)
        unseen = ALL ^ mask_of(view.hand + view.discards) ^ picked
        return cls(unseen, picked, refused, tuple(thrown), taken_by_me, thrown_before_pick, view.knock_limit)
