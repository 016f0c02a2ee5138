"""The rules as data, with their presets and allowed ranges."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from bot.game.cards import SPADES, Card


class Shutout(StrEnum):
    """What the final tally adds when the loser won no round."""

    NONE = "none"
    DOUBLE = "double"
    HUNDRED = "hundred"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(f"shutout must be one of {', '.join(cls)}")


RANGES: Mapping[str, range] = {
    "target": range(10, 501),
    "knock_limit": range(11),
    "gin_bonus": range(101),
    "undercut_bonus": range(101),
    "undercut_penalty": range(101),
    "big_gin_bonus": range(101),
    "wall": range(0, 3, 2),
    "box_bonus": range(101),
    "game_bonus": range(201),
}
_OPTIONAL = {"target", "knock_limit", "big_gin_bonus"}


class OutOfRange(ValueError):
    """A house rule was given a value that it can't have."""

    def __init__(self, rule: str) -> None:
        super().__init__(rule)
        self.rule, self.allowed = rule, RANGES[rule]

    def __str__(self) -> str:
        between = "to" if self.allowed.step == 1 else "or"
        return f"{self.rule} must be {self.allowed[0]} {between} {self.allowed[-1]}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """What the players agree on before a match. The defaults are the standard preset."""

    target: int | None = 100
    """None: the first scored round decides the match."""
    knock_limit: int | None = 10
    """0: gin only. None: the first upcard's value, and gin only after an ace."""
    gin_bonus: int = 25
    undercut_bonus: int = 25
    undercut_penalty: int = 0
    """Taken off an undercut knocker's score, which never falls below 0."""
    big_gin_bonus: int | None = None
    """Replaces the gin bonus when all eleven cards meld. None: there is no big gin."""
    wall: int = 0
    """The cards left in the stock when a round is void."""
    spades_double: bool = False
    """Whether a spade as the first upcard doubles the round, bonuses and penalty included."""
    box_bonus: int = 0
    """Added in the final tally for each round won."""
    game_bonus: int = 0
    """Added in the final tally for the winner."""
    shutout: Shutout = Shutout.NONE

    def __post_init__(self) -> None:
        for rule, allowed in RANGES.items():
            value = getattr(self, rule)
            if not (rule in _OPTIONAL if value is None else type(value) is int and value in allowed):
                raise OutOfRange(rule)
        if type(self.spades_double) is not bool:
            raise ValueError("spades_double must be True or False")
        object.__setattr__(self, "shutout", Shutout(self.shutout))

    def knock_limit_for(self, upcard: Card) -> int:
        """The most deadwood that may knock in a round that opens with this card."""
        if self.knock_limit is not None:
            return self.knock_limit
        return 0 if upcard.value == 1 else upcard.value

    def multiplier_for(self, upcard: Card) -> int:
        """What the points are multiplied by in a round that opens with this card."""
        return 2 if self.spades_double and upcard.suit == SPADES else 1


PRESETS: Mapping[str, Rules] = {
    "standard": Rules(),
    "tournament": Rules(big_gin_bonus=31, wall=2, box_bonus=25, game_bonus=100, shutout=Shutout.DOUBLE),
    "classic": Rules(
        gin_bonus=20, undercut_bonus=10, wall=2, box_bonus=20, game_bonus=100, shutout=Shutout.HUNDRED
    ),
    "oklahoma": Rules(target=150, knock_limit=None, wall=2, spades_double=True),
}
