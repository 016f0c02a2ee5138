"""What comes of an attempt at the daily deal: its scorecard, the player's streak, and the chats' tables."""

import asyncio
import hmac
import itertools
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.durations import day_at
from bot.errors import Damaged, TryLater
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import (
    DailyWhy,
    DayView,
    GroupStatus,
    Leaderboard,
    ListedResult,
    TableMessage,
)
from bot.features.daily.rules.record import DailyPlayer, DayResult, Subscription, TableMessages
from bot.features.daily.service.daily import Daily
from bot.features.daily.store import DAILY_PLAYERS, DAYS, SUBSCRIPTIONS, TABLE_MESSAGES, DailyStore
from bot.features.match.rules import view
from bot.features.match.rules.outline import Scorecard
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView
from bot.features.match.service.match_records import MatchRecords
from bot.features.people.rules.players import Club, Group, Player
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.ratings.store import Standings
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Lease, Task
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

TOP = 10
_CLOSING_TRIES = 40
"""How many times a new message looks for its chat's closed list of messages to be gone."""
PAR_WAIT_SECONDS = 15
"""How long a scorecard waits for the par, which is ready within seconds of the day's first /daily."""


class DailyResults:
    def __init__(
        self,
        store: Store,
        matches: MatchRecords,
        days: Daily,
        is_admin: Callable[[int, int], Awaitable[bool]],
        sign: Callable[..., str],
    ) -> None:
        self.listeners: list[Callable[[ListedResult], Awaitable[object]]] = []
        """Each is given a result that is on a chat's table, maybe more than once."""
        self._store = store
        self._stored = store.of(DailyStore)
        self._people = store.of(People)
        self._roster = store.of(Roster)
        self._is_admin = is_admin
        self._sign = sign
        self._matches = matches
        self._days = days

    async def note_attempt(self, day_id: str, match: MatchView) -> None:
        """Count an ended attempt, and fill in its scorecard. Each step can be repeated."""
        player, number, result = match.players[0], int(day_id), view.result_of(match)
        if player.id is None or await self._people.is_being_erased(player.id):
            return
        running = [record for record in await self._matches.live(keys.user(player.id)) if record.is_playing]
        rated_in = await self._store.of(Standings).clubs_of(player.id)
        clubs = (*rated_in, *(one.club for one in running if one.club))
        entry = DayResult(number, match.id, result, clubs, restored=match.origin.restored)
        known = await self._stored.players.readable([str(player.id)])
        for club in {*entry.clubs, *(club for one in known for club, _ in one.joined)}:
            await self._roster.enter(club, player)
        daily_player = await self._change(
            player.id, partial(DailyPlayer.with_attempt, player=player, entry=entry)
        )
        place = None
        if result is not None and not entry.restored:
            place = await self._stored.rank(number, match.id, result)
        par = await self._par(number)
        if par is None and self._days.now() < match.ended_at + PAR_WAIT_SECONDS:
            raise TryLater("the day's par isn't ready", seconds=1)
        is_yesterday_open = any(record.origin.subject == DAYS.subject(str(number - 1)) for record in running)
        streak = 0 if result is None else daily_player.streak.on(number, is_yesterday_open=is_yesterday_open)
        card = Scorecard(par, streak, place)
        await self._matches.change(
            match.id, lambda record: record if record.scorecard else replace(record, scorecard=card)
        )

    async def join(self, player: Player, club: int, day: int) -> None:
        """Put a player on the tables of the chat in which they have pressed «Играть»."""
        assert player.id is not None
        if day != self._days.today():
            raise Refused(DailyWhy.DAY_OVER)
        if await self._people.is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        await self._roster.enter(club, player)
        await self._change(player.id, partial(DailyPlayer.with_club, club=club, day=day))

    def ticket(self, club: int) -> str:
        """What names a chat in a link. It is signed, or anyone could have us ask Telegram about any id."""
        return f"{-club}_{self._sign('daily table', club)}"

    def club_of(self, ticket: str) -> int | None:
        found = re.fullmatch("([0-9]{1,20})_[a-z0-9]+", ticket)
        return -int(found[1]) if found and hmac.compare_digest(ticket, self.ticket(-int(found[1]))) else None

    async def note_title(self, group: Group | None) -> None:
        """Keep what a chat is called, for its table in the Mini App."""
        if group and group.title:
            await self._stored.note_title(group.club, group.title)

    async def keep_updated(self, club: int, post: TableMessage) -> None:
        """Have a message edited as results come. One may have come while it was on its way."""
        for _ in range(_CLOSING_TRIES):
            tables = await self._stored.table_messages.change(
                str(club),
                lambda tables: tables.with_first(post),
                {JobKind.PUBLIC: NOW},
                draft=TableMessages(str(club)),
            )
            if tables and not tables.is_closed:
                return
            await asyncio.sleep(0.05)

    async def note_sent(self, club: int, post: TableMessage) -> None:
        """Have a new message kept updated, unless Redis is away: a press on it will then do the same."""
        with suppress(*UNAVAILABLE):
            await self.keep_updated(club, post)

    async def run_tables(self, lease: Lease) -> float | None:
        """A daily player's ledger job: the tables that are still shown get their rows, and listeners hear."""
        daily_player, again_at = DAILY_PLAYERS.leased(lease), None
        for entry in daily_player.entries:
            if entry.day >= self._days.today() - 1:
                await self._stored.enter(daily_player.player, entry)
                await self._redraw(entry)
                if not await self._tell(daily_player.player, entry):
                    again_at = self._days.now() + PAR_WAIT_SECONDS
            elif entry is daily_player.entries[-1]:  # a long outage may have come before it was told
                await self._tell(daily_player.player, entry)
        return again_at

    async def _tell(self, player: Player, entry: DayResult) -> bool:
        """Give a result to the listeners. False if they must have it again, with its par."""
        if entry.result is None or entry.restored or not entry.clubs:
            return True
        margin, ends_at = entry.view(await self._par(entry.day)).margin, self._days.end_of(entry.day)
        for club, listener in itertools.product(entry.clubs, self.listeners):
            await listener(ListedResult(club, player, entry.day, ends_at, margin))
        return margin is not None

    async def note_match(self, record: Record) -> None:
        """Put the players of a group's match on its daily table, even if they finished the deal earlier."""
        if (club := record.club) is None:
            return
        day = day_at(record.ended_at or self._days.now(), self._days.zone)
        decide = partial(DailyPlayer.listed_in, club=club, day=day)
        for known in await self._stored.players.readable(str(one.id) for one in record.players if one.id):
            if decide(known) is not known and not await self._people.is_being_erased(int(known.id)):
                await self._stored.players.change(known.id, decide, {JobKind.LEDGER: NOW})

    async def expel(self, chat_id: int) -> None:
        """Stop a banned group's daily messages."""
        for schema in (SUBSCRIPTIONS, TABLE_MESSAGES) if chat_id < 0 else ():
            await self._store.queue.bury(schema.subject(str(chat_id)))

    async def forget(self, user_id: int, _: str | None) -> bool:
        """Erase a person's streak and rows, for /forget. Returns whether it is done."""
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

    async def group_status(self, club: int) -> GroupStatus:
        return await self._group_status(club, *await self._days.latest_days(), is_past=False)

    async def group_status_on(self, club: int, day: int) -> GroupStatus | None:
        """What a message that was sent on that day should show. None if the day is gone."""
        if day == self._days.today():
            return await self.group_status(club)
        if (past := await self._days.day(day)) is None:
            return None
        before = await self._days.day(day - 1)
        return await self._group_status(club, past, before if before and before.key else None, is_past=True)

    async def _group_status(
        self, club: int, day: DayView, opened: DayView | None, is_past: bool
    ) -> GroupStatus:
        table, yesterday = await self.tables(club, day.day)
        subscription = await self._stored.subscriptions.load(str(club))
        subscribed = [subscription.topic] if subscription else []
        return GroupStatus(day, opened, table, yesterday, subscribed, is_past, self.ticket(club))

    async def tables(self, club: int, day: int) -> tuple[Leaderboard, Leaderboard]:
        """A chat's table for a day, and for the day before."""
        return await self._table(club, day), await self._table(club, day - 1)

    async def _table(self, club: int, day: int) -> Leaderboard:
        table = await self._stored.table(club, day, TOP)
        players = await self._roster.recall(club, [player for player, _ in table.rows])
        rows = list(zip(players, (result for _, result in table.rows), strict=True))
        return replace(table, rows=rows).against(await self._par(day) if rows else None)

    async def _par(self, day: int) -> int | None:
        return next((one.par for one in await self._stored.days.readable([str(day)])), None)

    async def set_subscribed(self, club: Club, user_id: int, topic: int | None, *, is_on: bool) -> None:
        """Turn a chat's one daily post on or off, for an admin. To ask in another topic moves it there."""
        if not await self._is_admin(club.chat, user_id):
            raise Refused(Why.ADMINS_ONLY)
        if not is_on:
            await self._store.queue.bury(SUBSCRIPTIONS.subject(str(club.id)))
            return
        first, today = daily.next_post_day(self._days.now(), self._days.zone), self._days.today()
        await self._stored.subscriptions.change(
            str(club.id),
            lambda subscription: replace(subscription, topic=topic, since=today),
            {JobKind.PUBLIC: NOW},
            draft=Subscription(str(club.id), done=first - 1),
        )

    async def _redraw(self, entry: DayResult) -> None:
        for club in entry.clubs:
            await self._store.queue.mark(Task(TABLE_MESSAGES.subject(str(club)), JobKind.PUBLIC))

    async def _change(self, user_id: int, decide: Callable[[DailyPlayer], DailyPlayer]) -> DailyPlayer:
        draft = DailyPlayer(str(user_id))
        daily_player = await self._stored.players.change(draft.id, decide, {JobKind.LEDGER: NOW}, draft=draft)
        if daily_player is None:
            raise TryLater("the player is being erased")
        return daily_player
