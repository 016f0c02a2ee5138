"""What gives a season's points, when a season ends, and what a chat keeps of it.

A month is a number: the months since January of the year 0. Stored field names never change.
"""

from dataclasses import dataclass, field, replace
from datetime import date, tzinfo

from bot.durations import HOUR, day_at, time_of
from bot.features.people.rules.players import Player
from bot.features.tournament.rules.view import Exit, TournamentView

PLACE_POINTS, ENTRY_POINTS, BEST_TOURNAMENTS = (10, 7, 5), 2, 4
PAR_POINTS, DEAL_POINTS, BEST_DEALS = 2, 1, 15
WIN_POINTS, FIRST_MATCHES, WITH_ONE_OPPONENT = 2, 10, 5

FEWEST_PLAYERS = 3
"""With fewer, a season has no podium and no champion."""
PODIUM = 3
KEPT_PODIUMS = 24
POST_HOUR, LAST_POST_HOUR = 10, 21
POST_DAYS = 7
"""After so many days of the next month, a podium is no news."""


@dataclass(frozen=True, slots=True)
class Tally:
    """A player's season. It names each result that counts, so adding one again changes nothing."""

    player: Player = field(default_factory=Player)
    tournaments: tuple[tuple[int, str], ...] = ()
    """The best ones' points and ids."""
    deals: tuple[tuple[int, int], ...] = ()
    """The best ones' points and days."""
    matches: tuple[tuple[str, str, bool], ...] = ()
    """The first ones: the id, a digest of the opponent, and whether it was won."""
    carried: tuple[int, int] = (0, 0)
    """Matches and wins from the month's table that came before seasons."""
    reached_at: float = 0
    """When the points last grew."""

    @property
    def parts(self) -> tuple[int, int, int]:
        """The points for tournaments, for deals and for matches."""
        wins = self.carried[1] + sum(won for *_, won in self.matches)
        return sum(one for one, _ in self.tournaments), sum(one for one, _ in self.deals), wins * WIN_POINTS

    @property
    def points(self) -> int:
        return sum(self.parts)

    def with_tournament(self, tournament_id: str, points: int) -> "Tally":
        best = sorted({*self.tournaments, (points, tournament_id)}, reverse=True)
        return replace(self, tournaments=tuple(best[:BEST_TOURNAMENTS]))

    def with_deal(self, day: int, margin: int | None) -> "Tally":
        """`margin` is the result less the par. A deal that came before its par was known may come again."""
        points = PAR_POINTS if margin is not None and margin >= 0 else DEAL_POINTS
        by_day = {one: worth for worth, one in sorted({*self.deals, (points, day)})}
        best = sorted(((worth, one) for one, worth in by_day.items()), reverse=True)
        return replace(self, deals=tuple(best[:BEST_DEALS]))

    def with_match(self, match_id: str, opponent: str, *, won: bool) -> "Tally":
        """A loss uses up a match too, so that playing more is no way to lead."""
        is_known = any(one == match_id for one, *_ in self.matches)
        met = sum(one == opponent for _, one, _ in self.matches)
        if is_known or met >= WITH_ONE_OPPONENT or self.carried[0] + len(self.matches) >= FIRST_MATCHES:
            return self
        return replace(self, matches=(*self.matches, (match_id, opponent, won)))

    def with_carried(self, matches: int, wins: int) -> "Tally":
        """Their order is not known, so past the cap the share of wins is kept, rounded up."""
        counted = min(matches, FIRST_MATCHES)
        return replace(self, carried=(counted, -(-wins * counted // matches)))

    @property
    def rank(self) -> int:
        """A number that orders by points, tournament points, and who got there first.

        A float holds it exactly, and one point outweighs three years of milliseconds.
        """
        return (self.points * 100 + self.parts[0]) * 10**11 - round(self.reached_at * 1000)


def tournament_points(tournament: TournamentView) -> list[tuple[Player, int]]:
    """Who gets what, best first. Only a title gives points, and a no-show gets none."""
    if tournament.champion is None:
        return []
    places = dict(zip(tournament.podium, PLACE_POINTS, strict=False))
    entrants, played = tournament.entrants, tournament.contenders
    return [
        (entrants[seed].player, places.get(seed, ENTRY_POINTS))
        for seed in (row.player for row in tournament.table)
        if entrants[seed].exit is not Exit.ABSENT
        and (seed in played or (seed in places and not entrants[seed].exit))
    ]


@dataclass(frozen=True, slots=True)
class Podium:
    month: int
    places: tuple[tuple[Player, int], ...]
    """One to three players with their points. Someone who asked to be forgotten has no id or name."""


@dataclass(frozen=True, slots=True)
class ClubSeasons:
    """A chat's seasons, under the club's id."""

    id: str
    rev: int = 0
    open: tuple[int, ...] = ()
    """The months that have a table, the earliest first."""
    fixed: int = 0
    """The last month that takes no more results."""
    fixed_at: float = 0
    podiums: tuple[Podium, ...] = ()
    """The latest first."""
    posted: int = 0
    """The last month whose podium was sent or given up."""
    topics: tuple[int | None, ...] = ()
    """Where the last match or tournament was played, if any was. None stands for the chat itself."""

    def month_at(self, moment: float, zone: tzinfo) -> int:
        """The season that a moment belongs to. A move west doesn't bring back one that is fixed."""
        month = month_of(day_at(moment, zone))
        return max(month, self.fixed + 1) if moment >= self.fixed_at else month

    def with_month(self, month: int) -> "ClubSeasons":
        return replace(self, open=tuple(sorted({*self.open, month})))

    def with_topic(self, topic: int | None) -> "ClubSeasons":
        return self if self.topics == (topic,) else replace(self, topics=(topic,))

    def with_first_fixed(self, places: tuple[tuple[Player, int], ...], now: float) -> "ClubSeasons":
        month, *rest = self.open
        podiums = (Podium(month, places), *self.podiums) if places else self.podiums
        return replace(self, open=tuple(rest), fixed=month, fixed_at=now, podiums=podiums[:KEPT_PODIUMS])

    def without(self, user_id: int) -> "ClubSeasons":
        def nameless(podium: Podium) -> Podium:
            places = ((Player() if one.id == user_id else one, points) for one, points in podium.places)
            return replace(podium, places=tuple(places))

        podiums = tuple(map(nameless, self.podiums))
        return self if podiums == self.podiums else replace(self, podiums=podiums)


@dataclass(frozen=True, slots=True)
class SeasonView:
    month: int
    days_left: int
    """With today."""
    table: list[tuple[int, Tally]]
    """The best with their places. A reader who is lower comes last."""
    champions: list[tuple[int, Player, int]]
    """The month, the player and the points, the holder first."""


def month_of(day: int) -> int:
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def first_day(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def post_time(month: int, club_id: int, zone: tzinfo, not_before: float = 0) -> float | None:
    """When a month's podium may go, by day. None once it is stale. Chats are spread over an hour."""
    first = first_day(month + 1)
    for day in range(first, first + POST_DAYS):
        if not_before < time_of(day, zone, LAST_POST_HOUR):
            return max(not_before, time_of(day, zone, POST_HOUR) + club_id % HOUR)
    return None
