"""A tour as the chat reads it: its games, a knockout's forks, and what else happened in it."""

from collections.abc import Sequence

from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.tournament import words
from bot.features.tournament.chat.sign_up import IN_SIGHT, long_list
from bot.features.tournament.rules import moments
from bot.features.tournament.rules.deciders import deciders
from bot.features.tournament.rules.games import Game, System
from bot.features.tournament.rules.view import Entrant, Exit, TournamentView
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import folded, paragraphs

_MOST_NAMED = 4
"""Of those who come or go in one tour."""
_FORKS_IN_SIGHT = 2
_FORKS_NAMED = 4
"""A larger tour doesn't repeat the names under each fork, or 64 long ones would not fit in a message."""


def text(t: Locale, tournament: TournamentView, number: int) -> str:
    """Tours count from 1."""
    shown, tour = names.shown(t, tournament.players), tournament.tours[number - 1]
    is_latest = number == len(tournament.tours)
    has_forks = tournament.system is System.KNOCKOUT and len(tour) > 1
    if has_forks:
        games = _forks(t, tournament, tour, shown, goes_on=tournament.is_live or not is_latest)
    else:
        games = _list(t, tournament, tour, shown, deciders(tournament) if is_latest else [])
    best = moments.of_tour(tournament, number)
    heading = t("Tournament, {tour}", tour=words.tour(t, tournament, number))
    return paragraphs(
        f"🏟 <b>{heading}</b>",
        games,
        words.moment(t, best, f"<b>{shown[best.player]}</b>") if best else None,
        lines(_withdrawals(t, tournament, number, shown), _latecomers(t, tournament, number, shown)),
    )


def _game(t: Locale, tournament: TournamentView, game: Game, shown: Sequence[str]) -> str:
    """The winner comes first, since the score of a match that was cut short doesn't tell."""
    seats = (1, 0) if game.winner == game.players[1] else (0, 1)
    first, second = (shown[game.seeds[seat]] for seat in seats)
    if not game.is_over and tournament.is_live:
        return "⏳ " + (
            phrases.score((first, second), game.running) if any(game.running) else f"{first} — {second}"
        )
    if game.winner is None:
        return f"✖️ {first} — {second} · " + t("no result")
    if game.is_forfeit(tournament.target):
        return f"✅ <b>{first}</b> — {second} · " + t("by forfeit")
    won, lost = (game.points[seat] for seat in seats)
    return "✅ " + phrases.score((f"<b>{first}</b>", second), (won, lost))


def _list(
    t: Locale,
    tournament: TournamentView,
    tour: Sequence[Game],
    shown: Sequence[str],
    deciding: Sequence[Game],
) -> str:
    is_league = tournament.system is System.LEAGUE
    mark = t("🔥 The title can be decided here") if is_league else t("🔥 The match for the title")
    marked = [_game(t, tournament, game, shown) for game in deciding]
    rest = [
        _game(t, tournament, game, shown)
        for game in tour
        if None not in game.players and game not in deciding
    ]
    alone = [(game, seed) for game in tour if game.is_bye for seed in game.players if seed is not None]
    byes = ", ".join(shown[seed] for game, seed in alone if game.winner is not None)
    resting = ", ".join(shown[seed] for game, seed in alone if game.winner is None and is_league)
    return paragraphs(
        lines(f"<b>{mark}</b>", *marked) if marked else None,
        long_list(rest, IN_SIGHT),  # on a phone, a game takes two lines
        byes and t("A win with no match: {names}", names=byes),
        resting and t("Resting: {names}", names=resting),
    )


def _forks(
    t: Locale, tournament: TournamentView, tour: Sequence[Game], shown: Sequence[str], *, goes_on: bool
) -> str:
    """A knockout's games two by two, each two with the match that they lead to."""

    def line(game: Game) -> str | None:
        if None not in game.players:
            return _game(t, tournament, game, shown)
        return None if game.winner is None else t("A win with no match: {names}", names=shown[game.winner])

    def through(game: Game) -> str:
        if game.is_over:
            return "" if game.winner is None else shown[game.winner]
        return t("{first} or {second}", first=shown[game.seeds[0]], second=shown[game.seeds[1]])

    def ahead(upper: Game, lower: Game) -> str | None:
        first, second = through(upper), through(lower)
        if not (goes_on and first and second):
            return None
        named = t("Next: {first} — {second}", first=first, second=second)
        meeting = named if len(tour) <= 2 * _FORKS_NAMED else t("The winners meet next")
        return f"↳ <i>{meeting}</i>"

    pairs = zip(tour[::2], tour[1::2], strict=True)
    forks = [fork for upper, lower in pairs if (fork := lines(line(upper), line(lower), ahead(upper, lower)))]
    if len(forks) <= _FORKS_NAMED:
        return paragraphs(*forks)
    return paragraphs(*forks[:_FORKS_IN_SIGHT], folded(paragraphs(*forks[_FORKS_IN_SIGHT:])))


def _latecomers(t: Locale, tournament: TournamentView, number: int, shown: Sequence[str]) -> str:
    came = [name for name, one in zip(shown, tournament.entrants, strict=True) if one.joined_tour == number]
    named, rest = ", ".join(came[:_MOST_NAMED]), len(came[_MOST_NAMED:])
    everyone = t("{names} and {count} more", names=named, count=rest) if rest else named
    return everyone and t("👋 Joining from the next tour: {names}", names=everyone)


def _withdrawals(t: Locale, tournament: TournamentView, number: int, shown: Sequence[str]) -> str:
    gone = [
        _exit(t, entrant, name)
        for name, entrant in zip(shown, tournament.entrants, strict=True)
        if entrant.exit and max(entrant.exit_tour, 1) == number
    ]
    rest = len(gone[_MOST_NAMED:])
    return lines(*gone[:_MOST_NAMED], t("And {count} more are out", count=rest) if rest else None)


def _exit(t: Locale, entrant: Entrant, name: str) -> str:
    if entrant.is_banned:
        return t("{name} is out: banned from the bot", name=name)
    if entrant.exit is Exit.REMOVED:
        return t("{name} is out by the organiser's decision", name=name)
    if entrant.exit is Exit.ABSENT:
        return t("{name} is out as a no-show", name=name)
    return t("{name} withdraws from the tournament", name=name)
