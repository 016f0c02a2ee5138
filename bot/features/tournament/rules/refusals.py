"""Why someone is told no in a tournament."""

from enum import Enum, auto


class TournamentWhy(Enum):
    TOURNAMENT_OVER = auto()
    TOURNAMENT_STARTED = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_NEEDS_A_CLOCK = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_IN_TOURNAMENT = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    NEW_TOUR = auto()
    LAST_TOUR = auto()
    NOT_THE_ORGANISER = auto()
