"""Who plays whom in the next tour. It follows from the tours so far alone, so it can be worked out twice."""

from collections.abc import Collection

from bot.features.tournament.rules.games import ALL_PLAY_ALL, Game, System, Tours, tour_count
from bot.features.tournament.rules.ranking import ranking
from bot.features.tournament.rules.swiss import swiss_tour


def next_tour(
    system: System, players: int, tours: Tours, withdrawn: Collection[int] = (), target: int | None = None
) -> tuple[Game, ...]:
    """Empty if the tournament is over. All games so far must be. `target` is that of the matches."""
    tours_left = tour_count(system, players) - len(tours)
    if tours_left <= 0:
        return ()
    if system is System.KNOCKOUT:
        return _knockout(players, tours, withdrawn)
    # Even one player goes on: the withdrawn keep their wins, so the rest must get those that are due.
    if len(withdrawn) == players:
        return ()
    if players <= ALL_PLAY_ALL:
        return _all_play_all(players, len(tours), withdrawn)
    rows = [row for row in ranking(system, players, tours, withdrawn, target) if not row.is_withdrawn]
    return swiss_tour(rows, tours, tours_left - 1)


def _game(first: int | None, second: int | None, withdrawn: Collection[int]) -> Game:
    """Whoever has no one to play wins without a match."""
    present = [player for player in (first, second) if player is not None and player not in withdrawn]
    if len(present) == 2:
        return Game((first, second))
    return Game((first, second), is_over=True, winner=present[0] if present else None)


def _knockout(players: int, tours: Tours, withdrawn: Collection[int]) -> tuple[Game, ...]:
    """Every place of the bracket is kept, empty or not, so game n feeds game n // 2 of the next tour."""
    places: list[int | None]
    if tours:
        places = [game.winner for game in tours[-1]]
    else:
        seeds = [0]
        while len(seeds) < players:
            seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
        places = [seed if seed < players else None for seed in seeds]
    return tuple(_game(*pair, withdrawn) for pair in zip(places[::2], places[1::2], strict=True))


def _all_play_all(players: int, number: int, withdrawn: Collection[int]) -> tuple[Game, ...]:
    """The top seed sits still while the others go round, so the top two meet last.

    With an odd number each rests once, so a bye is no win.
    """
    others: list[int | None] = [*range(1, players), *([None] if players % 2 else [])]
    turn = len(others) - number
    ring = [0, *others[turn:], *others[:turn]]
    games = []
    for first, second in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
        if first is not None and second is not None:
            games.append(_game(first, second, withdrawn))
        elif (resting := second if first is None else first) not in withdrawn:
            games.append(Game((resting, None), is_over=True))
    return tuple(games)
