"""The games of a tournament. Players are numbers here: their seeds, from 0 for the strongest."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

FEWEST_PLAYERS, MOST_PLAYERS = 3, 64
ALL_PLAY_ALL = 6
"""The most players of a league in which everyone meets everyone."""


class System(StrEnum):
    LEAGUE = "league"
    KNOCKOUT = "knockout"


@dataclass(frozen=True, slots=True)
class Game:
    """A pairing. One that is over as soon as it is made needs no match."""

    players: tuple[int | None, int | None]
    """None is an empty place: the other player has a bye."""
    is_over: bool = False
    winner: int | None = None
    """A player, not a seat. None also where both were absent."""
    points: tuple[int, int] = (0, 0)

    @property
    def is_bye(self) -> bool:
        return self.players.count(None) == 1

    def opponent_of(self, player: int) -> int | None:
        return self.players[1 - self.players.index(player)]


Tours = Sequence[Sequence[Game]]


def tour_count(system: System, players: int) -> int:
    """Withdrawals can end a tournament sooner."""
    halvings = (players - 1).bit_length()
    if system is System.KNOCKOUT:
        return halvings
    return players - 1 + players % 2 if players <= ALL_PLAY_ALL else halvings + 1
