"""A tournament that is set for a time: its call, its start, and the next of its weekly series.

Each function is pure. `wall` is Unix time, which a start goes by, and `now` is game time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.durations import HOUR, MINUTE
from bot.features.people.rules.players import Player
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import FEWEST_PLAYERS
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.start import (
    CALL_SECONDS,
    FURTHEST_SECONDS,
    LATE_SECONDS,
    MOST_SCHEDULED,
    Start,
)
from bot.features.tournament.rules.view import Stage, TournamentView, TournamentWhy
from bot.refusals import Refused

_SAME_TIME_SECONDS = 5 * MINUTE
"""Starts that are closer are one, as when “in 30 minutes” is typed twice."""
_MENU_SECONDS = MINUTE
"""How long the news of a move waits for the menu to close, so that several presses make one message."""
_IN_SIGHT_SECONDS = HOUR
"""A sign-up that is older than this at the call is posted anew."""
_SECOND_TAP_SECONDS = 5
_PODIUM_SECONDS = 12 * HOUR
"""How long a podium has the chat to itself, before the next week's sign-up."""


def check_start(start: Start | None, wall: float) -> None:
    if start and start.at <= wall:
        raise Refused(TournamentWhy.START_IS_PAST)
    if start and start.at > wall + FURTHEST_SECONDS:
        raise Refused(TournamentWhy.START_TOO_FAR)


def rival(live: Sequence[TournamentView], start: Start | None) -> TournamentView | None:
    """Which of a chat's live tournaments takes the place of one with this start, if any."""
    if start is None:
        current = (one for one in live if not one.is_scheduled)
        return min(current, key=lambda one: one.stage is Stage.SIGN_UP, default=None)
    return next(
        (one for one in live if one.start and abs(one.start.at - start.at) < _SAME_TIME_SECONDS), None
    )


def check_room(live: Sequence[TournamentView], start: Start | None) -> None:
    """Refuse a start that a chat's other live tournaments leave no room for."""
    if rival(live, start):
        raise Refused(TournamentWhy.START_IS_TAKEN if start else TournamentWhy.ONE_AT_A_TIME)
    # Those in play count too, or starting each one early would get round every limit.
    if start and sum(one.start is not None for one in live) >= MOST_SCHEDULED:
        raise Refused(TournamentWhy.TOO_MANY_SCHEDULED)


def set_start(
    tournament: Tournament, start: Start | None, others: Sequence[TournamentView], wall: float, now: float
) -> Tournament:
    """Set, move or clear a sign-up's start. `others` are the chat's other live tournaments."""
    entries.check_sign_up(tournament)
    if (start and start.at) == (tournament.start and tournament.start.at):
        return tournament if start == tournament.start else replace(tournament, start=start)
    check_start(start, wall)
    check_room(others, start)
    return replace(tournament, start=start, since=now, moved_at=wall, is_called=False, is_overdue=False)


def check_overdue(tournament: Tournament) -> Start:
    """The start that was missed. Refuses an answer to a question that has been settled."""
    entries.check_sign_up(tournament)
    if tournament.start is None or not tournament.is_overdue:
        raise Refused(TournamentWhy.START_WAS_MOVED)
    return tournament.start


def put_off(
    tournament: Tournament, seconds: float, others: Sequence[TournamentView], wall: float, now: float
) -> Tournament:
    """Give an overdue sign-up a new start, on a whole minute. A weekly series keeps its usual one."""
    start = check_overdue(tournament).moved_to((wall + seconds) // MINUTE * MINUTE)
    return replace(set_start(tournament, start, others, wall, now), page="")


def post_anew(tournament: Tournament, wall: float) -> Tournament:
    """Have a sign-up's message put at the bottom of its chat."""
    entries.check_sign_up(tournament)
    is_fresh = not tournament.is_hidden and abs(wall - tournament.posted_at) < _SECOND_TAP_SECONDS
    return tournament if is_fresh else replace(tournament, posted_at=wall, is_hidden=False)


def tick(tournament: Tournament, ratings: Mapping[int, int], wall: float, now: float) -> Tournament:
    """Do whatever has fallen due in a sign-up."""
    if tournament.stage is not Stage.SIGN_UP:
        return tournament
    if tournament.is_hidden and wall >= tournament.posted_at:
        tournament = post_anew(tournament, wall)
    start = None if tournament.is_overdue else tournament.start
    if start and wall > start.at + LATE_SECONDS:
        if not tournament.entrants:
            return skip(tournament)  # there is nothing to ask, and no one may have been able to join
        return replace(tournament, is_overdue=True, since=now, moved_at=0)
    if start and wall >= start.at:
        if tournament.ready_count >= FEWEST_PLAYERS:
            return entries.start(tournament, ratings)
        return replace(tournament, stage=Stage.CANCELLED, is_unfilled=True)
    if wall >= _settles_at(tournament):
        if start and not tournament.is_called and wall >= start.at - CALL_SECONDS:
            return _called(tournament, wall)
        if tournament.moved_at:
            return _noticed(tournament)
    return tournament if start else entries.expire(tournament, now)


def next_tick(tournament: Tournament, wall: float, now: float) -> float:
    """When `tick` next has something to do, in Unix time."""
    start = None if tournament.is_overdue else tournament.start
    moments = [start.at if start else wall + tournament.since + entries.SIGN_UP_SECONDS - now]
    if tournament.is_hidden:
        moments.append(tournament.posted_at)
    if tournament.moved_at:
        moments.append(_settles_at(tournament))
    elif start and not tournament.is_called:
        moments.append(start.at - CALL_SECONDS)
    return min(moments)


def skip(tournament: Tournament) -> Tournament:
    """Cancel one of a weekly series, and not the rest."""
    cancelled = entries.cancel(tournament)
    return replace(cancelled, is_last=False) if tournament.is_live else cancelled


def sequel(ended: Tournament, organiser: Player, wall: float, now: float) -> Tournament:
    """The next sign-up of a weekly series, as yet with no id."""
    assert ended.start
    start = ended.start.following(wall)
    return Tournament(
        id="",
        venue=ended.venue,
        organiser=organiser,
        system=ended.system,
        terms=ended.terms,
        since=now,
        start=start,
        follows=ended.id,
        unfilled_before=0 if ended.tours else ended.unfilled_before + ended.is_unfilled,
        is_hidden=bool(ended.podium),
        posted_at=wall + (min(_PODIUM_SECONDS, (start.at - wall) / 2) if ended.podium else 0),
    )


def _settles_at(tournament: Tournament) -> float:
    return tournament.moved_at + (_MENU_SECONDS if tournament.page else 0)


def _called(tournament: Tournament, wall: float) -> Tournament:
    called = replace(_noticed(tournament), is_called=True)
    return post_anew(called, wall) if wall - called.posted_at > _IN_SIGHT_SECONDS else called


def _noticed(tournament: Tournament) -> Tournament:
    """Owe a notice of the start to those who have joined by now."""
    numbered = enumerate(tournament.entrants, 1)
    entrants = tuple(replace(one, addressee=number if one.is_ready else 0) for number, one in numbered)
    return replace(tournament, entrants=entrants, notices=tournament.notices + 1, moved_at=0)
