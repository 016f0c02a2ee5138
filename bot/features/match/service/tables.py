"""A player's table with its deadline, which depends on when the turn was shown, and any rematch."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.errors import Unreadable
from bot.features.match.rules import attention, turns
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView, RoundEnd, round_end, view
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.audiences import onlookers_in
from bot.features.match.store.changes import LIVE_WATCHED
from bot.features.match.store.deliveries import SEATS, DeliveryState, delivery_state
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, Records, record_of
from bot.game import Seat
from bot.ids import id_from
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.clock import Clock
from bot.storage.queue import Commit, JobKind, Lease, Task
from bot.storage.store import Store

MAX_SERIES = 100
"""How far back in a series of rematches a button still works."""

Need = Literal["move", "answer", "claim"]
_NEEDS: dict[attention.Need, Need] = {
    attention.Need.MOVE: "move",
    attention.Need.TRUCE: "answer",
    attention.Need.CLAIM: "claim",
}


class Rematch(NamedTuple):
    id: str
    state: Literal["offered", "invited", "playing"]


@dataclass(frozen=True, slots=True)
class LiveTable:
    match: MatchView
    revs: dict[str, int]
    """The records that it was read from: its own, and at the end that of the rematch, begun or not."""
    rematch: Rematch | None = None

    @property
    def rev(self) -> int:
        return self.revs[self.match.id]

    def looks_like(self, other: "LiveTable") -> bool:
        """Whether a page would show the same, as after the opponent's pick-up, which waits for a discard."""
        mine, theirs = (replace(one.match, pressed=(0, 0), deadline=None) for one in (self, other))
        return mine == theirs and self.rematch == other.rematch


class Tables:
    def __init__(self, store: Store, matches: MatchRecords) -> None:
        self._matches, self._queue = matches, store.queue
        self._clock, self._records, self._lists = store.clock, store.of(Records), store.of(Lists)

    def now(self) -> float:
        """Unix time, by which a page counts down to a deadline."""
        return self._clock.wall()

    async def get(self, match_id: str, user_id: int, commit: Commit | None = None) -> LiveTable:
        """A player's table, refused to anyone else. A commit of this match stands in for reading it."""
        if commit and commit.subject != MATCH.subject(match_id):
            commit = None
        return await self.of(await self._record(match_id, commit), user_id, commit)

    async def live(self, user_id: int) -> list[str]:
        """The ids of a player's open challenges and running matches."""
        return await self._lists.live(keys.user(user_id), LIVE_WATCHED)

    async def call(self, match_id: str, user_id: int, commit: Commit | None) -> tuple[int, MatchView | None]:
        """A match's revision, and the player's view of it if it needs them or is an open challenge."""
        try:
            record = await self._record(match_id, commit)
        except (Refused, Unreadable):
            return 0, None
        if record.is_open:
            return record.rev, view(record)
        if not (record.is_playing and need_in(view(record, record.seat_of(user_id)))):
            return record.rev, None
        return record.rev, (await self.of(record, user_id, commit)).match

    async def round_end(self, match_id: str, user_id: int, index: int) -> RoundEnd:
        record = await self._matches.get(match_id)
        return round_end(record, turns.seat_in(record, user_id), index)

    async def finished(self, user_id: int, count: int) -> list[MatchView]:
        """A player's finished matches, latest first."""
        records = await self._records.readable(await self._lists.history(keys.user(user_id), count))
        return [view(one, seat) for one in records if (seat := one.seat_of(user_id)) is not None]

    async def is_newcomer(self, user_id: int) -> bool:
        """Whether a player has yet to finish a match."""
        return not await self._lists.history(keys.user(user_id), 1)

    async def _record(self, match_id: str, commit: Commit | None) -> Record:
        if commit:
            return MATCH.parse(commit.stored["record"], commit.stored["rev"], commit.subject)
        return await self._matches.get(match_id)

    async def of(self, record: Record, user_id: int, commit: Commit | None = None) -> LiveTable:
        """The table of a record that a service has at hand."""
        seat, revs = turns.seat_in(record, user_id), {record.id: record.rev}
        match = await self.seen(record, seat, commit)
        if record.is_playing or not record.origin.rematch:
            return LiveTable(match, revs)
        next_id, rematch = await self._next_in_series(record.id)
        revs[next_id] = rematch.rev if rematch else 0
        return LiveTable(match, revs, _rematch(rematch, user_id))

    async def seen(self, record: Record, seat: Seat | None, commit: Commit | None = None) -> MatchView:
        """The view with what lies beside the record: its deadline, and the count of onlookers."""
        if record.club is None and not (record.is_playing and record.terms.clock):
            return view(record, seat)
        read = commit or await self._queue.peek(Task(MATCH.subject(record.id), JobKind.PUBLIC))
        return _completed(record, seat, read, self._clock)

    async def _next_in_series(self, match_id: str) -> tuple[str, Record | None]:
        """The id that a rematch of this match has or will have, and its record if it has been offered."""
        for _ in range(MAX_SERIES):
            record = await self._records.load(match_id := id_from(match_id))
            if not (record.ending if record else await self._records.is_taken(match_id)):
                break
        return match_id, record


def need_in(match: MatchView) -> Need | None:
    """What a running match waits for from this seat. An answer is to a proposal to call it off."""
    return None if match.seat is None else _NEEDS.get(attention.need_of(match))


def running_deadline(match: MatchView) -> float | None:
    """The deadline of this seat's own turn, until it has been found overdue."""
    return match.deadline if need_in(match) == "move" and match.alarm is not Alarm.OVERDUE else None


def _rematch(record: Record | None, user_id: int) -> Rematch | None:
    if record is None or record.ending or not record.names(user_id, None):
        return None
    if record.is_playing:
        return Rematch(record.id, "playing")
    return Rematch(record.id, "offered" if record.players[0].id == user_id else "invited")


def with_deadline(record: Record, seat: Seat | None, movers_state: DeliveryState, clock: Clock) -> MatchView:
    seen = view(record, seat)
    if not (record.is_playing and record.terms.clock):
        return seen
    now, movers = clock.now(), seen if seat == seen.turn else view(record, seen.turn)
    began = movers_state.turn_began(movers, now, clock.resumed) or now
    return replace(seen, deadline=clock.wall_at(max(began, record.since) + record.terms.clock))


def leased_table(lease: Lease, seat: Seat, clock: Clock) -> MatchView:
    """The view with its deadline and its onlookers, from what came with a lease. Raises `Unreadable`."""
    return _completed(record_of(lease), seat, lease, clock)


def _completed(record: Record, seat: Seat | None, read: Lease | Commit, clock: Clock) -> MatchView:
    is_timed = record.is_playing and record.terms.clock
    state = delivery_state(read, SEATS[record.round.turn]) if is_timed else DeliveryState()
    match, onlookers = with_deadline(record, seat, state, clock), onlookers_in(read, clock.wall())
    return replace(match, onlookers=onlookers) if onlookers else match
