"""Moves, their notation, and the ways in which one can be illegal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from bot.game.cards import Card


class Action(StrEnum):
    TAKE = "take"
    DRAW = "draw"
    PASS = "pass"
    DISCARD = "discard"
    KNOCK = "knock"
    """Gin too: it is a knock with no deadwood."""
    BIG_GIN = "biggin"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(f"the action must be one of {', '.join(cls)}")


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    card: Card | None = None
    """The card that a discard or a knock gives up."""

    def __post_init__(self) -> None:
        # The text "take" equals Action.TAKE but is not it, and the engine tells actions apart with `is`.
        if type(self.action) is not Action:
            object.__setattr__(self, "action", Action(self.action))
        if (self.card is None) == (self.action in (Action.DISCARD, Action.KNOCK)):
            raise ValueError("a discard or a knock names one card, and no other move does")

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read `take`, `draw`, `pass`, `discard Ks`, `knock Ks` or `biggin`."""
        action, _, card = " ".join(text.split()).partition(" ")
        try:
            return cls(Action(action.lower()), Card.parse(card) if card else None)
        except ValueError as error:
            raise ValueError(f"{text!r} is not a move: {error}") from None

    def __str__(self) -> str:
        return str(self.action) if self.card is None else f"{self.action} {self.card}"


TAKE = Move(Action.TAKE)
DRAW = Move(Action.DRAW)
PASS = Move(Action.PASS)
BIG_GIN = Move(Action.BIG_GIN)


class IllegalMove(ValueError):
    """The rules don't allow this move now."""


class RoundOver(IllegalMove):
    def __str__(self) -> str:
        return "the round is over"


class MustPickUp(IllegalMove):
    def __str__(self) -> str:
        return "a turn starts by picking up a card"


class MustTakeOrPass(IllegalMove):
    def __str__(self) -> str:
        return "the first upcard is either taken or passed"


class MustDrawFromStock(IllegalMove):
    def __str__(self) -> str:
        return "both players passed, so the card comes from the stock"


class MustDiscard(IllegalMove):
    def __str__(self) -> str:
        return "a card has been picked up, so one must be discarded"


class NotInHand(IllegalMove):
    def __str__(self) -> str:
        return "that card is not in the hand"


class CardJustTaken(IllegalMove):
    def __str__(self) -> str:
        return "a card taken from the discards can't go back in the same turn"


class TooMuchDeadwood(IllegalMove):
    def __init__(self, deadwood: int, limit: int) -> None:
        super().__init__(deadwood, limit)
        self.deadwood, self.limit = deadwood, limit

    def __str__(self) -> str:
        return f"deadwood of {self.deadwood} is over the knock limit of {self.limit}"


class NoBigGin(IllegalMove):
    def __str__(self) -> str:
        return "big gin needs all eleven cards melded, and rules that allow it"
