"""What comes of an attempt at the daily deal: its scorecard, the player's streak, and the chats' tables."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial

from bot.durations import day_at
from bot.errors import Damaged, TryLater
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import (
    Board,
    DailyPlayer,
    DailyWhy,
    Entry,
    Leaderboard,
    Notice,
    Post,
    Posting,
)
from bot.features.daily.service.daily import Daily
from bot.features.daily.store import BOARDS, DAILY_PLAYERS, DAYS, POSTINGS, DailyStore
from bot.features.match.rules import view
from bot.features.match.rules.outline import Scorecard
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView
from bot.features.match.service.match_records import MatchRecords
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.ratings.store import Standings
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Lease, Task
from bot.storage.store import Store

TOP = 10
_CLOSING_TRIES = 40
"""How many times a new message looks for its chat's closed board to be gone."""
PAR_WAIT_SECONDS = 15
"""How long a scorecard waits for the par, which is ready within seconds of the day's first /daily."""


@dataclass(frozen=True, slots=True)
class Bulletin:
    """What a group is shown."""

    today: Notice
    opened: Notice | None
    table: Leaderboard
    yesterday: Leaderboard
    posting: Posting | None
    is_past: bool = False
    """It is for a message from an earlier day, which `today` and `table` are then about."""


class DailyResults:
    def __init__(self, store: Store, matches: MatchRecords, days: Daily, zone: tzinfo) -> None:
        self._store = store
        self._stored = store.of(DailyStore)
        self._matches = matches
        self._days = days
        self._zone = zone

    async def hear(self, day_id: str, match: MatchView) -> None:
        """Count an ended attempt, and fill in its scorecard. Each step can be repeated."""
        player, number, result = match.players[0], int(day_id), view.result_of(match)
        if player.id is None or await self._store.of(People).is_being_erased(player.id):
            return
        running = [record for record in await self._matches.live(keys.user(player.id)) if record.is_playing]
        entry = Entry(
            number, match.id, result, await self._clubs_of(player.id, running), restored=match.origin.restored
        )
        known = await self._stored.players.readable([str(player.id)])
        for club in {*entry.clubs, *(club for one in known for club, _ in one.joined)}:
            await self._store.of(Roster).enter(club, player)
        daily_player = await self._change(
            player.id, lambda daily_player: daily.count(daily_player, player, entry)
        )
        place = (
            None if result is None or entry.restored else await self._stored.rank(number, match.id, result)
        )
        par = next((day.par for day in await self._stored.days.readable([day_id])), None)
        if par is None and self._store.clock.wall() < match.ended_at + PAR_WAIT_SECONDS:
            raise TryLater("the day's par isn't ready", seconds=1)
        is_eve_open = any(record.origin.subject == DAYS.subject(str(number - 1)) for record in running)
        streak = 0 if result is None else daily_player.streak.on(number, is_eve_open=is_eve_open)
        card = Scorecard(par, streak, place)
        await self._matches.change(
            match.id, lambda record: record if record.scorecard else replace(record, scorecard=card)
        )

    async def join(self, player: Player, club: int, pressed: Post) -> None:
        """Put a player on the tables of the chat in which they have pressed «Играть»."""
        assert player.id is not None
        if pressed.day != self._days.today():
            raise Refused(DailyWhy.DAY_OVER)
        if await self._store.of(People).is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        await self._store.of(Roster).enter(club, player)
        await self._change(player.id, lambda daily_player: daily.join(daily_player, club, pressed.day))
        await self.keep_true(club, pressed)

    async def keep_true(self, club: int, post: Post) -> None:
        """Have a message edited as results come. One may have come while it was on its way."""
        for _ in range(_CLOSING_TRIES):
            board = await self._stored.boards.change(
                str(club),
                lambda board: board.with_first(post),
                lambda *_: {JobKind.PUBLIC: NOW},
                draft=Board(str(club)),
            )
            if board and not board.is_closed:
                return
            await asyncio.sleep(0.05)

    async def run_tables(self, lease: Lease) -> None:
        """A daily player's ledger job: the tables that are still shown get their rows."""
        daily_player = DAILY_PLAYERS.leased(lease)
        for entry in daily_player.entries:
            if entry.day >= self._days.today() - 1:
                await self._stored.enter(daily_player.player, entry)
                await self._redraw(entry)

    async def note_match(self, record: Record) -> None:
        """Whoever plays in a group is on its daily table, even if they finished the deal before they came."""
        if (club := record.club) is None:
            return
        store = self._store
        day = day_at(record.ended_at or store.clock.wall(), self._zone)
        decide = partial(daily.list_in, club=club, day=day)
        for daily_player in await store.of(DailyStore).players.readable(
            str(one.id) for one in record.players if one.id
        ):
            if decide(daily_player) is not daily_player and not await store.of(People).is_being_erased(
                int(daily_player.id)
            ):
                await store.of(DailyStore).players.change(
                    daily_player.id, decide, lambda *_: {JobKind.LEDGER: NOW}
                )

    async def expel(self, chat_id: int) -> None:
        """Stop a banned group's daily messages."""
        for schema in (POSTINGS, BOARDS) if chat_id < 0 else ():
            await self._store.queue.bury(schema.subject(str(chat_id)))

    async def leave(self, user_id: int, _: str | None) -> bool:
        """For /forget. Returns whether it is done."""
        subject = DAILY_PLAYERS.subject(str(user_id))
        if await self._store.queue.owes(subject, JobKind.LEDGER):
            return False
        with suppress(Damaged):  # its rows expire
            daily_player = await self._stored.players.load(str(user_id))
            for entry in daily_player.entries if daily_player else ():
                await self._stored.remove(user_id, entry)
                await self._redraw(entry)
        await self._store.queue.bury(subject)
        return True

    async def bulletin(self, club: int) -> Bulletin:
        return await self._bulletin(club, *await self._days.notices(), is_past=False)

    async def bulletin_of(self, club: int, day: int) -> Bulletin | None:
        """For a message that was sent on that day. None if the day is gone."""
        if day == self._days.today():
            return await self.bulletin(club)
        if (notice := await self._days.notice(day)) is None:
            return None
        return await self._bulletin(club, notice, await self._days.notice(day - 1), is_past=True)

    async def _bulletin(self, club: int, day: Notice, eve: Notice | None, *, is_past: bool) -> Bulletin:
        table, yesterday = [await self._table(club, day.day - back) for back in (0, 1)]
        posting = await self._stored.postings.load(str(club))
        return Bulletin(day, eve if eve and eve.key else None, table, yesterday, posting, is_past)

    async def _table(self, club: int, day: int) -> Leaderboard:
        table = await self._stored.table(club, day, TOP)
        players = await self._store.of(Roster).recall(club, [player for player, _ in table.rows])
        return replace(table, rows=list(zip(players, (result for _, result in table.rows), strict=True)))

    async def start_posting(self, club: int, topic: int | None) -> None:
        """A chat has one daily post. To ask in another topic moves it there."""
        first, today = daily.next_post_day(self._store.clock.wall(), self._zone), self._days.today()
        await self._stored.postings.change(
            str(club),
            lambda posting: replace(posting, topic=topic, since=today),
            lambda *_: {JobKind.PUBLIC: NOW},
            draft=Posting(str(club), done=first - 1),
        )

    async def stop_posting(self, club: int) -> None:
        await self._store.queue.bury(POSTINGS.subject(str(club)))

    async def _redraw(self, entry: Entry) -> None:
        for club in entry.clubs:
            await self._store.queue.mark(Task(BOARDS.subject(str(club)), JobKind.PUBLIC))

    async def _clubs_of(self, user_id: int, running: list[Record]) -> tuple[int, ...]:
        """The chats in which a player is rated, or has a match running."""
        return (
            *await self._store.of(Standings).clubs_of(user_id),
            *(one.club for one in running if one.club),
        )

    async def _change(self, user_id: int, decide: Callable[[DailyPlayer], DailyPlayer]) -> DailyPlayer:
        draft = DailyPlayer(str(user_id))
        daily_player = await self._stored.players.change(
            draft.id, decide, lambda *_: {JobKind.LEDGER: NOW}, draft=draft
        )
        if daily_player is None:
            raise TryLater("the player is being erased")
        return daily_player
