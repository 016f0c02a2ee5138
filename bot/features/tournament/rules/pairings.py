"""Who plays whom in the next tour. It follows from the tours so far alone, so it can be worked out twice."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from bot.features.tournament.rules.games import ALL_PLAY_ALL, Game, System, Tours, tour_count
from bot.features.tournament.rules.ranking import Row, ranking

Pair = tuple[int, int]
"""Two places in the table of those who play, the upper first."""

_FOR_A_BYE_HAD, _FOR_A_PLACE = 10**12, 10**9
"""Weights, each of which outdoes all the lesser ones of a tour together."""


def next_tour(
    system: System,
    players: int,
    tours: Tours,
    withdrawn: Collection[int],
    target: int | None,
    latecomers: int = 0,
) -> tuple[Game, ...]:
    """Pair the next tour, once all games are over. Empty if none is left.

    `target` is the matches'. `latecomers` are the last of the `players`, and add no tour.
    """
    tours_left = tour_count(system, players - latecomers) - len(tours)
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
    return _swiss(rows, tours, tours_left - 1, range(players - latecomers, players))


def bracket(tours: Tours) -> Tours:
    """A knockout's tours so far, and then those ahead, with whoever has reached them."""
    whole = list(tours)
    while len(last := whole[-1]) > 1:
        pairs = zip(last[::2], last[1::2], strict=True)
        whole.append([Game((upper.winner, lower.winner)) for upper, lower in pairs])
    return whole


def _game(first: int | None, second: int | None, withdrawn: Collection[int]) -> Game:
    """Pair two places. Whoever has no one to play wins without a match."""
    present = [player for player in (first, second) if player is not None and player not in withdrawn]
    if len(present) == 2:
        return Game((first, second))
    return Game((first, second), is_over=True, winner=present[0] if present else None)


def _knockout(players: int, tours: Tours, withdrawn: Collection[int]) -> tuple[Game, ...]:
    """Pair a knockout tour. Empty places are kept, so game n feeds game n // 2 of the next tour."""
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
    """Pair a round-robin tour. The top seed sits still while the others go round, so the top two meet last.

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


def _swiss(
    rows: Sequence[Row], tours: Tours, tours_after: int, latecomers: Iterable[int]
) -> tuple[Game, ...]:
    """Pair a Swiss tour of these players, given best first, with `tours_after` more to follow.

    No pair meets twice, and whoever can't be paired has a bye.
    In order of weight: as many matches as can be, now and in the later tours; byes to those who have had
    the fewest, and among them to the lowest; opponents with wins as near as can be.
    """
    byes = Counter(game.winner for tour in tours for game in tour if game.is_bye)
    byes.update(latecomers)  # they came to play, and would otherwise be the first to get a free win
    met = {frozenset(game.players) for tour in tours for game in tour}
    claims = [_FOR_A_BYE_HAD * byes[row.player] - _FOR_A_PLACE * place for place, row in enumerate(rows)]
    weights = {
        (upper, lower): _FOR_A_BYE_HAD + claims[upper] + claims[lower] - _mismatch(rows, upper, lower)
        for upper, lower in combinations(range(len(rows)), 2)
        if frozenset((rows[upper].player, rows[lower].player)) not in met
    }
    # Whoever has half the field yet to meet can always be paired (Dirac), so a large one needs no foresight.
    is_small = len(rows) < 2 * (len(tours) + 1 + tours_after)
    due_a_bye = [place for place, row in enumerate(rows) if not byes[row.player]]
    pairs = (is_small and _best_with_lookahead(len(rows), weights, due_a_bye, tours_after)) or _heaviest(
        weights
    )
    seated = {place for pair in pairs for place in pair}
    alone = (row.player for place, row in enumerate(rows) if place not in seated)
    return (
        *(Game((rows[upper].player, rows[lower].player)) for upper, lower in pairs),
        *(Game((player, None), is_over=True, winner=player) for player in alone),
    )


def _mismatch(rows: Sequence[Row], upper: int, lower: int) -> int:
    """The cost of a pair: its gap in wins first. Among equals, the upper half meets the lower half."""
    gap = rows[upper].wins - rows[lower].wins
    half = 1 if gap else sum(row.wins == rows[upper].wins for row in rows) // 2
    return len(rows) ** 3 * gap**2 + (lower - upper - half) ** 2


def _heaviest(weights: Mapping[Pair, int]) -> list[Pair]:
    """The best of the pairings that have the most matches."""
    import networkx  # here, since it is slow to load and most bots never need it

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _best_with_lookahead(
    size: int, weights: Mapping[Pair, int], due_a_bye: Sequence[int], tours_after: int
) -> list[Pair]:
    """The best of the full pairings that the most full ones can follow. Empty if there is none."""
    # In an odd field the bye is one more opponent, at the last place, whom each can meet once.
    places = range(size + size % 2)
    unmet = {*weights, *((place, size) for place in due_a_bye if size % 2)}
    options = sorted(_pairings(places, unmet), key=lambda pairs: -sum(weights.get(one, 0) for one in pairs))
    for count in range(tours_after, -1, -1):
        for pairs in options:
            if _can_pair(places, unmet - set(pairs), count):
                return [pair for pair in pairs if pair in weights]
    return []


def _can_pair(places: Sequence[int], unmet: set[Pair], tours: int) -> bool:
    """Whether everyone can be paired in so many more tours."""
    if not tours:
        return True
    opponents = Counter(place for pair in unmet for place in pair)
    if any(opponents[place] < tours for place in places):
        return False
    return any(_can_pair(places, unmet - set(pairs), tours - 1) for pairs in _pairings(places, unmet))


def _pairings(places: Sequence[int], unmet: set[Pair]) -> Iterator[list[Pair]]:
    """Every way to pair all these places."""
    if not places:
        yield []
        return
    upper, *rest = places
    for lower in rest:
        if (upper, lower) in unmet:
            for pairs in _pairings([place for place in rest if place != lower], unmet):
                yield [(upper, lower), *pairs]
