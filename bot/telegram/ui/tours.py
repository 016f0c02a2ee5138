"""A tournament from its start on: tours, the table or the bracket, and the podium."""

from collections.abc import Sequence
from functools import partial

from bot.art import draw_podium
from bot.club.games import Game, System
from bot.club.ranking import Row
from bot.club.tournament import Exit, Stage, Tournament
from bot.match.names import plain
from bot.telegram.ui import billing, names, phrases, sign_up
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.screen import Button, Picture, Screen, lines, paragraphs, rows, ticked
from bot.telegram.ui.sign_up import long_list, press

_MEDALS = ("🏆", "🥈", "🥉")


def post(t: Locale, tournament: Tournament, number: int) -> Screen:
    """A tour's message in the group. Tours count from 1."""
    text = _tour(t, tournament, number)
    if not (tournament.is_live and number == len(tournament.tours)):
        return Screen(text)
    return Screen(text, [_ways_out(t, tournament), [_open_table(t, tournament)]])


def ending(t: Locale, tournament: Tournament) -> Screen:
    if tournament.stage is Stage.CANCELLED:
        return Screen(t("The tournament is cancelled. Matches that were still on have no result."))
    if not tournament.podium:
        return Screen(t("The tournament is over with no champion: no one was left to play."))
    everyone = plain(t, tournament.players)
    best, heading = [everyone[seed] for seed in tournament.podium], sign_up.title(t, tournament)
    draw = partial(draw_podium, best, heading=heading, lettering=t.lettering)
    text = paragraphs(_podium(t, tournament), _summary(t, tournament))
    return Screen(text, [[_open_table(t, tournament)]], Picture(f"podium {best} {heading}", draw))


def standings(t: Locale, tournament: Tournament, page: int = 0, *, in_private: bool = False) -> Screen:
    """Page 0 is a league's table, or a knockout's latest tour. The others are the tours."""
    played, is_league = len(tournament.tours), tournament.system is System.LEAGUE
    page = min(page, played) or (0 if is_league else played)
    text = _tour(t, tournament, page) if page else _table(t, tournament)

    def turn(label: str, to: int) -> Button:
        return press(ticked(label, to == page), tournament, "page", to)

    labels = [str(number) if is_league else _stage(t, tournament, number) for number in range(1, played + 1)]
    turns = [turn(label, number) for number, label in enumerate(labels, 1)]
    keyboard = [
        _ways_out(t, tournament) if tournament.is_live and turns else [],
        [turn(t("📊 Table"), 0)] if is_league and turns else [],
        *(rows(turns, 7 if is_league else 3) if turns else []),
    ]
    where = sign_up.chat(t, tournament) if in_private else None
    return Screen(paragraphs(where, _podium(t, tournament), text), keyboard)


def _ways_out(t: Locale, tournament: Tournament) -> list[Button]:
    """Never the bottom row, since the confirmation that follows will be there."""
    return [press(t("🚪 Leave"), tournament, "leave"), press(t("🛠 Manage"), tournament, "manage")]


def _open_table(t: Locale, tournament: Tournament) -> Button:
    return press(
        t("📊 Table") if tournament.system is System.LEAGUE else t("📊 Bracket"), tournament, "table"
    )


def _summary(t: Locale, tournament: Tournament) -> str:
    return f"{sign_up.title(t, tournament)} · {sign_up.headcount(t, len(tournament.entrants))}"


def _podium(t: Locale, tournament: Tournament) -> str:
    shown = names.shown(t, tournament.players)
    best = [shown[seed] for seed in tournament.podium]
    if not best:
        return ""
    return lines(
        t("🏆 <b>{name} wins the tournament!</b>", name=best[0]),
        *(f"{medal} {name}" for medal, name in zip(_MEDALS[1:], best[1:], strict=False)),
    )


def _stage(t: Locale, tournament: Tournament, number: int) -> str:
    return billing.tour(t, number, tournament.tour_count, tournament.system is System.KNOCKOUT)


def _tour(t: Locale, tournament: Tournament, number: int) -> str:
    shown, tour = names.shown(t, tournament.players), tournament.tours[number - 1]
    games = [_game(t, tournament, game, shown) for game in tour if None not in game.players]
    alone = [(game, seed) for game in tour if game.is_bye for seed in game.players if seed is not None]
    byes = ", ".join(shown[seed] for game, seed in alone if game.winner is not None)
    resting = ", ".join(shown[seed] for game, seed in alone if game.winner is None and tournament.is_in(seed))
    return paragraphs(
        "🏟 <b>" + t("Tournament, {tour}", tour=_stage(t, tournament, number)) + "</b>",
        long_list(games),
        lines(
            byes and t("A win with no match: {names}", names=byes),
            resting and t("Resting: {names}", names=resting),
        ),
    )


def _game(t: Locale, tournament: Tournament, game: Game, shown: Sequence[str]) -> str:
    """The winner comes first, since the score of a match that was cut short doesn't tell."""
    seats = (1, 0) if game.is_over and game.winner == game.players[1] else (0, 1)
    first, second = (game.players[seat] or 0 for seat in seats)
    pair = f"{shown[first]} — {shown[second]}"
    if not game.is_over:
        return f"{'⏳' if tournament.is_live else '✖️'} {pair}"
    if game.winner is None:
        return f"✖️ {pair} · " + t("no result")
    won, lost = (game.points[seat] for seat in seats)
    score = phrases.score((f"<b>{shown[first]}</b>", shown[second]), (won, lost))
    if won > lost and won >= (tournament.terms.rules.target or 0):
        return f"✅ {score}"
    return f"✅ {score} · " + t("by forfeit")


def _table(t: Locale, tournament: Tournament) -> str:
    shown = names.shown(t, tournament.players)
    exits = {Exit.LEFT: t("left"), Exit.REMOVED: t("removed"), Exit.ABSENT: t("no-show")}

    def entry(place: int, row: Row) -> str:
        why = tournament.entrants[row.player].exit
        difference = f"{row.difference:+}".replace("-", "−") if row.difference else "0"
        figures = f"{row.wins} · {exits[why]}" if why else f"{row.wins} · {row.opponents_wins} · {difference}"
        return f"{place}. {shown[row.player]} — {figures}"

    played = len(tournament.tours)
    return paragraphs(
        lines(
            f"📊 <b>{_summary(t, tournament)}</b>",
            t("Now: {tour}", tour=_stage(t, tournament, played)) if tournament.is_live and played else None,
        ),
        long_list([entry(place, row) for place, row in enumerate(tournament.table, 1)]),
        t("<i>Wins · the opponents' wins · points difference</i>"),
    )
