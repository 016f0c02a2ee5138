"""Who plays whom in the next tour. It follows from the tours so far alone, so it can be worked out twice."""

from collections.abc import Collection
from itertools import combinations

from bot.club.games import ALL_PLAY_ALL, Game, System, Tours, tour_count
from bot.club.ranking import ranking

_BYE = -1
"""The opponent of whoever gets the bye, in the graph of a Swiss tour."""


def next_tour(
    system: System, players: int, tours: Tours, withdrawn: Collection[int] = ()
) -> tuple[Game, ...]:
    """Empty if the tournament is over. All games so far must be."""
    if len(tours) >= tour_count(system, players):
        return ()
    if system is System.KNOCKOUT:
        return _knockout(players, tours, withdrawn)
    if players - len(withdrawn) < 2:
        return ()
    if players <= ALL_PLAY_ALL:
        return _all_play_all(players, len(tours), withdrawn)
    return _swiss(players, tours, withdrawn)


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


def _swiss(players: int, tours: Tours, withdrawn: Collection[int]) -> tuple[Game, ...]:
    """As many new pairs as can be, with wins as near as can be. The bye is a win, and goes to the lowest.

    After many withdrawals a player may have met all who are left, and had their bye. They sit the tour out.
    """
    import networkx  # here, since it is slow to load and most bots never need it

    rows = [row for row in ranking(System.LEAGUE, players, tours, withdrawn) if not row.is_withdrawn]
    met = {frozenset(game.players) for tour in tours for game in tour}
    graph: networkx.Graph[int] = networkx.Graph()
    size = len(rows)
    for (upper, one), (lower, other) in combinations(enumerate(rows), 2):
        if frozenset((one.player, other.player)) not in met:
            # Among equals, the upper half meets the lower half.
            half = sum(row.wins == one.wins for row in rows) // 2 if one.wins == other.wins else 1
            cost = size**3 * (one.wins - other.wins) ** 2 + (lower - upper - half) ** 2
            graph.add_edge(upper, lower, weight=size**8 - cost)
    if size % 2:
        for place, row in enumerate(rows):
            if frozenset((row.player, None)) not in met:
                graph.add_edge(place, _BYE, weight=size**7 + size**5 * place)
    pairs = sorted(sorted(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
    games = [Game((rows[upper].player, rows[lower].player)) for upper, lower in pairs if upper != _BYE]
    byes = [_game(rows[place].player, None, ()) for first, place in pairs if first == _BYE]
    return (*games, *byes) if games else ()
