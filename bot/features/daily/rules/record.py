"""The daily deal's stored records, whose field names never change. Handlers and screens get only views."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import tzinfo

from bot.durations import day_at, time_of
from bot.features.daily.rules.daily import (
    GRACE_SECONDS,
    JOINED_DAYS,
    LAST_POST_HOUR,
    LIVE_POSTS,
    POST_HOUR,
    QUIET_DAYS,
    ROUNDS,
    TABLE_DAYS,
    TERMS,
    DayView,
    PastDay,
    Streak,
    TableMessage,
)
from bot.features.match.rules.origin import Contest, Origin
from bot.features.people.rules.players import Player
from bot.game import Match, Seed, Sheet
from bot.ids import short_id

_MOST_POSTS = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Day:
    id: str
    rev: int = 0
    seed: str = field(repr=False)
    salt: str | None = field(repr=False)
    """Turns a player into the id of their attempt. It is dropped when the day closes."""
    ends_at: float
    """It is stored, so that a change of time zone can't reopen the day."""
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
    def view(self) -> DayView:
        """What anyone may know of the day. Only here is it decided whether the key is shown."""
        key = self.seed if self.salt is None else None
        return DayView(
            self.number, Seed(self.seed).commitment, self.ends_at, self.closes_at, key, self.restored
        )

    def attempt_id(self, user_id: int) -> str | None:
        """The id of a player's match, which makes it their only attempt. None once the day has closed."""
        return short_id(hmac.digest(self.salt.encode(), b"%d" % user_id, "sha256")) if self.salt else None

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


@dataclass(frozen=True, slots=True)
class DayResult:
    """A player's ended attempt."""

    day: int
    match: str
    result: int | None
    clubs: tuple[int, ...] = ()
    """The chats whose tables list it."""
    restored: bool = False
    """Its cards may have been known, so it goes on no table after all."""

    def view(self, par: int | None) -> PastDay:
        margin = None if self.result is None or par is None else self.result - par
        return PastDay(self.day, self.match, self.result is not None, margin)

    def with_clubs(self, clubs: Iterable[int]) -> "DayResult":
        return replace(self, clubs=tuple(sorted({*self.clubs, *clubs})))


@dataclass(frozen=True, slots=True)
class DailyPlayer:
    """Someone who plays the daily deal, under their Telegram id."""

    id: str
    rev: int = 0
    player: Player = field(default_factory=Player)
    streak: Streak = field(default_factory=Streak)
    joined: tuple[tuple[int, int], ...] = ()
    """The chats in which they pressed «Играть», each with the last day on which they did."""
    entries: tuple[DayResult, ...] = ()
    """Their attempts, for as long as a table may list them, so that /forget can find the rows."""

    def joined_by(self, day: int) -> dict[int, int]:
        """The part of `joined` that still counts on a day, the latest first."""
        latest_first = sorted(self.joined, key=lambda one: -one[1])
        return {club: pressed for club, pressed in latest_first if day - pressed < JOINED_DAYS}

    def with_attempt(self, player: Player, entry: DayResult) -> "DailyPlayer":
        """Add an ended attempt, whose `clubs` are those that its player plays in. Once for each day."""
        if any(one.day == entry.day for one in self.entries):
            return self
        joined = tuple(sorted(self.joined_by(entry.day).items()))
        kept = (one for one in self.entries if entry.day - one.day <= TABLE_DAYS + 2)
        return replace(
            self,
            player=Player(player.id, player.name, player.aka),
            streak=self.streak if entry.result is None else self.streak.with_day(entry.day),
            joined=joined,
            entries=(*kept, entry.with_clubs(club for club, _ in joined)),
        )

    def with_club(self, club: int, day: int) -> "DailyPlayer":
        """Enter a chat's tables, with this day's result if there is one already."""
        joined = tuple(sorted((dict(self.joined) | {club: day}).items()))
        return (self if joined == self.joined else replace(self, joined=joined)).listed_in(club, day)

    def listed_in(self, club: int, day: int) -> "DailyPlayer":
        """Put a day's result, if there is one, on a chat's table."""
        entries = tuple(one.with_clubs([club]) if one.day == day else one for one in self.entries)
        return self if entries == self.entries else replace(self, entries=entries)


@dataclass(frozen=True, slots=True)
class TableMessages:
    """A chat's messages that are edited as results come."""

    id: str
    """The club's id."""
    rev: int = 0
    day: int = 0
    """This and the next three are the one message of a record that was stored with no `posts`."""
    chat: int = 0
    message: int = 0
    topic: int | None = None
    drawn_at: float = 0
    posts: tuple[TableMessage, ...] = ()
    """The last that was sent or pressed comes first."""
    edits: int = 1
    """How many were made at `drawn_at`."""
    is_closed: bool = False
    """It is empty and about to be deleted, so a message that was added now would go with it."""

    @property
    def messages(self) -> tuple[TableMessage, ...]:
        return (TableMessage(self.day, self.chat, self.message, self.topic),) if self.message else self.posts

    def with_posts(self, posts: Iterable[TableMessage]) -> "TableMessages":
        return replace(self, message=0, posts=tuple(posts)[:_MOST_POSTS])

    def with_first(self, post: TableMessage) -> "TableMessages":
        """Put first a message that has been sent or pressed. A closed list stays as it is."""
        if self.is_closed:
            return self
        others = {(one.chat, one.message): one for one in self.messages}
        known = others.pop((post.chat, post.message), post)
        return self.with_posts([replace(post, drawn=post.drawn or known.drawn), *others.values()])

    def closed_if_empty(self) -> "TableMessages":
        return self if self.messages else replace(self, is_closed=True)

    def is_live(self, post: TableMessage) -> bool:
        return post in [one for one in self.messages if one.day == post.day][:LIVE_POSTS]


@dataclass(frozen=True, slots=True)
class Subscription:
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
        """Whether to post now. After an outage a post comes late, but not at night."""
        day = day_at(now, zone)
        return day > self.done and time_of(day, zone, POST_HOUR) <= now < time_of(day, zone, LAST_POST_HOUR)

    def has_lapsed(self, day: int, *, had_players: bool) -> bool:
        """Whether to stop: after a week with no players, or one in which the chat took no post."""
        return day - self.since > QUIET_DAYS and (not had_players or day - self.delivered > QUIET_DAYS)
