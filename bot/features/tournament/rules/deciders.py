"""Which of the running games can decide the title.

A game is named only if two outcomes of the tour are found that differ in it alone, and in who is champion.
With few games left every outcome is tried. With more, those of the contenders' games are, while the rest
go the way that suits each contender in turn.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from bot.features.tournament.rules.games import ALL_PLAY_ALL, Game, System, Tours
from bot.features.tournament.rules.ranking import ranking
from bot.features.tournament.rules.view import TournamentView

_MOST_TRIED = 7
"""So many games have all their outcomes tried. It is a whole tour of 15 players."""
_BEST_ROUND = 125
"""About the most that one round gives, and so the most that a winner goes past the target."""

Pair = tuple[int, int]
Winners = tuple[int, ...]


def deciders(tournament: TournamentView) -> list[Game]:
    """The leader's first. A game that only sways a tie-break counts once no contender's own game does."""
    games, tours_left = tournament.open_games, tournament.tour_count - len(tournament.tours)
    if not (tournament.is_live and games):
        return []
    if tournament.system is System.KNOCKOUT:
        return [] if tours_left else games
    ahead = tuple(_wins_ahead(tournament, seed, tours_left) for seed in range(len(tournament.entrants)))
    by_seeds = {game.seeds: game for game in games}
    return [by_seeds[pair] for pair in _in_league(tournament.tours, ahead, tournament.target, not tours_left)]


def in_order(tournament: TournamentView) -> list[Game]:
    """The running games, the deciders first."""
    first = deciders(tournament)
    return [*first, *(game for game in tournament.open_games if tournament.is_live and game not in first)]


def _wins_ahead(tournament: TournamentView, seed: int, tours_left: int) -> int:
    """The most that a player can win after this tour."""
    if not (tours_left and tournament.can_withdraw(seed)):
        return 0
    has_rests = tournament.starters <= ALL_PLAY_ALL and tournament.starters % 2 == 1
    must_rest = has_rests and not any(
        game.is_bye and seed in game.players for tour in tournament.tours for game in tour
    )
    return tours_left - must_rest


@lru_cache(maxsize=64)  # every open page asks
def _in_league(tours: Tours, ahead: tuple[int, ...], target: int | None, is_last: bool) -> list[Pair]:
    race = _Race(tours, ahead, target, is_last)
    places = {seed: place for place, seed in enumerate(race.rows)}
    games = sorted(race.games, key=lambda pair: min(places[seed] for seed in pair))
    if len(games) > _MOST_TRIED:
        tried = [pair for pair in games if set(pair) & set(race.contenders)][:_MOST_TRIED]
        rest = [pair for pair in games if pair not in tried]
        backgrounds = {race.suiting(one, rest) for one in race.contenders[: _MOST_TRIED if is_last else 1]}
    else:
        tried, backgrounds = games, {()}
    deciding: set[Pair] = set()
    hopefuls: set[int] = set()
    for background in backgrounds:
        outcomes = {winners: race.champions(winners + background) for winners in product(*tried)}
        for winners, champions in outcomes.items():
            hopefuls |= champions
            for at, pair in enumerate(tried):
                otherwise = outcomes[(*winners[:at], pair[0], *winners[at + 1 :])]
                margin_tells = len(champions) > 1 and not champions.isdisjoint(pair)
                if margin_tells or champions != otherwise:
                    deciding.add(pair)
    found = [pair for pair in tried if pair in deciding]
    return [pair for pair in found if not hopefuls.isdisjoint(pair)] or found


class _Race:
    """A league's table with a tour under way."""

    def __init__(self, tours: Tours, ahead: Sequence[int], target: int | None, is_last: bool) -> None:
        self.rows = {row.player: row for row in ranking(System.LEAGUE, len(ahead), tours, (), target)}
        self.games = [game.seeds for game in tours[-1] if not game.is_over]
        self._ahead, self._is_last, self._widest = ahead, is_last, (target or 0) + _BEST_ROUND
        self._playing = {seed for pair in self.games for seed in pair}
        self._met: dict[int, list[int]] = {seed: [] for seed in self.rows}
        for first, second in (game.seeds for tour in tours for game in tour if None not in game.players):
            self._met[first].append(second)
            self._met[second].append(first)
        most = max(row.wins for row in self.rows.values())
        self.contenders = [
            seed
            for seed, row in self.rows.items()
            if row.wins + (seed in self._playing) + ahead[seed] >= most
        ]

    def suiting(self, seed: int, games: Sequence[Pair]) -> Winners:
        """The winners that do most for a player's tie-break, and least for the leader's and the others'."""
        own, leaders = self._met[seed], self._met[self.contenders[0]]
        rivals = Counter(other for rival in self.contenders for other in self._met[rival])
        return tuple(
            max(pair, key=lambda one: ((one in own) - (one in leaders), one in own, -rivals[one]))
            for pair in games
        )

    def champions(self, winners: Winners) -> set[int]:
        """Who has the title if these win: no one while it is open, and several if the margins will tell."""
        won = set(winners)

        def wins(seed: int) -> int:
            return self.rows[seed].wins + (seed in won)

        most = max(map(wins, self.contenders))
        level = [seed for seed in self.contenders if wins(seed) + self._ahead[seed] >= most]
        if len(level) == 1:
            return set(level)
        if not self._is_last:
            return set()
        opponents_wins = {seed: sum(map(wins, self._met[seed])) for seed in level}
        best = max(opponents_wins.values())
        spans = {seed: self._span(seed, won) for seed in level if opponents_wins[seed] == best}
        sure = max((least, -seed) for seed, (least, _) in spans.items())
        return {seed for seed, (_, greatest) in spans.items() if (greatest, -seed) >= sure}

    def _span(self, seed: int, won: set[int]) -> Pair:
        """The least and the greatest difference that a player can end with."""
        now = self.rows[seed].difference
        if seed not in self._playing:
            return now, now
        return (now + 1, now + self._widest) if seed in won else (now - self._widest, now - 1)
