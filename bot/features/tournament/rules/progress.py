"""How a tournament moves on: its matches' results go in, and its withdrawals end matches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.features.match.rules import turns
from bot.features.match.rules.notation import replay
from bot.features.match.rules.origin import Contest, Origin
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Record
from bot.features.tournament.rules import moments
from bot.features.tournament.rules.entries import with_exit
from bot.features.tournament.rules.games import Game, System
from bot.features.tournament.rules.pairings import next_tour
from bot.features.tournament.rules.ranking import Row, ranking
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import EDITION, Exit, Stage

_PODIUM = 3


@dataclass(frozen=True, slots=True)
class GameResult:
    game: Game
    """As it ended, or as it stands."""
    absent: tuple[int, ...] = ()
    """Those who never showed up."""
    was_played: bool = False


def origin_of(tournament: Tournament, game: Game, subject: str) -> Origin:
    """What the match of a game in the latest tour is told of its tournament."""
    first, second = places = game.seeds
    before = ranking(
        tournament.system, len(tournament.entrants), tournament.tours[:-1], (), tournament.target
    )
    order, wins = [row.player for row in before], {row.player: row.wins for row in before}
    if tournament.system is System.LEAGUE and len(tournament.tours) > 1:
        places = order.index(first), order.index(second)
    contest = Contest(
        "league" if tournament.system is System.LEAGUE else "knockout",
        len(tournament.tours),
        tournament.tour_count,
        (places[0] + 1, places[1] + 1),
        (wins[first], wins[second]),
    )
    return Origin(
        subject=subject, contest=contest, rematch=False, call_off=False, forfeits=True, public=False
    )


def walkover(tournament: Tournament, game: Game) -> GameResult | None:
    """How a game ends with no match, if one of its players has gone."""
    present = [seed for seed in game.seeds if seed not in tournament.withdrawn]
    if len(present) == 2:
        return None
    return GameResult(replace(game, is_over=True, winner=present[0] if present else None))


def cut_short(match: Record, tournament: Tournament, game: Game) -> Record:
    """A game's match, ended if a player has gone or the tournament is off."""
    entrants = [tournament.entrants[seed] for seed in game.seeds]
    gone = [seat for seat, entrant in enumerate(entrants) if entrant.exit]
    if match.ending or (tournament.is_live and not gone):
        return match
    # The messages about the ending must not name someone who has asked to be forgotten.
    players = (
        replace(player, name=entrant.player.name, aka=entrant.player.aka)
        for player, entrant in zip(match.players, entrants, strict=True)
    )
    match = replace(match, players=tuple(players))
    if len(gone) != 1:
        return replace(match, ending=Ending.CANCELLED)
    [seat] = gone
    if entrants[seat].exit is Exit.LEFT:
        return turns.end(turns.unrated_if_early(match), seat, Ending.RESIGNED, 1 - seat)
    # Anyone can be an organiser, and could otherwise take a rival's rating by removing them.
    unrated = replace(match.origin, rated=False)
    match = replace(match, by_ban=entrants[seat].is_banned)
    return replace(match, ending=Ending.DISQUALIFIED, winner=1 - seat, origin=unrated)


def so_far(match: Record, game: Game) -> GameResult | None:
    """A running match's score and ticket, if its game doesn't have them yet."""
    latest = replace(game, running=match.sheet.scores, ticket=match.ticket)
    return None if latest == game else GameResult(latest)


def result_of(match: Record, game: Game) -> GameResult:
    """The result of a finished match. Its winner is always the game's."""
    seeds = game.seeds
    winner = None if match.winner is None else seeds[match.winner]
    absent: tuple[int, ...] = ()
    if match.winner is None:
        absent = seeds
    elif match.ending is Ending.TIMED_OUT and not _has_moved(match, 1 - match.winner):
        absent = (seeds[1 - match.winner],)
    ended = Game(
        game.players,
        is_over=True,
        winner=winner,
        points=match.sheet.scores,
        rounds=len(match.played),
        ticket=match.ticket,
        moment=moments.of_match(match.sheet, seeds) if match.ending is Ending.WON else None,
    )
    return GameResult(ended, absent, was_played=match.number > 0 or match.ending is Ending.RESIGNED)


def _has_moved(match: Record, seat: int) -> bool:
    """Whether a seat has made any move. A round can end at its first turn, so finishing one is no proof."""
    rounds = [*(played.moves for played in match.played), match.moves]
    return any(
        step.seat == seat
        for index, moves in enumerate(rounds)
        for step in replay(match.seed, match.sheet.after(index), moves).history
    )


def enter_results(tournament: Tournament, results: Sequence[GameResult], now: float) -> Tournament:
    """Enter the results of open games, and withdraw no-shows. One that is in already changes nothing."""
    for result in results:
        is_open = any(game.players == result.game.players for game in tournament.open_games)
        if tournament.stage is not Stage.PLAYING or not is_open:
            continue
        *earlier, latest = tournament.tours
        latest = tuple(result.game if game.players == result.game.players else game for game in latest)
        tournament = replace(
            tournament, tours=(*earlier, latest), was_played=tournament.was_played or result.was_played
        )
        for seed in set(result.absent) - tournament.withdrawn:
            tournament = with_exit(tournament, seed, Exit.ABSENT)
            if tournament.can_return(seed):
                tournament = replace(tournament, held_until=now + tournament.return_seconds)
    return tournament


def release(tournament: Tournament, now: float) -> Tournament:
    """Stop waiting for no-shows, if their time is up."""
    return replace(tournament, held_until=0) if 0 < tournament.held_until <= now else tournament


def pair(tournament: Tournament) -> tuple[Game, ...]:
    """The games of the next tour, or none if the tournament is over."""
    size = len(tournament.entrants)
    late = size - tournament.starters
    return next_tour(tournament.system, size, tournament.tours, tournament.withdrawn, tournament.target, late)


def advance(tournament: Tournament, paired_from: Tournament, tour: tuple[Game, ...]) -> Tournament:
    """Begin the next tour, or with an empty one, finish. Nothing changes if the pairing is out of date."""
    same = (tournament.tours, tournament.withdrawn) == (paired_from.tours, paired_from.withdrawn)
    if not (tournament.needs_pairing and same and len(tournament.entrants) == len(paired_from.entrants)):
        return tournament
    if tour:
        return replace(tournament, tours=(*tournament.tours, tour))
    finished = replace(tournament, stage=Stage.FINISHED, edition=EDITION)
    return replace(finished, podium=_podium(finished))


def _podium(tournament: Tournament) -> tuple[int, ...]:
    """The top of the table, down to the first who was withdrawn with no win and no round played out."""

    def took_part(row: Row) -> bool:
        return not row.is_withdrawn or row.wins > 0 or row.player in tournament.contenders

    if tournament.system is System.KNOCKOUT and tournament.tours[-1][0].winner is None:
        return ()
    best = tournament.table[:_PODIUM]
    return tuple(row.player for row in takewhile(took_part, best)) if best[0].wins else ()
