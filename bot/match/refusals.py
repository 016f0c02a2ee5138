"""The reasons for which a player is told no. An illegal move raises the engine's own errors."""

from enum import Enum, auto


class Why(Enum):
    GONE = auto()
    OLD_BUTTON = auto()
    NOT_YOUR_MATCH = auto()
    NOT_YOUR_TURN = auto()
    MATCH_OVER = auto()
    NOT_OVER_YET = auto()
    NOT_OVERDUE = auto()
    NOT_YOUR_QUESTION = auto()
    NO_HINTS = auto()
    REACTING_TOO_FAST = auto()
    TRUCE_DECLINED = auto()
    NOW_A_LOSS = auto()

    OWN_CHALLENGE = auto()
    SOMEONE_ELSES_CHALLENGE = auto()
    ANOTHER_USERNAME = auto()
    NOT_THE_AUTHOR = auto()
    ALREADY_ACCEPTED = auto()
    TERMS_CHANGED = auto()
    REMATCH_OFFERED = auto()
    REMATCH_RUNNING = auto()
    OPPONENT_GONE = auto()
    CALLS_MUTED = auto()
    TOO_MANY_CALLS = auto()

    CHALLENGING_ONESELF = auto()
    CHALLENGING_A_BOT = auto()
    CHALLENGING_A_CHAT = auto()
    CHALLENGING_SEVERAL = auto()
    SPEAKING_AS_A_CHAT = auto()
    ADMINS_ONLY = auto()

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
    DAY_OVER = auto()
    ATTEMPT_USED = auto()

    TOO_MANY_MATCHES = auto()
    OPPONENT_HAS_TOO_MANY_MATCHES = auto()
    TOO_MANY_CHALLENGES = auto()
    TOO_FAST = auto()
    BEING_ERASED = auto()


class Refused(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why
