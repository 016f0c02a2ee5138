"""Who stands where in a tournament."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from bot.features.tournament.rules.games import Game, System, Tours

_ONE_ROUND_FORFEIT = 25
"""A gin's usual bonus."""


@dataclass(frozen=True, slots=True)
class Row:
    player: int
    wins: int
    """With byes that count, and walkovers."""
    opponents_wins: int
    difference: int
    """Points scored, less points conceded."""
    is_withdrawn: bool


def forfeit_points(target: int | None) -> int:
    """The margin that a forfeit counts as, whatever the score. At 0 : 0 it would beat an honest defeat."""
    return target or _ONE_ROUND_FORFEIT


def ranking(
    system: System, players: int, tours: Tours, withdrawn: Collection[int], target: int | None
) -> list[Row]:
    """The table, best first. Where all else is equal, the better seed is ahead. `target` is the matches'.

    A league goes by wins, the opponents' wins and the difference, for the withdrawn as for the rest.
    In a knockout, wins are how far a player got. Of those who fell in one tour, whoever played to the end
    is ahead, and then the difference decides.
    """
    rows = _rows(players, tours, withdrawn, partial(_lead, target=target))
    if system is System.LEAGUE:
        return sorted(rows, key=lambda row: (-row.wins, -row.opponents_wins, -row.difference))
    forfeits = (game for tour in tours for game in tour if game.is_forfeit(target))
    gave_up = {player for game in forfeits for player in game.players if player != game.winner}
    return sorted(rows, key=lambda row: (-row.wins, row.player in gave_up, row.is_withdrawn, -row.difference))


def first_edition_ranking(players: int, tours: Tours, withdrawn: Collection[int]) -> list[Row]:
    """A league's table under edition 1: forfeits count by their score, and the withdrawn are last."""
    rows = _rows(players, tours, withdrawn, lambda game: game.points[0] - game.points[1])
    return sorted(rows, key=lambda row: (row.is_withdrawn, -row.wins, -row.opponents_wins, -row.difference))


def _lead(game: Game, target: int | None) -> int:
    """What a game adds to its first player's difference, and takes from the second's."""
    if game.winner is None:
        return 0
    margin = forfeit_points(target) if game.is_forfeit(target) else abs(game.points[0] - game.points[1])
    return margin if game.winner == game.players[0] else -margin


def _rows(players: int, tours: Tours, withdrawn: Collection[int], lead: Callable[[Game], int]) -> list[Row]:
    wins, difference = [0] * players, [0] * players
    met: list[list[int]] = [[] for _ in range(players)]
    for game in (game for tour in tours for game in tour if game.is_over):
        if game.winner is not None:
            wins[game.winner] += 1
        first, second = game.players
        if first is not None and second is not None:
            for player, opponent, gain in (first, second, lead(game)), (second, first, -lead(game)):
                met[player].append(opponent)
                difference[player] += gain
    return [
        Row(
            player,
            wins[player],
            sum(wins[other] for other in met[player]),
            difference[player],
            player in withdrawn,
        )
        for player in range(players)
    ]
