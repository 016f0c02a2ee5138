"""A player's table in the Mini App, which asks for it where a chat is sent it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.errors import Unreadable
from bot.features.match.rules import attention, chat_rules, turns
from bot.features.match.rules.notation import replay
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.deadlines import with_deadline
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.changes import LIVE_WATCHED
from bot.features.match.store.deliveries import SEATS, delivery_state
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, Records
from bot.game import Move, View
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import Commit
from bot.storage.store import Store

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
        """True after the opponent's pick-up, which is shown only with their discard."""
        mine, theirs = (replace(one.match, pressed=(0, 0), deadline=None) for one in (self, other))
        return mine == theirs and self.rematch == other.rematch


class Tables:
    def __init__(self, store: Store, matches: MatchRecords, lobby: Lobby) -> None:
        self._store = store
        self._matches = matches
        self._lobby = lobby

    async def get(self, match_id: str, user_id: int, commit: Commit | None = None) -> LiveTable:
        """Refuses anyone but the match's two players. A commit of this match stands in for reading it."""
        if commit and commit.subject != MATCH.subject(match_id):
            commit = None
        return await self._table(await self._record(match_id, commit), user_id, commit)

    async def live(self, user_id: int) -> list[str]:
        """The ids of a player's open challenges and running matches."""
        return await self._store.of(Lists).live(keys.user(user_id), LIVE_WATCHED)

    async def call(self, match_id: str, user_id: int, commit: Commit | None) -> tuple[int, MatchView | None]:
        """A match's revision, and the player's view of it if it needs them."""
        try:
            record = await self._record(match_id, commit)
        except (Refused, Unreadable):
            return 0, None
        if not (record.is_playing and need_in(view(record, record.seat_of(user_id)))):
            return record.rev, None
        return record.rev, (await self._table(record, user_id, commit)).match

    async def play(
        self, match_id: str, user_id: int, number: int, move: Move, *, sure: bool
    ) -> tuple[LiveTable, bool]:
        """With False for a repeat, which changes nothing. Raises `Unconfirmed` for a slip."""
        now, is_repeat = self._store.clock.now(), False

        def decide(record: Record) -> Record:
            nonlocal is_repeat
            if is_repeat := turns.has_played(record, turns.seat_in(record, user_id), number, move):
                return record
            return chat_rules.press(record, user_id, number, move, sure=sure, now=now, in_chat=False)

        return await self._table(await self._matches.change(match_id, decide), user_id), not is_repeat

    async def round_end(self, match_id: str, user_id: int, index: int) -> tuple[MatchView, View]:
        """The match as a round left it, and that round as the player saw it."""
        record = await self._matches.get(match_id)
        seat = turns.seat_in(record, user_id)
        if index >= len(record.played):
            raise Refused(MatchWhy.NOT_OVER_YET)
        match = view(record, seat, index)  # refuses a damaged round
        return match, replay(record.seed, record.sheet.after(index), record.played[index].moves).view(seat)

    async def finished(self, user_id: int, count: int) -> list[MatchView]:
        """Latest first."""
        records = await self._store.of(Records).readable(
            await self._store.of(Lists).history(keys.user(user_id), count)
        )
        return [view(one, seat) for one in records if (seat := one.seat_of(user_id)) is not None]

    async def _record(self, match_id: str, commit: Commit | None) -> Record:
        if commit:
            return MATCH.parse(commit.stored["record"], commit.stored["rev"], commit.subject)
        return await self._matches.get(match_id)

    async def _table(self, record: Record, user_id: int, commit: Commit | None = None) -> LiveTable:
        seat, revs = turns.seat_in(record, user_id), {record.id: record.rev}
        if record.is_playing and record.terms.clock:
            turn, records = record.round.turn, self._store.of(Records)
            state = (
                delivery_state(commit, SEATS[turn])
                if commit
                else await records.delivery_state(record.id, turn)
            )
            return LiveTable(with_deadline(record, seat, state, self._store.clock), revs)
        if record.is_playing or not record.origin.rematch:
            return LiveTable(view(record, seat), revs)
        next_id, following = await self._lobby.next_in_series(record.id)
        revs[next_id] = following.rev if following else 0
        return LiveTable(view(record, seat), revs, _rematch(following, user_id))


def need_in(match: MatchView) -> Need | None:
    """What a running match waits for from this seat. An answer is to a proposal to call it off."""
    return None if match.seat is None else _NEEDS.get(attention.need_of(match))


def _rematch(record: Record | None, user_id: int) -> Rematch | None:
    if record is None or record.ending or not record.names(user_id, None):
        return None
    if record.is_playing:
        return Rematch(record.id, "playing")
    return Rematch(record.id, "offered" if record.players[0].id == user_id else "invited")
