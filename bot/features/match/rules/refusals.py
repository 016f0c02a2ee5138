"""Why a player is told no in a match. An illegal move raises the engine's own errors."""

from enum import Enum, auto


class MatchWhy(Enum):
    GONE = auto()
    NOT_YOUR_MATCH = auto()
    NOT_YOUR_TURN = auto()
    MATCH_OVER = auto()
    NOT_OVER_YET = auto()
    NOT_OVERDUE = auto()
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
    TOO_MANY_MATCHES = auto()
    OPPONENT_HAS_TOO_MANY_MATCHES = auto()
    TOO_MANY_CHALLENGES = auto()
