"""The games of a tournament. Players are numbers here: their seeds, from 0 for the strongest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

FEWEST_PLAYERS, MOST_PLAYERS = 3, 64
ALL_PLAY_ALL = 6
"""The most players of a league in which everyone meets everyone."""


class System(StrEnum):
    LEAGUE = "league"
    KNOCKOUT = "knockout"


class Feat(StrEnum):
    COMEBACK = "comeback"
    UPSET = "upset"
    UNDERCUT = "undercut"


@dataclass(frozen=True, slots=True)
class Moment:
    feat: Feat
    player: int
    figures: tuple[int, int]
    """The player's and the opponent's: the score at its worst, the ratings, or the round's points."""


@dataclass(frozen=True, slots=True)
class Game:
    """A pairing. One that is over as soon as it is made needs no match."""

    players: tuple[int | None, int | None]
    """None is an empty place: the other player has a bye."""
    is_over: bool = False
    winner: int | None = None
    """A player, not a seat. None also where both were absent."""
    points: tuple[int, int] = (0, 0)
    rounds: int = 0
    """How many were played out. It is 0 in games of edition 1, which kept only the points."""
    running: tuple[int, int] = (0, 0)
    """The score while its match is on."""
    ticket: str | None = field(default=None, repr=False)
    """Admits an onlooker to its match, once that has begun. It is only for the members of the group."""
    moment: Moment | None = None

    @property
    def is_bye(self) -> bool:
        return self.players.count(None) == 1

    @property
    def seeds(self) -> tuple[int, int]:
        """The two players, by seat. Only for a game that has a match."""
        first, second = self.players
        assert first is not None
        assert second is not None
        return first, second

    @property
    def had_a_round(self) -> bool:
        """Whether its players played at least one round out."""
        return self.rounds > 0 or any(self.points)

    def is_forfeit(self, target: int | None) -> bool:
        """Whether two were paired, and it ended before either had won at cards."""
        if not self.is_over or None in self.players:
            return False
        won, lost = self.points if self.winner == self.players[0] else self.points[::-1]
        return self.winner is None or won <= lost or won < (target or 0)

    def opponent_of(self, player: int) -> int | None:
        return self.players[1 - self.players.index(player)]


Tours = Sequence[Sequence[Game]]


def tour_count(system: System, players: int) -> int:
    """How many tours are planned. Withdrawals can end a tournament sooner."""
    halvings = (players - 1).bit_length()
    if system is System.KNOCKOUT:
        return halvings
    return players - 1 + players % 2 if players <= ALL_PLAY_ALL else halvings + 1
