"""What a tournament's people are told in private, besides their tables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from bot.features.terms.words import brief
from bot.features.tournament import words
from bot.features.tournament.chat import notices, sign_up, tours
from bot.features.tournament.rules.games import MOST_PLAYERS, Game, System
from bot.features.tournament.rules.view import Exit, Stage, TournamentView
from bot.locale import Locale
from bot.phrases import lines, wait
from bot.telegram.screen import Screen, paragraphs


@dataclass(frozen=True, slots=True)
class Note:
    key: int
    """Whom it is for. It is stored with `occasion`, so that each is told once, and so can't be their id."""
    occasion: str
    user_id: int | None
    screen: Callable[[Locale], Screen]
    sound: bool = False
    game: Game | None = None
    """The game whose result must reach them first."""


def notes(tournament: TournamentView, wall: float) -> Iterator[Note]:
    """All that is true now. A key is a seed, or below all for the removed, or above for the start."""
    for seed, player in enumerate(tournament.players):
        if news := occasion(tournament, seed):
            screen = partial(message, tournament=tournament, seed=seed)
            yield Note(seed, news, player.id, screen, game=tournament.last_game(seed))
    for number, user_id in enumerate(tournament.removed, 1):
        yield Note(-number, "out", user_id, partial(message, tournament=tournament, seed=None))
    is_past = tournament.start is not None and tournament.start.at <= wall
    if missed := tournament.missed_start:
        screen = partial(notices.overdue, tournament=tournament, in_private=True)
        yield Note(
            MOST_PLAYERS, f"missed {missed.at}", tournament.organiser.id, screen, tournament.reaches_organiser
        )
    elif tournament.stage is Stage.SIGN_UP and not is_past and not tournament.moved_at:
        screen, news = partial(notices.to_player, tournament=tournament), f"notice {tournament.notices}"
        for one in tournament.entrants:
            if one.addressee:
                yield Note(MOST_PLAYERS + one.addressee, news, one.player.id, screen, tournament.is_called)


def occasion(tournament: TournamentView, seed: int) -> str | None:
    """A key for what a player should be told now, if anything. It is stored, so that each is told once."""
    entrant = tournament.entrants[seed]
    if seed in tournament.podium:
        return "over"
    if entrant.exit is Exit.LEFT or not entrant.is_ready:
        return None
    if entrant.exit:
        return "out" if entrant.exits <= 1 else f"out {entrant.exits}"
    if not tournament.is_live:
        return "over"
    if not tournament.is_in(seed):
        # A loser of the final hears of the podium instead.
        is_final = len(tournament.tours) == tournament.tour_count
        return None if is_final and tournament.last_game(seed) else "out"
    if tournament.is_late(seed):
        return None  # their welcome has said it
    game = tournament.last_game(seed)
    is_waiting = (game is None or game.is_over) and (tournament.open_games or tournament.held_until)
    return f"waits {len(tournament.tours)}" if is_waiting else None


def welcome(t: Locale, tournament: TournamentView) -> Screen:
    """What someone is told on joining, before the start or after it."""
    if tournament.stage is Stage.SIGN_UP:
        return sign_up.welcome(t, tournament)
    text = paragraphs(
        lines(t("✅ <b>You are in the tournament</b>"), sign_up.chat(t, tournament)),
        brief(t, tournament.terms),
        t(
            "It has already begun, so you play from the next tour on. I will call you, and your cards will "
            "come here. If your time for a turn runs out, you lose the match."
        ),
    )
    return Screen(text, [sign_up.to_app(t, tournament, in_private=True), [tours.table_button(t, tournament)]])


def message(t: Locale, tournament: TournamentView, seed: int | None) -> Screen:
    """The news for a player who has an `occasion`, or with no seed, for one removed from the sign-up."""
    if seed is None:
        return Screen(lines(_removed(t), sign_up.chat(t, tournament)))
    # One with no podium is soon deleted.
    has_table = tournament.is_live or tournament.podium
    keyboard = [
        sign_up.to_app(t, tournament, in_private=True) if has_table else [],
        [tours.return_button(t, tournament)] if tournament.can_return(seed) else [],
        [tours.table_button(t, tournament)] if has_table else [],
    ]
    return Screen(lines(_news(t, tournament, seed), sign_up.chat(t, tournament)), keyboard)


def _removed(t: Locale) -> str:
    return t("🏟 The organiser has removed you from the tournament.")


def _exit(t: Locale, tournament: TournamentView, seed: int) -> str:
    entrant = tournament.entrants[seed]
    if entrant.is_banned:
        return t("🏟 You are out of the tournament: you are banned from the bot.")
    if entrant.exit is Exit.REMOVED:
        return _removed(t)
    if not tournament.can_return(seed):
        return t("🏟 You are withdrawn from the tournament for not moving in time. No more matches will come.")
    return t(
        "🏟 You are withdrawn from the tournament for not moving in time. Your wins still count. Press "
        "“Come back”, and you play from the next tour on. Don't put it off: a tour that begins without you "
        "is lost."
    )


def _news(t: Locale, tournament: TournamentView, seed: int) -> str:
    if tournament.entrants[seed].exit and seed not in tournament.podium:
        return _exit(t, tournament, seed)
    if not tournament.is_live:
        return _ending(t, tournament, seed)
    if not tournament.is_in(seed):
        return t("🏟 You are knocked out of the tournament. I will tell you who wins it.")
    return _wait(t, tournament, seed)


def _ending(t: Locale, tournament: TournamentView, seed: int) -> str:
    if not tournament.podium:
        return "🏟 " + words.no_podium(t, tournament)
    has_place = tournament.system is System.LEAGUE and seed not in tournament.podium
    return lines(tours.podium(t, tournament), words.place(t, tournament, seed) if has_place else None)


def _wait(t: Locale, tournament: TournamentView, seed: int) -> str:
    number = len(tournament.tours)
    if not tournament.open_games:
        pause = wait(t, tournament.return_seconds)
        ahead = t(
            "The next tour begins soon: no-shows have {wait} to come back. I will call you.", wait=pause
        )
    elif number < tournament.tour_count:
        ahead = t("When the others finish, the next tour begins by itself, and I call you.")
    else:
        ahead = t("When the others finish, I send you the results.")
    heading = t("Tournament, {tour}", tour=words.tour(t, tournament, number))
    return lines(f"🏟 <b>{heading}</b>", words.no_match(t, tournament, seed), ahead)
