"""A tournament in plain words, for both front ends."""

from babel.dates import format_date

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.words import contests
from bot.features.terms import words as terms
from bot.features.tournament.rules.games import (
    ALL_PLAY_ALL,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Feat,
    Moment,
    System,
    tour_count,
)
from bot.features.tournament.rules.start import MOST_SCHEDULED, Start
from bot.features.tournament.rules.view import Stage, TournamentView, TournamentWhy
from bot.locale import Locale
from bot.phrases import duration, lines, zone_name

_POINTS_A_ROUND = 15
"""How fast the leader's score grows. This and the next two are guesses, for an estimate that says so."""
_TURNS_A_ROUND = 14
_LIVE_TURN_SECONDS = 15


def system_title(t: Locale, kind: System) -> str:
    return t("League") if kind is System.LEAGUE else t("Knockout")


def title(t: Locale, tournament: TournamentView) -> str:
    return t("Tournament: {system}", system=system_title(t, tournament.system).lower())


def headcount(t: Locale, count: int) -> str:
    return t.plural("{n} player", "{n} players", count) if count else t("no one yet")


def when(t: Locale, start: Start) -> str:
    """A start, to follow a verb or a colon: “on Friday, January 8, at 20:00 (Moscow, UTC+3), every week”."""
    local = start.local
    weekdays = (
        t("on Monday"), t("on Tuesday"), t("on Wednesday"), t("on Thursday"),
        t("on Friday"), t("on Saturday"), t("on Sunday"),
    )  # fmt: skip
    moment = t(
        "{weekday}, {day}, at {time} ({zone})",
        weekday=weekdays[local.weekday()],
        day=format_date(local, "d MMMM", t.language),
        time=local.strftime("%H:%M"),
        zone=zone_name(t, local),
    )
    return t("{moment}, and then every week", moment=moment) if start.is_weekly else moment


def missed(t: Locale, start: Start) -> str:
    """Only this start was missed, so a weekly one doesn't say "every week"."""
    return t("⏸ It was to start {when}, but I was offline.", when=when(t, Start(start.at, start.zone)))


def series(t: Locale, tournament: TournamentView) -> str | None:
    """What becomes of a weekly series, now that this one of it is over."""
    if tournament.has_petered_out:
        return t("That is twice in a row, so the weekly tournament stops. /tournament can set a new one.")
    if tournament.repeats:
        return t("The weekly tournament goes on: the next sign-up opens by itself.")
    return t("It won't be held every week any more.") if tournament.is_weekly else None


def _size(tournament: TournamentView) -> int:
    return max(tournament.ready_count, FEWEST_PLAYERS)


def system(t: Locale, tournament: TournamentView) -> str:
    if tournament.system is System.KNOCKOUT:
        return t("Whoever loses a match is out. The chat's ratings set the seeds.")
    if tournament.stage is Stage.SIGN_UP:
        return t("Up to {few} players, everyone plays everyone. With more, it is a Swiss.", few=ALL_PLAY_ALL)
    if _size(tournament) <= ALL_PLAY_ALL:
        return t("Everyone plays everyone.")
    return t("Swiss system: everyone plays each tour, against someone with about as many wins.")


def length(t: Locale, tournament: TournamentView) -> str:
    count, clock = tour_count(tournament.system, _size(tournament)), tournament.terms.clock or DAY
    rounds = max((tournament.terms.rules.target or 0) / _POINTS_A_ROUND, 1)
    # People answer well before a long clock runs out.
    seconds = count * rounds * _TURNS_A_ROUND * max(_LIVE_TURN_SECONDS, clock / 12)
    if seconds < 2 * HOUR:
        about = t.plural("{n} minute", "{n} minutes", max(round(seconds / (5 * MINUTE)), 1) * 5)
    else:
        about = duration(t, seconds)
    return t("⏱ {tours}, roughly {length}", tours=t.plural("{n} tour", "{n} tours", count), length=about)


def tour(t: Locale, tournament: TournamentView, number: int) -> str:
    return contests.tour(t, number, tournament.tour_count, tournament.system is System.KNOCKOUT)


def no_match(t: Locale, tournament: TournamentView, seed: int) -> str | None:
    """Why a player has had no match to play out in the latest tour, if so."""
    game = tournament.last_game(seed)
    if game is None:  # they have come late to a Swiss, or come back to it
        return t("You play from the next tour on.")
    if game.is_bye:
        return t("You rest in this tour.") if game.winner is None else t("You get a win with no match.")
    if game.winner == seed and game.opponent_of(seed) in tournament.withdrawn:
        return t("Your opponent is out of the tournament, so the win is yours.")
    return None


def moment(t: Locale, best: Moment, name: str) -> str:
    """A tour's best moment. `name` is its player's."""
    own, other = best.figures
    if best.feat is Feat.COMEBACK:
        return t(
            "⭐ Comeback of the tour: {name} trails {own} : {other}, and wins",
            name=name,
            own=own,
            other=other,
        )
    if best.feat is Feat.UPSET:
        return t(
            "⭐ Upset of the tour: {name} beats an opponent rated {gap} higher", name=name, gap=other - own
        )
    return t.plural(
        "⭐ Undercut of the tour: {name} takes {n} point at once",
        "⭐ Undercut of the tour: {name} takes {n} points at once",
        own,
        name=name,
    )


def late_entry(t: Locale, tournament: TournamentView) -> str | None:
    return t("✋ You can still join, and play from the next tour") if tournament.takes_latecomers else None


def place(t: Locale, tournament: TournamentView, seed: int) -> str:
    order = [row.player for row in tournament.table]
    return t("Your place: {place} of {total}", place=order.index(seed) + 1, total=len(order))


def no_podium(t: Locale, tournament: TournamentView) -> str:
    """Why one that is over has none."""
    if tournament.stage is Stage.EXPIRED:
        why = t("The sign-up is closed: no one started the tournament in a day.")
    elif tournament.is_unfilled:
        why = t("The tournament is called off: it needs at least {fewest} players.", fewest=FEWEST_PLAYERS)
    elif tournament.stage is Stage.CANCELLED:
        why = t("The tournament is cancelled.")
    else:
        why = t("The tournament is over with no champion: no one was left to play.")
    return lines(why, series(t, tournament))


def refused(t: Locale, why: TournamentWhy) -> str:
    """Why not, short enough for a toast."""
    return {
        TournamentWhy.NO_SUCH_TOURNAMENT: t("This tournament was called off, or isn't in a group of yours."),
        TournamentWhy.TOURNAMENT_OVER: t("This tournament is over, or was called off."),
        TournamentWhy.TOURNAMENT_STARTED: t("The tournament has already begun."),
        TournamentWhy.TOO_LATE_TO_JOIN: t(
            "The tournament has already begun. Only a Swiss takes latecomers, until half its tours are over."
        ),
        TournamentWhy.TOURNAMENT_FULL: t("All {limit} places are taken.", limit=MOST_PLAYERS),
        TournamentWhy.TOURNAMENT_NEEDS_A_CLOCK: t(
            "A tournament needs a clock, or one player could keep everyone waiting. Choose a time for a "
            "turn: {clocks}.",
            clocks=terms.clocks(t),
        ),
        TournamentWhy.TOO_FEW_PLAYERS: t(
            "A tournament needs at least {fewest} players. Only those count who have pressed “Join” and "
            "opened the bot.",
            fewest=FEWEST_PLAYERS,
        ),
        TournamentWhy.NOT_IN_TOURNAMENT: t("You aren't playing in this tournament."),
        TournamentWhy.REMOVED_FROM_TOURNAMENT: t(
            "The organiser has removed you from this tournament. You can join the next one."
        ),
        TournamentWhy.NEW_TOUR: t(
            "A new tour has begun since this question, so I have changed nothing. If you still mean it, "
            "start again from /tournament."
        ),
        TournamentWhy.LAST_TOUR: t(
            "The last tour has begun, so it is too late to come back. Your wins still count."
        ),
        TournamentWhy.NOT_THE_ORGANISER: t(
            "Only the tournament's organiser or a chat admin can do that. If you are an anonymous admin, "
            "turn anonymity off for a moment."
        ),
        TournamentWhy.START_IS_PAST: t("That time has already passed. Choose a later one."),
        TournamentWhy.START_TOO_FAR: t("A tournament can be set for a month ahead at most."),
        TournamentWhy.TOO_MANY_SCHEDULED: t(
            "At most {most} tournaments can be scheduled here at once. Cancel one, or wait until it is over.",
            most=MOST_SCHEDULED,
        ),
        TournamentWhy.START_IS_TAKEN: t("Another tournament here is set for that very time."),
        TournamentWhy.ONE_AT_A_TIME: t(
            "Another tournament is open or in play here. Until it is over, this one waits for its time."
        ),
        TournamentWhy.START_WAS_MOVED: t("The tournament has already been given another time."),
    }[why]
