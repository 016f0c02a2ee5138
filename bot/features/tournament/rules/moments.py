"""What is worth telling of a tour: a comeback, an upset or a big undercut."""

from collections.abc import Iterator

from bot.features.ratings.rules import FIRST_RATING
from bot.features.tournament.rules.games import Feat, Game, Moment
from bot.features.tournament.rules.view import TournamentView
from bot.game import Outcome, Sheet

_COMEBACK_POINTS, _COMEBACK_SHARE = 30, 0.4
"""The least that a comeback makes up: more than a bare gin, and so much of the target."""
_UPSET_GAP = 100
_BIG_UNDERCUT = 5
"""Points over the bonus. A knocker has at most 10 to be beaten by."""


def of_match(sheet: Sheet, seeds: tuple[int, int]) -> Moment | None:
    """The best moment of a match that was played out."""
    return max(_on_sheet(sheet, seeds), key=_weight, default=None)


def of_tour(tournament: TournamentView, number: int) -> Moment | None:
    """A tour's best moment, once all its games are over. Tours count from 1."""
    tour = tournament.tours[number - 1]
    if not all(game.is_over for game in tour):
        return None
    played = (game for game in tour if None not in game.players and not game.is_forfeit(tournament.target))
    found = (one for game in played for one in (game.moment, _upset(tournament, game)) if one)
    return max(found, key=_weight, default=None)


def _on_sheet(sheet: Sheet, seeds: tuple[int, int]) -> Iterator[Moment]:
    if (winner := sheet.winner) is None:
        return
    scores = ((score[winner], score[1 - winner]) for score in sheet.running_scores)
    own, other = max(scores, key=lambda score: score[1] - score[0])
    if other - own >= max(_COMEBACK_POINTS, _COMEBACK_SHARE * (sheet.rules.target or 0)):
        yield Moment(Feat.COMEBACK, seeds[winner], (own, other))
    for line in sheet.lines:
        if line.outcome is Outcome.UNDERCUT and line.winner is not None:
            points = line.points[line.winner]
            if points >= sheet.rules.undercut_bonus + _BIG_UNDERCUT:
                yield Moment(Feat.UNDERCUT, seeds[line.winner], (points, 0))


def _upset(tournament: TournamentView, game: Game) -> Moment | None:
    """Only a rating that was earned makes a favourite. A newcomer's seed says who joined first."""
    winner, loser = game.seeds if game.winner == game.players[0] else game.seeds[::-1]
    own, other = tournament.entrants[winner].rating or FIRST_RATING, tournament.entrants[loser].rating
    # A latecomer wasn't seeded, so their rating isn't known here.
    if other is None or other - own < _UPSET_GAP or tournament.entrants[winner].joined_tour:
        return None
    return Moment(Feat.UPSET, winner, (own, other))


def _weight(moment: Moment) -> float:
    """The least comeback outweighs the least upset, and that a usual big undercut."""
    own, other = moment.figures
    return abs(other - own) * {Feat.COMEBACK: 2, Feat.UPSET: 0.5, Feat.UNDERCUT: 1}[moment.feat]
