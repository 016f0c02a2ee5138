"""Why not, in plain text that fits a toast."""

from bot.features.terms import words as terms
from bot.features.tournament.rules.games import FEWEST_PLAYERS, MOST_PLAYERS
from bot.features.tournament.rules.view import TournamentWhy
from bot.locale import Locale


def refused(t: Locale, why: TournamentWhy) -> str:
    return {
        TournamentWhy.TOURNAMENT_OVER: t("This tournament is over, or was called off."),
        TournamentWhy.TOURNAMENT_STARTED: t("The tournament has already begun."),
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
    }[why]
