"""The daily deal's terms and hours, and what players may see of it.

A day is a number, as `date.toordinal` counts. Times are Unix time: the calendar doesn't wait for an outage.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import Enum, auto

from bot.durations import HOUR, MINUTE, day_at, time_of
from bot.features.match.rules.view import MatchView
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import Rules

LEVEL = "strong"
ROUNDS = 3
TERMS = Terms(Rules(target=500), clock=None, rounds=ROUNDS)
"""The target ends nothing. It is far off so that the computer and the coach play for points."""

GRACE_SECONDS = 3 * HOUR
"""For how long after the day's end an attempt can be finished."""
KEY_DELAY_SECONDS = MINUTE
"""From the last possible move to the key, since replicas' clocks may differ a little."""
KEY_DAYS = 30
TABLE_DAYS = 9
"""How long a chat's table outlives its last entry: enough to tell whether a week had players."""
JOINED_DAYS = 30
"""For how long one press in a chat keeps a player on its tables."""
LIVE_POSTS = 3
"""How many of a chat's messages about one day follow its results. Older ones give up their table."""
QUIET_DAYS = 7
POST_HOUR, LAST_POST_HOUR = 10, 21


@dataclass(frozen=True, slots=True)
class DayView:
    """What anyone may know of a day."""

    day: int
    seal: str
    ends_at: float
    closes_at: float
    key: str | None = field(default=None, repr=False)
    restored: bool = False


class DailyWhy(Enum):
    DAY_OVER = auto()
    ATTEMPT_USED = auto()
    NO_RESULT = auto()
    NOT_IN_CHAT = auto()


@dataclass(frozen=True, slots=True)
class Streak:
    runs: tuple[tuple[int, int], ...] = ()
    """First and last days. Two are kept, since yesterday's attempt may be finished after today's."""
    best: int = 0

    def with_day(self, day: int) -> "Streak":
        touching = [(first, last) for first, last in self.runs if first - 1 <= day <= last + 1]
        days = [day, *(end for run in touching for end in run)]
        runs = sorted({*self.runs} - {*touching} | {(min(days), max(days))})
        return Streak(tuple(runs[-2:]), max(self.best, max(days) - min(days) + 1))

    def on(self, day: int, *, is_yesterday_open: bool = False) -> int:
        """The streak's length on a day. One that reached yesterday is still alive.

        While yesterday's attempt can be finished, that day neither breaks it nor adds to it.
        """
        if is_yesterday_open:
            return self.with_day(day - 1).on(day) - 1
        return next((last - first + 1 for first, last in reversed(self.runs) if first <= day <= last + 1), 0)


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """The top of a chat's results for one day."""

    rows: Sequence[tuple[Player, int | None]] = ()
    total: int = 0
    is_against_par: bool = False

    def against(self, par: int | None) -> "Leaderboard":
        """With each result less the par, which keeps the order, and tells no one what the cards are worth."""
        if par is None:
            return self
        rows = [(player, None if result is None else result - par) for player, result in self.rows]
        return replace(self, rows=rows, is_against_par=True)

    @property
    def winners(self) -> list[Player]:
        return [player for (player, _), place in zip(self.rows, self.places, strict=True) if place == 1]

    @property
    def places(self) -> list[int | None]:
        """The rows' places. Equal results share one, and an attempt with no result has none."""
        results = [result for _, result in self.rows]
        return [None if result is None else results.index(result) + 1 for result in results]


@dataclass(frozen=True, slots=True)
class ListedResult:
    """A finished attempt on one chat's table."""

    club: int
    player: Player
    day: int
    day_ends_at: float
    margin: int | None
    """The result less the par, if that is known."""


@dataclass(frozen=True, slots=True)
class TableMessage:
    """A message in a chat that shows a day's table."""

    day: int
    chat: int
    message: int
    topic: int | None = None
    drawn: str = ""
    """The fingerprint of what it shows, if that is known."""


@dataclass(frozen=True, slots=True)
class PlayerStatus:
    """Where one player stands today."""

    today: DayView
    opened: DayView | None
    """The latest day whose key is out."""
    streak: Streak
    attempt: MatchView | None
    is_spent: bool
    """They had an attempt, and it went with /forget."""
    unfinished: MatchView | None
    """Yesterday's attempt, while it can be finished."""
    is_reminded: bool = False

    @property
    def streak_days(self) -> int:
        return self.streak.on(self.today.day, is_yesterday_open=self.unfinished is not None)


@dataclass(frozen=True, slots=True)
class PastDay:
    """A day in a player's calendar."""

    day: int
    match: str | None = None
    """Their attempt, if it has ended."""
    has_result: bool = False
    margin: int | None = None
    """The result less the par."""


@dataclass(frozen=True, slots=True)
class DueReminder:
    today: DayView
    streak: int
    is_last: bool
    """A week's reminders have been ignored."""


@dataclass(frozen=True, slots=True)
class ChatTable:
    """What a member sees of a chat in the Mini App."""

    title: str
    table: Leaderboard
    yesterday: Leaderboard


@dataclass(frozen=True, slots=True)
class GroupStatus:
    """What a group is shown."""

    today: DayView
    opened: DayView | None
    table: Leaderboard
    yesterday: Leaderboard
    subscribed: Collection[int | None]
    """The topic that gets the daily post, if there is one. None stands for the chat itself."""
    is_past: bool = False
    """It is for a message from an earlier day, which `today` and `table` are then about."""
    ticket: str = ""
    """Names the chat in a link to the Mini App."""


def next_post_day(now: float, zone: tzinfo) -> int:
    day = day_at(now, zone)
    return day + (now >= time_of(day, zone, POST_HOUR))
