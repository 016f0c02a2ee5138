"""The ways in which a round can end."""

from dataclasses import dataclass
from itertools import pairwise

from bot.game import Outcome, Rules


@dataclass(frozen=True, slots=True)
class RoundEnding:
    outcome: Outcome
    won: bool
    margins: range
    """The difference in deadwood. The last range of an outcome stands for any larger margin too."""

    def gains(self, rules: Rules, multiplier: int) -> list[tuple[int, int]]:
        """What each margin adds to the player's score, and to the opponent's."""
        bonus = {Outcome.GIN: rules.gin_bonus, Outcome.UNDERCUT: rules.undercut_bonus}.get(self.outcome, 0)
        loser = -rules.undercut_penalty * multiplier if self.outcome is Outcome.UNDERCUT else 0
        winners = [(margin + bonus) * multiplier for margin in self.margins]
        return [(winner, loser) if self.won else (loser, winner) for winner in winners]


_MARGINS = {
    Outcome.GIN: (1, 5, 11, 21, 36, 60),
    Outcome.UNDERCUT: (0, 4, 9),
    Outcome.KNOCK: (1, 5, 11, 19, 29, 43, 62),
}
ENDINGS = (
    *(
        RoundEnding(outcome, won, range(low, high))
        for won in (True, False)
        for outcome, edges in _MARGINS.items()
        for low, high in pairwise(edges)
    ),
    RoundEnding(Outcome.VOID, False, range(1)),
)
