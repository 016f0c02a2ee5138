"""What people can do to a tournament. Each function is pure: it returns the next record, or refuses."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from bot.durations import DAY
from bot.features.people.rules.players import Player
from bot.features.ratings.rules import FIRST_RATING
from bot.features.terms.rules import Terms
from bot.features.tournament.rules.games import FEWEST_PLAYERS, MOST_PLAYERS, System
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Entrant, Exit, Stage, TournamentWhy
from bot.refusals import Refused

SIGN_UP_SECONDS = DAY
"""How long a sign-up lasts after the last player joined."""


def check_terms(terms: Terms) -> None:
    if terms.clock is None:
        raise Refused(TournamentWhy.TOURNAMENT_NEEDS_A_CLOCK)


def check_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise Refused(TournamentWhy.TOURNAMENT_OVER)


def join(tournament: Tournament, player: Player, now: float) -> Tournament:
    _check_open(tournament)
    if any(one.id == player.id for one in (*tournament.players, *tournament.arriving)):
        return tournament
    if player.id in tournament.removed:
        raise Refused(TournamentWhy.REMOVED_FROM_TOURNAMENT)
    if len(tournament.entrants) + len(tournament.arriving) >= MOST_PLAYERS:
        raise Refused(TournamentWhy.TOURNAMENT_FULL)
    if tournament.stage is Stage.PLAYING:
        return replace(tournament, arriving=(*tournament.arriving, player))
    return replace(tournament, entrants=(*tournament.entrants, Entrant(player)), since=now)


def set_ready(tournament: Tournament, user_id: int, is_ready: bool) -> Tournament:
    """Note whether the bot can write to someone who has joined. After the start it only seats a latecomer."""
    arrived = next((one for one in tournament.arriving if one.id == user_id), None)
    if arrived and is_ready and tournament.takes_latecomers:
        entrant = Entrant(arrived, is_ready=True, joined_tour=tournament.tour_number)
        return replace(_not_arriving(tournament, user_id), entrants=(*tournament.entrants, entrant))
    seed = tournament.seed_of(user_id)
    if tournament.stage is not Stage.SIGN_UP or seed is None:
        return tournament
    return _with_entrant(tournament, seed, replace(tournament.entrants[seed], is_ready=is_ready))


def check_joined(tournament: Tournament, user_id: int) -> None:
    check_live(tournament)
    if user_id in tournament.removed:
        raise Refused(TournamentWhy.REMOVED_FROM_TOURNAMENT)
    if tournament.seed_of(user_id) is None:
        _check_open(tournament)
        raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)


def amend(tournament: Tournament, system: System, terms: Terms, page: str) -> Tournament:
    check_sign_up(tournament)
    check_terms(terms)
    return replace(tournament, system=system, terms=terms, page=page)


def start(tournament: Tournament, ratings: Mapping[int, int]) -> Tournament:
    """Close the sign-up. Those who are ready are seeded by rating, and among equals by who joined first."""
    check_sign_up(tournament)
    ready = [entrant for entrant in tournament.entrants if entrant.is_ready]
    if len(ready) < FEWEST_PLAYERS:
        raise Refused(TournamentWhy.TOO_FEW_PLAYERS)
    ready = [replace(entrant, rating=ratings.get(entrant.player.id or 0)) for entrant in ready]
    ready.sort(key=lambda entrant: -(entrant.rating or FIRST_RATING))
    # If Redis loses the start, another with other seeds must not adopt this one's matches.
    salt = hashlib.sha256(f"{tournament.salt} {[one.player.id for one in ready]}".encode()).hexdigest()
    started = replace(tournament, stage=Stage.PLAYING, entrants=tuple(ready), page="", salt=salt)
    unready = tuple(entrant.player for entrant in tournament.entrants if not entrant.is_ready)
    return replace(started, arriving=unready) if started.takes_latecomers else started


def leave_sign_up(tournament: Tournament, user_id: int) -> Tournament:
    check_sign_up(tournament)
    if tournament.seed_of(user_id) is None:
        raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
    return replace(tournament, entrants=tuple(one for one in tournament.entrants if one.player.id != user_id))


def withdraw(tournament: Tournament, user_id: int, why: Exit) -> Tournament:
    """Take a player out, at any stage. For one who is out for good already, it changes nothing."""
    check_live(tournament)
    seed = tournament.seed_of(user_id)
    if seed is None or not tournament.can_withdraw(seed):
        return _not_arriving(tournament, user_id)
    if tournament.stage is not Stage.SIGN_UP:
        return _released(with_exit(tournament, seed, why))
    kept_out = (user_id,) if why is Exit.REMOVED else ()
    return replace(leave_sign_up(tournament, user_id), removed=(*tournament.removed, *kept_out))


def ban(tournament: Tournament, user_id: int) -> Tournament:
    """Take out someone whom the bot's operator has banned."""
    seed = tournament.seed_of(user_id)
    if tournament.stage is Stage.SIGN_UP:
        # A sign-up would wait in vain for its organiser to start it.
        is_organiser = tournament.organiser.id == user_id
        return cancel(tournament) if is_organiser else withdraw(tournament, user_id, Exit.LEFT)
    if tournament.organiser.id == user_id:
        tournament = without_series(tournament)
    if seed is None or not tournament.can_withdraw(seed):
        return _not_arriving(tournament, user_id)
    tournament = withdraw(tournament, user_id, Exit.REMOVED)
    return _with_entrant(tournament, seed, replace(tournament.entrants[seed], is_banned=True))


def come_back(tournament: Tournament, user_id: int) -> Tournament:
    """Have a no-show paired again, from the next tour on. For one who is in, it changes nothing."""
    check_live(tournament)
    seed = tournament.seed_of(user_id)
    if tournament.is_in(seed):
        return tournament
    if seed is None or tournament.entrants[seed].is_banned:
        raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
    entrant = tournament.entrants[seed]
    if not tournament.can_return(seed):
        reasons = {Exit.ABSENT: TournamentWhy.LAST_TOUR, Exit.REMOVED: TournamentWhy.REMOVED_FROM_TOURNAMENT}
        raise Refused(reasons.get(entrant.exit or Exit.LEFT, TournamentWhy.NOT_IN_TOURNAMENT))
    return _released(_with_entrant(tournament, seed, replace(entrant, exit=None, exit_tour=0)))


def cancel(tournament: Tournament) -> Tournament:
    """Call it off, and with it its weekly series."""
    if tournament.stage is Stage.CANCELLED:
        return tournament
    check_live(tournament)
    return replace(tournament, stage=Stage.CANCELLED, is_last=tournament.is_weekly)


def without_series(tournament: Tournament) -> Tournament:
    """Have no more follow this one, which itself goes on."""
    check_live(tournament)
    start = tournament.start
    return replace(tournament, start=Start(start.at, start.zone)) if start and start.is_weekly else tournament


def expire(tournament: Tournament, now: float) -> Tournament:
    is_due = tournament.stage is Stage.SIGN_UP and now >= tournament.since + SIGN_UP_SECONDS
    return replace(tournament, stage=Stage.EXPIRED) if is_due else tournament


def forget(tournament: Tournament, user_id: int, stand_in: Player) -> Tournament:
    """Withdraw a person, and put `stand_in` wherever they are named."""
    if tournament.is_live:
        tournament = withdraw(tournament, user_id, Exit.LEFT)
    if tournament.organiser.id == user_id and tournament.organiser != stand_in:
        tournament = replace(tournament, organiser=stand_in)
    if user_id in tournament.removed and stand_in.id is None:
        removed = tuple(None if one == user_id else one for one in tournament.removed)
        tournament = replace(tournament, removed=removed)
    seed = tournament.seed_of(user_id)
    if seed is None:
        return _not_arriving(tournament, user_id)
    return _with_entrant(tournament, seed, replace(tournament.entrants[seed], player=stand_in, rating=None))


def with_exit(tournament: Tournament, seed: int, why: Exit) -> Tournament:
    entrant = tournament.entrants[seed]
    entrant = replace(entrant, exit=why, exit_tour=len(tournament.tours), exits=entrant.exits + 1)
    return _with_entrant(tournament, seed, entrant)


def _released(tournament: Tournament) -> Tournament:
    """Stop holding the next tour, if none of this tour's no-shows is still to decide."""
    is_awaited = any(
        one.exit is Exit.ABSENT and one.exit_tour == len(tournament.tours) for one in tournament.entrants
    )
    return tournament if is_awaited else replace(tournament, held_until=0)


def _with_entrant(tournament: Tournament, seed: int, entrant: Entrant) -> Tournament:
    entrants = tournament.entrants
    if entrants[seed] == entrant:
        return tournament
    return replace(tournament, entrants=(*entrants[:seed], entrant, *entrants[seed + 1 :]))


def _not_arriving(tournament: Tournament, user_id: int) -> Tournament:
    rest = tuple(one for one in tournament.arriving if one.id != user_id)
    return tournament if rest == tournament.arriving else replace(tournament, arriving=rest)


def _check_open(tournament: Tournament) -> None:
    check_live(tournament)
    if tournament.stage is Stage.PLAYING and not tournament.takes_latecomers:
        raise Refused(TournamentWhy.TOO_LATE_TO_JOIN)


def check_sign_up(tournament: Tournament) -> None:
    check_live(tournament)
    if tournament.stage is not Stage.SIGN_UP:
        raise Refused(TournamentWhy.TOURNAMENT_STARTED)
