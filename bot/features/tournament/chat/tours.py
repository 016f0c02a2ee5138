"""A tournament from its start on: tours, the table or the bracket, and the podium."""

from collections.abc import Sequence
from functools import partial

from bot.art import draw_podium
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.names import plain
from bot.features.tournament import words
from bot.features.tournament.chat import sign_up
from bot.features.tournament.chat.sign_up import IN_SIGHT, long_list, press
from bot.features.tournament.rules.games import Game, System
from bot.features.tournament.rules.ranking import Row, forfeit_points
from bot.features.tournament.rules.view import Entrant, Exit, Stage, TournamentView
from bot.locale import Locale
from bot.phrases import lines, signed
from bot.telegram.screen import Button, Picture, Screen, paragraphs, rows, ticked

_MEDALS = ("🏆", "🥈", "🥉")
_EXITS_NAMED = 4


def post(t: Locale, tournament: TournamentView, number: int) -> Screen:
    """A tour's message in the group. Tours count from 1."""
    text = _tour(t, tournament, number)
    if not (tournament.is_live and number == len(tournament.tours)):
        return Screen(text)
    return Screen(
        text, [sign_up.to_app(t, tournament), _ways_out(t, tournament), [table_button(t, tournament)]]
    )


def ending(t: Locale, tournament: TournamentView) -> Screen:
    if tournament.stage is Stage.CANCELLED:
        return Screen(t("The tournament is cancelled. Matches that were still on have no result."))
    if not tournament.podium:
        return Screen(words.no_podium(t, tournament))
    everyone = plain(t, tournament.players)
    best, heading = [everyone[seed] for seed in tournament.podium], words.title(t, tournament)
    draw = partial(draw_podium, best, heading=heading, lettering=t.lettering)
    text = paragraphs(podium(t, tournament), _summary(t, tournament))
    return Screen(text, [[table_button(t, tournament)]], Picture(f"podium {best} {heading}", draw))


def standings(t: Locale, tournament: TournamentView, page: int = 0, *, in_private: bool = False) -> Screen:
    """How things stand. Page 0 is a league's table or a knockout's latest tour, and the rest are tours."""
    played, is_league = len(tournament.tours), tournament.system is System.LEAGUE
    page = min(page, played) or (0 if is_league else played)
    text = _tour(t, tournament, page) if page else _table(t, tournament)

    def turn(label: str, to: int) -> Button:
        return press(ticked(label, to == page), tournament, "page", to)

    labels = [
        str(number) if is_league else words.tour(t, tournament, number) for number in range(1, played + 1)
    ]
    turns = [turn(label, number) for number, label in enumerate(labels, 1)]
    can_return = any(map(tournament.can_return, tournament.withdrawn))
    keyboard = [
        sign_up.to_app(t, tournament, in_private=in_private),
        [return_button(t, tournament)] if can_return else [],
        _ways_out(t, tournament) if tournament.is_live and turns else [],
        [turn(t("📊 Table"), 0)] if is_league and turns else [],
        *rows(turns, 7 if is_league else 2),
    ]
    where = sign_up.chat(t, tournament) if in_private else None
    return Screen(paragraphs(where, podium(t, tournament), text), keyboard)


def _ways_out(t: Locale, tournament: TournamentView) -> list[Button]:
    return [sign_up.leave(t, tournament), sign_up.manage(t, tournament)]


def return_button(t: Locale, tournament: TournamentView) -> Button:
    return press(t("↩️ Come back to the tournament"), tournament, "back")


def table_button(t: Locale, tournament: TournamentView) -> Button:
    return press(
        t("📊 Table") if tournament.system is System.LEAGUE else t("📊 Bracket"), tournament, "table"
    )


def _summary(t: Locale, tournament: TournamentView) -> str:
    return f"{words.title(t, tournament)} · {words.headcount(t, len(tournament.entrants))}"


def podium(t: Locale, tournament: TournamentView) -> str:
    shown = names.shown(t, tournament.players)
    best = [shown[seed] for seed in tournament.podium]
    if not best:
        return ""
    medals = lines(
        t("🏆 <b>{name} wins the tournament!</b>", name=best[0]),
        *(f"{medal} {name}" for medal, name in zip(_MEDALS[1:], best[1:], strict=False)),
    )
    if tournament.champion:
        return medals
    return paragraphs(
        medals, t("<i>/top won't list this title: fewer than three players have played a round out.</i>")
    )


def _tour(t: Locale, tournament: TournamentView, number: int) -> str:
    shown, tour = names.shown(t, tournament.players), tournament.tours[number - 1]
    games = [_game(t, tournament, game, shown) for game in tour if None not in game.players]
    alone = [(game, seed) for game in tour if game.is_bye for seed in game.players if seed is not None]
    byes = ", ".join(shown[seed] for game, seed in alone if game.winner is not None)
    is_league = tournament.system is System.LEAGUE
    resting = ", ".join(shown[seed] for game, seed in alone if game.winner is None and is_league)
    notes = [
        byes and t("A win with no match: {names}", names=byes),
        resting and t("Resting: {names}", names=resting),
        _withdrawals(t, tournament, number, shown),
    ]
    heading = t("Tournament, {tour}", tour=words.tour(t, tournament, number))
    # On a phone, a game takes two lines.
    return paragraphs(f"🏟 <b>{heading}</b>", long_list(games, IN_SIGHT), *notes)


def _withdrawals(t: Locale, tournament: TournamentView, number: int, shown: Sequence[str]) -> str:
    gone = [
        _exit(t, entrant, name)
        for name, entrant in zip(shown, tournament.entrants, strict=True)
        if entrant.exit and max(entrant.exit_tour, 1) == number
    ]
    rest = len(gone[_EXITS_NAMED:])
    return lines(*gone[:_EXITS_NAMED], t("And {count} more are out", count=rest) if rest else None)


def _exit(t: Locale, entrant: Entrant, name: str) -> str:
    if entrant.is_banned:
        return t("{name} is out: banned from the bot", name=name)
    if entrant.exit is Exit.REMOVED:
        return t("{name} is out by the organiser's decision", name=name)
    if entrant.exit is Exit.ABSENT:
        return t("{name} is out as a no-show", name=name)
    return t("{name} withdraws from the tournament", name=name)


def _game(t: Locale, tournament: TournamentView, game: Game, shown: Sequence[str]) -> str:
    """A game's line. The winner comes first, since the score of a match that was cut short doesn't tell."""
    seats = (1, 0) if game.winner == game.players[1] else (0, 1)
    first, second = (shown[game.seeds[seat]] for seat in seats)
    if not game.is_over and tournament.is_live:
        return f"⏳ {first} — {second}"
    if game.winner is None:
        return f"✖️ {first} — {second} · " + t("no result")
    if game.is_forfeit(tournament.target):
        return f"✅ <b>{first}</b> — {second} · " + t("by forfeit")
    won, lost = (game.points[seat] for seat in seats)
    return "✅ " + phrases.score((f"<b>{first}</b>", second), (won, lost))


def _table(t: Locale, tournament: TournamentView) -> str:
    shown, played = names.shown(t, tournament.players), len(tournament.tours)

    def entry(place: int, row: Row) -> str:
        if row.is_withdrawn and tournament.is_first_edition:
            return f"✖️ {shown[row.player]} — {row.wins}"
        figures = f"{row.wins} · {row.opponents_wins} · {signed(row.difference)}"
        return f"{place}. {shown[row.player]} — {figures}" + (" ✖️" if row.is_withdrawn else "")

    forfeits = t("<i>A win by forfeit counts as {points} : 0</i>", points=forfeit_points(tournament.target))

    return paragraphs(
        lines(
            f"📊 <b>{_summary(t, tournament)}</b>",
            t("Now: {tour}", tour=words.tour(t, tournament, played))
            if tournament.is_live and played
            else None,
        ),
        lines(
            t("<i>Wins · the opponents' wins · points difference</i>"),
            long_list([entry(place, row) for place, row in enumerate(tournament.table, 1)]),
            t("<i>✖️ marks those who are out</i>") if tournament.withdrawn else None,
            forfeits if tournament.counts_forfeits else None,
        ),
    )
