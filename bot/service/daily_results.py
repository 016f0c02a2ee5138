"""What comes of an attempt at the daily deal: its scorecard, the player's streak, and the chats' tables."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo

from bot.club import daily
from bot.club.daily import Board, Entry, Notice, Posting, Regular, Table
from bot.errors import Damaged
from bot.match.outline import Scorecard
from bot.match.refusals import Refused, Why
from bot.match.view import MatchView
from bot.service.daily import Daily
from bot.service.matches import Matches
from bot.service.worker import TryLater
from bot.store import keys
from bot.store.daily import BOARDS, POSTINGS, REGULARS
from bot.store.queue import NOW, JobKind, Lease, Task
from bot.store.store import Store

TOP = 10
PAR_WAIT_SECONDS = 15
"""How long a scorecard waits for the par, which is ready within seconds of the day's first /daily."""


@dataclass(frozen=True, slots=True)
class Bulletin:
    """What a group is shown."""

    today: Notice
    opened: Notice | None
    table: Table
    yesterday: Table
    posting: Posting | None


class DailyResults:
    def __init__(self, store: Store, matches: Matches, days: Daily, zone: tzinfo) -> None:
        self._store = store
        self._stored = store.daily
        self._matches = matches
        self._days = days
        self._zone = zone

    async def hear(self, day_id: str, match: MatchView) -> None:
        """Count an ended attempt, and fill in its scorecard. Each step can be repeated."""
        player, number, result = match.players[0], int(day_id), daily.result_of(match)
        if player.id is None or await self._store.people.is_being_erased(player.id):
            return
        entry = Entry(number, match.id, result, await self._clubs_of(player.id))
        regular = await self._change(player.id, lambda regular: daily.count(regular, player, entry))
        place = None if result is None else await self._stored.rank(number, match.id, result)
        par = next((day.par for day in await self._stored.days.readable([day_id])), None)
        if par is None and self._store.clock.wall() < match.ended_at + PAR_WAIT_SECONDS:
            raise TryLater("the day's par isn't ready", seconds=1)
        card = Scorecard(par, 0 if result is None else regular.streak.on(number), place)
        await self._matches.change(
            match.id, lambda record: record if record.scorecard else replace(record, scorecard=card)
        )

    async def join(self, user_id: int, board: Board) -> None:
        """Put a player on the tables of the chat in which they have pressed «Играть»."""
        if board.day != self._days.today():
            raise Refused(Why.DAY_OVER)
        if await self._store.people.is_being_erased(user_id):
            raise Refused(Why.BEING_ERASED)
        await self._stored.boards.change(
            board.id,
            lambda last: replace(board, rev=last.rev, drawn_at=last.drawn_at),
            lambda *_: {JobKind.PUBLIC: daily.time_of(board.day + 1, self._zone)},
            draft=board,
        )
        await self._change(user_id, lambda regular: daily.join(regular, int(board.id), board.day))

    async def run_tables(self, lease: Lease) -> None:
        """A regular's ledger job: the tables that are still shown get their rows."""
        regular = REGULARS.leased(lease)
        for entry in regular.entries:
            if entry.day >= self._days.today() - 1:
                await self._stored.enter(regular.player, entry)
                await self._redraw(entry)

    async def erase(self, user_id: int) -> bool:
        """For /forget. Returns whether it is done."""
        subject = REGULARS.subject(str(user_id))
        if await self._store.queue.owes(subject, JobKind.LEDGER):
            return False
        with suppress(Damaged):  # its rows expire
            regular = await self._stored.regulars.load(str(user_id))
            for entry in regular.entries if regular else ():
                await self._stored.remove(user_id, entry)
                await self._redraw(entry)
        await self._store.queue.bury(subject)
        return True

    async def bulletin(self, club: int) -> Bulletin:
        today, opened = await self._days.notices()
        table, yesterday = [await self._stored.table(club, today.day - back, TOP) for back in (0, 1)]
        return Bulletin(today, opened, table, yesterday, await self._stored.postings.load(str(club)))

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
        for club in entry.clubs if entry.day == self._days.today() else ():
            await self._store.queue.mark(Task(BOARDS.subject(str(club)), JobKind.PUBLIC))

    async def _clubs_of(self, user_id: int) -> tuple[int, ...]:
        """The chats in which a player is rated, or has a match running."""
        running = [
            record.club for record in await self._matches.live(keys.user(user_id)) if record.is_playing
        ]
        return (*await self._store.standings.clubs_of(user_id), *filter(None, running))

    async def _change(self, user_id: int, decide: Callable[[Regular], Regular]) -> Regular:
        draft = Regular(str(user_id))
        regular = await self._stored.regulars.change(
            draft.id, decide, lambda *_: {JobKind.LEDGER: NOW}, draft=draft
        )
        if regular is None:
            raise TryLater("the player is being erased")
        return regular
