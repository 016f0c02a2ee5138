"""Who stands where in a tournament."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.club.games import System, Tours


@dataclass(frozen=True, slots=True)
class Row:
    player: int
    wins: int
    """With byes that count, and walkovers."""
    opponents_wins: int
    difference: int
    """Points scored, less points conceded."""
    is_withdrawn: bool


def ranking(system: System, players: int, tours: Tours, withdrawn: Collection[int] = ()) -> list[Row]:
    """Best first. Where all else is equal, the better seed is ahead.

    A league goes by wins, the opponents' wins and the difference, with the withdrawn below the rest.
    In a knockout, wins are how far a player got, and the difference parts those who fell in one tour.
    """
    wins, difference = [0] * players, [0] * players
    met: list[list[int]] = [[] for _ in range(players)]
    for game in (game for tour in tours for game in tour if game.is_over):
        if game.winner is not None:
            wins[game.winner] += 1
        first, second = game.players
        if first is not None and second is not None:
            lead = game.points[0] - game.points[1]
            for player, opponent, gain in (first, second, lead), (second, first, -lead):
                met[player].append(opponent)
                difference[player] += gain
    rows = [
        Row(
            player,
            wins[player],
            sum(wins[other] for other in met[player]),
            difference[player],
            player in withdrawn,
        )
        for player in range(players)
    ]
    if system is System.KNOCKOUT:
        return sorted(rows, key=lambda row: (-row.wins, row.is_withdrawn, -row.difference))
    return sorted(rows, key=lambda row: (row.is_withdrawn, -row.wins, -row.opponents_wins, -row.difference))
