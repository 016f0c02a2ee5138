"""The rules of the daily deal: its calendar, an attempt's terms, streaks, and the chats' tables.

A day is a number, as `date.toordinal` counts. Times are Unix time: the calendar doesn't wait for an outage.
"""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import Enum, auto

from bot.durations import HOUR, MINUTE, day_at, time_of
from bot.features.match.rules.origin import Contest, Origin
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import Match, Rules, Seed, Sheet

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
_MOST_POSTS = 200
QUIET_DAYS = 7
POST_HOUR, LAST_POST_HOUR = 10, 21


@dataclass(frozen=True, slots=True)
class Notice:
    """What anyone may know of a day."""

    day: int
    seal: str
    ends_at: float
    closes_at: float
    key: str | None = field(default=None, repr=False)
    restored: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Day:
    id: str
    rev: int = 0
    seed: str = field(repr=False)
    salt: str | None = field(repr=False)
    """Turns a player into the id of their attempt. It is dropped when the day closes."""
    ends_at: float
    """Kept, so that a change of time zone can't reopen the day."""
    par: int | None = None
    restored: bool = False
    """A restore may have undone attempts, so the next ones may be second ones."""

    @property
    def number(self) -> int:
        return int(self.id)

    @property
    def closes_at(self) -> float:
        return self.ends_at + GRACE_SECONDS

    @property
    def notice(self) -> Notice:
        """The one place that decides whether the key is shown."""
        key = self.seed if self.salt is None else None
        return Notice(
            self.number, Seed(self.seed).commitment, self.ends_at, self.closes_at, key, self.restored
        )

    def attempt_digest(self, user_id: int) -> bytes | None:
        """One for each player, which is what makes their attempt the only one."""
        return hmac.digest(self.salt.encode(), str(user_id).encode(), "sha256") if self.salt else None

    def origin(self, subject: str) -> Origin:
        return Origin(
            subject=subject,
            contest=Contest("daily", self.number),
            shows_seed=False,
            hints=False,
            rematch=False,
            call_off=False,
            forfeits=True,
            rated=False,
            public=False,
            early_review=False,
            closes_at=self.closes_at,
            has_scorecard=True,
            restored=self.restored,
        )

    def deal(self) -> Match:
        return Match.resume(Seed(self.seed), Sheet(TERMS.rules, rounds=ROUNDS))


class DailyWhy(Enum):
    DAY_OVER = auto()
    ATTEMPT_USED = auto()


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

    def on(self, day: int, *, is_eve_open: bool = False) -> int:
        """Its length. One that reached yesterday is still alive.

        While yesterday's attempt can be finished, that day neither breaks it nor adds to it.
        """
        if is_eve_open:
            return self.with_day(day - 1).on(day) - 1
        return next((last - first + 1 for first, last in reversed(self.runs) if first <= day <= last + 1), 0)


@dataclass(frozen=True, slots=True)
class Entry:
    """A player's ended attempt."""

    day: int
    match: str
    result: int | None
    clubs: tuple[int, ...] = ()
    """The chats whose tables list it."""
    restored: bool = False
    """Its cards may have been known, so it goes on no table after all."""


@dataclass(frozen=True, slots=True)
class DailyPlayer:
    """Someone who plays the daily deal, under their Telegram id."""

    id: str
    rev: int = 0
    player: Player = field(default_factory=Player)
    streak: Streak = Streak()
    joined: tuple[tuple[int, int], ...] = ()
    """The chats in which they pressed «Играть», each with the last day on which they did."""
    entries: tuple[Entry, ...] = ()
    """For as long as a table may list them, so that /forget can find the rows."""


def count(daily_player: DailyPlayer, player: Player, entry: Entry) -> DailyPlayer:
    """Add an ended attempt, whose `clubs` are those that its player plays in. Once for each day."""
    if any(one.day == entry.day for one in daily_player.entries):
        return daily_player
    joined = tuple((club, day) for club, day in daily_player.joined if entry.day - day < JOINED_DAYS)
    kept = (one for one in daily_player.entries if entry.day - one.day <= TABLE_DAYS + 2)
    return replace(
        daily_player,
        player=Player(player.id, player.name, player.aka),
        streak=daily_player.streak if entry.result is None else daily_player.streak.with_day(entry.day),
        joined=joined,
        entries=(*kept, _listed(entry, (club for club, _ in joined))),
    )


def join(daily_player: DailyPlayer, club: int, day: int) -> DailyPlayer:
    """Enter a chat's tables, with this day's result if there is one already."""
    joined = tuple(sorted((dict(daily_player.joined) | {club: day}).items()))
    return list_in(
        daily_player if joined == daily_player.joined else replace(daily_player, joined=joined), club, day
    )


def list_in(daily_player: DailyPlayer, club: int, day: int) -> DailyPlayer:
    """Put a day's result, if there is one, on a chat's table."""
    entries = tuple(_listed(one, [club]) if one.day == day else one for one in daily_player.entries)
    return daily_player if entries == daily_player.entries else replace(daily_player, entries=entries)


def _listed(entry: Entry, clubs: Iterable[int]) -> Entry:
    return replace(entry, clubs=tuple(sorted({*entry.clubs, *clubs})))


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """The top of a chat's results for one day."""

    rows: Sequence[tuple[Player, int | None]] = ()
    total: int = 0

    @property
    def places(self) -> list[int | None]:
        """Equal results share one. An attempt with no result has none."""
        results = [result for _, result in self.rows]
        return [None if result is None else results.index(result) + 1 for result in results]


@dataclass(frozen=True, slots=True)
class Post:
    """A message in a chat that shows a day's table."""

    day: int
    chat: int
    message: int
    topic: int | None = None
    drawn: str = ""
    """The fingerprint of what it shows, if that is known."""


@dataclass(frozen=True, slots=True)
class Board:
    """A chat's messages that are edited as results come."""

    id: str
    """The club's."""
    rev: int = 0
    day: int = 0
    """This and the next three are the one message of a board that was stored with no `posts`."""
    chat: int = 0
    message: int = 0
    topic: int | None = None
    drawn_at: float = 0
    posts: tuple[Post, ...] = ()
    """The last that was sent or pressed comes first."""
    edits: int = 1
    """How many were made at `drawn_at`."""
    is_closed: bool = False
    """It is empty and about to be deleted, so a message that was added now would go with it."""

    @property
    def standing(self) -> tuple[Post, ...]:
        return (Post(self.day, self.chat, self.message, self.topic),) if self.message else self.posts

    def with_posts(self, posts: Iterable[Post]) -> "Board":
        return replace(self, message=0, posts=tuple(posts)[:_MOST_POSTS])

    def with_first(self, post: Post) -> "Board":
        """A message has been sent or pressed. A closed board stays as it is."""
        if self.is_closed:
            return self
        others = {(one.chat, one.message): one for one in self.standing}
        known = others.pop((post.chat, post.message), post)
        return self.with_posts([replace(post, drawn=post.drawn or known.drawn), *others.values()])

    def closed_if_empty(self) -> "Board":
        return self if self.standing else replace(self, is_closed=True)

    def is_live(self, post: Post) -> bool:
        return post in [one for one in self.standing if one.day == post.day][:LIVE_POSTS]


@dataclass(frozen=True, slots=True)
class Posting:
    """A chat's wish to have the deal posted each day, under the club's id."""

    id: str
    rev: int = 0
    topic: int | None = None
    since: int = 0
    """The day on which it was asked for."""
    done: int = 0
    """The last day whose post was sent or given up."""
    delivered: int = 0

    def is_due(self, now: float, zone: tzinfo) -> bool:
        """After an outage a post comes late, but not at night."""
        day = day_at(now, zone)
        return day > self.done and time_of(day, zone, POST_HOUR) <= now < time_of(day, zone, LAST_POST_HOUR)

    def has_lapsed(self, day: int, *, had_players: bool) -> bool:
        """After a week with no players, or one in which the chat took no post."""
        return day - self.since > QUIET_DAYS and (not had_players or day - self.delivered > QUIET_DAYS)


def next_post_day(now: float, zone: tzinfo) -> int:
    day = day_at(now, zone)
    return day + (now >= time_of(day, zone, POST_HOUR))
