"""A tournament from its start on: tours, the table or the bracket, and the podium."""

from functools import partial

from bot.art import draw_podium
from bot.features.match.chat.screens.watching import watch_button
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.names import plain
from bot.features.tournament import words
from bot.features.tournament.chat import sign_up, tour_text
from bot.features.tournament.chat.sign_up import long_list, press
from bot.features.tournament.rules.deciders import in_order
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.ranking import Row, forfeit_points
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.locale import Locale
from bot.phrases import lines, signed
from bot.telegram.screen import Button, Keyboard, Picture, Screen, paragraphs, rows, ticked
from bot.text import clean

_MEDALS = ("🏆", "🥈", "🥉")
_WATCH_BUTTONS = 6
_NAMES_ON_A_BUTTON = 16
"""The letters that two names share on a button. With more, a phone cuts the second one off."""


def post(t: Locale, tournament: TournamentView, number: int) -> Screen:
    """A tour's message in the group. Tours count from 1."""
    text = tour_text.text(t, tournament, number)
    if not (tournament.is_live and number == len(tournament.tours)):
        return Screen(text)
    keyboard = [
        [table_button(t, tournament), *_way_in(t, tournament)],
        *_ways_to_watch(t, tournament),
        *_ways_out(t, tournament),
    ]
    return Screen(paragraphs(text, words.late_entry(t, tournament)), keyboard)


def ending(t: Locale, tournament: TournamentView) -> Screen:
    if tournament.stage is Stage.CANCELLED:
        return Screen(t("The tournament is cancelled. Matches that were still on have no result."))
    if not tournament.podium:
        return Screen(words.no_podium(t, tournament))
    everyone = plain(t, tournament.players)
    best, heading = [everyone[seed] for seed in tournament.podium], words.title(t, tournament)
    draw = partial(draw_podium, best, heading=heading, lettering=t.lettering)
    text = paragraphs(podium(t, tournament), _final(t, tournament), _summary(t, tournament))
    return Screen(text, [[table_button(t, tournament)]], Picture(f"podium {best} {heading}", draw))


def standings(t: Locale, tournament: TournamentView, page: int = 0, *, in_private: bool = False) -> Screen:
    """How things stand. Page 0 is a league's table or a knockout's latest tour, and the rest are tours."""
    played, is_league = len(tournament.tours), tournament.system is System.LEAGUE
    page = min(page, played) or (0 if is_league else played)
    text = tour_text.text(t, tournament, page) if page else _table(t, tournament)

    def turn(label: str, to: int) -> Button:
        return press(ticked(label, to == page), tournament, "page", to)

    labels = [
        str(number) if is_league else words.tour(t, tournament, number) for number in range(1, played + 1)
    ]
    turns = [turn(label, number) for number, label in enumerate(labels, 1)]
    can_return = any(map(tournament.can_return, tournament.withdrawn))
    is_on = tournament.is_live and bool(turns)
    # A private chat gets no tickets, since its reader may have left the group.
    for_the_group = [] if in_private else [_way_in(t, tournament), *_ways_to_watch(t, tournament)]
    keyboard = [
        [return_button(t, tournament)] if can_return else [],
        *for_the_group,
        [turn(t("📊 Table"), 0)] if is_league and turns else [],
        *rows(turns, 7 if is_league else 2),
        *(
            _ways_out(t, tournament, in_private)
            if is_on
            else [sign_up.to_app(t, tournament, in_private=in_private)]
        ),
    ]
    where = sign_up.chat(t, tournament) if in_private else None
    late = None if in_private else words.late_entry(t, tournament)
    return Screen(paragraphs(where, podium(t, tournament), text, late), keyboard)


def _way_in(t: Locale, tournament: TournamentView) -> list[Button]:
    return [press(t("✋ Join"), tournament, "join")] if tournament.takes_latecomers else []


def _ways_to_watch(t: Locale, tournament: TournamentView) -> Keyboard:
    """A row for each running match. Of too many the last row opens one, whose page lists all the others."""
    games, everyone = [game for game in in_order(tournament) if game.ticket], plain(t, tournament.players)
    labels = [_pairing(*(everyone[seed] for seed in game.seeds)) for game in games[:_WATCH_BUTTONS]]
    if len(games) > _WATCH_BUTTONS:
        labels[-1] = t.plural("{n} more match", "{n} more matches", len(games) - _WATCH_BUTTONS + 1)
    return [watch_button(t, game.ticket, label) for game, label in zip(games, labels, strict=False)]


def _pairing(first: str, second: str) -> str:
    first = clean(first, max(_NAMES_ON_A_BUTTON // 2, _NAMES_ON_A_BUTTON - len(second)))
    return f"{first} — {clean(second, _NAMES_ON_A_BUTTON - len(first))}"


def _ways_out(t: Locale, tournament: TournamentView, in_private: bool = False) -> Keyboard:
    """The last rows. «Выйти» is never on the bottom one, where its confirmation puts «Да»."""
    leave, manage = sign_up.leave(t, tournament), sign_up.manage(t, tournament)
    to_app = sign_up.to_app(t, tournament, in_private=in_private)
    return [[leave, manage], to_app] if to_app else [[leave], [manage]]


def return_button(t: Locale, tournament: TournamentView) -> Button:
    return press(t("↩️ Come back to the tournament"), tournament, "back")


def table_button(t: Locale, tournament: TournamentView) -> Button:
    return press(
        t("📊 Table") if tournament.system is System.LEAGUE else t("📊 Bracket"), tournament, "table"
    )


def _final(t: Locale, tournament: TournamentView) -> str | None:
    """A knockout's last score. The tour's message gets it by an edit, which no one notices."""
    game = tournament.tours[-1][0]
    if tournament.system is System.LEAGUE or game.is_bye or game.is_forfeit(tournament.target):
        return None
    shown, seats = names.shown(t, tournament.players), (0, 1) if game.winner == game.players[0] else (1, 0)
    won, lost = (game.points[seat] for seat in seats)
    return t(
        "The final: {score}", score=phrases.score([shown[game.seeds[seat]] for seat in seats], (won, lost))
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
