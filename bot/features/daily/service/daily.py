"""The daily deal: making a day, a player's one attempt at it, and what falls due for the day."""

import logging
from dataclasses import replace
from datetime import tzinfo
from functools import partial

from bot.durations import DAY, day_at
from bot.errors import Unreadable
from bot.features.daily.rules import daily
from bot.features.daily.rules.calendar import ZONE_DAYS, Calendar, seed_for
from bot.features.daily.rules.daily import DailyWhy, DayView, PlayerStatus, Streak
from bot.features.daily.rules.record import Day
from bot.features.daily.store import DAYS, DailyStore
from bot.features.match.rules.chat_rules import ask_for_table
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView, difference, view
from bot.features.match.service.computer import Computer
from bot.features.match.service.ledger import Ledger
from bot.features.match.service.match_records import MatchRecords, new_seed
from bot.features.match.service.matches import DOUBLE_TAP_SECONDS
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.refusals import Refused, Why
from bot.storage.queue import NOW, JobKind, Lease, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)


class Daily:
    def __init__(
        self,
        store: Store,
        matches: MatchRecords,
        ledger: Ledger,
        computer: Computer,
        zone: tzinfo,
        secret: bytes,
    ) -> None:
        """Whoever knows `secret` knows every day's cards."""
        self._store = store
        self._days = store.of(DailyStore).days
        self._records = store.of(Records)
        self._matches = matches
        self._ledger = ledger
        self._computer = computer
        self.zone = zone
        self._calendar = Calendar(zone)
        self._secret = secret

    async def read_calendar(self) -> None:
        """At the start: learn when the latest days end, since another time zone may have dealt them."""
        local = day_at(self.now(), self.zone)
        for day in await self._days.readable(map(str, range(local - ZONE_DAYS - 1, local + ZONE_DAYS + 1))):
            self._calendar.announced[day.number] = day.ends_at

    async def recover(self, lost_since: float) -> None:
        """After a restore: deal again the days that were lost, and mark those that can still be played."""
        today, now = self.today(), self.now()
        first = min(max(day_at(lost_since, self.zone), today - daily.KEY_DAYS), today)
        known = await self._days.readable(map(str, range(first - daily.KEY_DAYS, today + ZONE_DAYS + 1)))
        # Days may have been dealt from another secret, and a key that fails its seal is worse than none.
        last = next((day for day in reversed(known) if day.number <= first), known[0] if known else None)
        is_ours = last is None or last.seed == seed_for(last.number, self._secret)

        def marked(day: Day) -> Day:
            return replace(day, restored=True) if now < day.closes_at and not day.restored else day

        lost = range(first if is_ours else today, today + 1)
        for number in sorted({*lost, *(day.number for day in known)}):
            try:
                await self._days.change(str(number), marked, _closing, draft=self._draft(number))
            except Unreadable as error:
                log.error("%s", error)

    def now(self) -> float:
        return self._store.clock.wall()

    def today(self) -> int:
        return self._calendar.day_at(self.now())

    def end_of(self, number: int) -> float:
        return self._calendar.end_of(number)

    async def latest_days(self) -> tuple[DayView, DayView | None]:
        """Today, and the latest day whose key is out."""
        day = await self._open_today()
        earlier = await self._days.readable(str(day.number - back) for back in (1, 2))
        return day.view, next((one.view for one in earlier if one.view.key), None)

    async def day(self, number: int) -> DayView | None:
        day = await self._days.load(str(number))
        return day.view if day else None

    async def status(self, user_id: int) -> PlayerStatus:
        today, opened = await self.latest_days()
        stored = self._store.of(DailyStore)
        daily_player = await stored.players.load(str(user_id))
        attempt, is_taken = await self._attempt(today.day, user_id)
        earlier, _ = await self._attempt(today.day - 1, user_id)
        return PlayerStatus(
            today,
            opened,
            daily_player.streak if daily_player else Streak(),
            attempt,
            is_spent=is_taken and attempt is None,
            unfinished=earlier if earlier and earlier.is_playing else None,
            is_reminded=await stored.reminders.is_taken(str(user_id)),
        )

    async def play(self, player: Player, number: int) -> None:
        """In the chat: begin the player's attempt at that day, or bring its table back."""
        assert player.id is not None
        day = await self._open_today() if number == self.today() else await self._days.load(str(number))
        record, is_new = await self._begin(player, day)
        if record.ending:
            raise Refused(DailyWhy.ATTEMPT_USED)
        now = self._store.clock.now()
        if not is_new and (record.number > 1 or now - record.pressed[0] >= DOUBLE_TAP_SECONDS):
            await self._matches.change(record.id, partial(ask_for_table, user_id=player.id, now=now))

    async def attempt_today(self, player: Player) -> str:
        """The id of the player's attempt at today's deal, running or ended. It is begun if need be."""
        record, _ = await self._begin(player, await self._open_today())
        return record.id

    async def _begin(self, player: Player, day: Day | None) -> tuple[Record, bool]:
        """A player's one attempt at a day, and whether it is new. No limit on matches applies."""
        assert player.id is not None
        if await self._store.of(People).is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        if day is None or (match_id := day.attempt_id(player.id)) is None:
            raise Refused(DailyWhy.DAY_OVER)
        if record := await self._records.load(match_id):
            if record.seat_of(player.id) is None:  # /forget has taken them off it
                raise Refused(DailyWhy.ATTEMPT_USED)
            return record, False
        if self.now() >= day.ends_at:
            raise Refused(DailyWhy.DAY_OVER)
        pair, origin = (player, Player(level=daily.LEVEL)), day.origin(DAYS.subject(day.id))
        try:
            record = await self._matches.begin(match_id, pair, daily.TERMS, day.seed, origin)
        except Refused:
            # /forget has deleted the attempt, and its id stays taken for longer than the day lasts.
            raise Refused(DailyWhy.ATTEMPT_USED) from None
        await self._ledger.enlist_early(record)
        return record, True

    async def run_clock(self, lease: Lease) -> float | None:
        """A day's clock job: it closes the day, which shows its key, and at last deletes it."""
        day, now = DAYS.leased(lease), self.now()
        key_at, gone_at = _key_at(day), day.closes_at + daily.KEY_DAYS * DAY
        if now >= gone_at:
            await self._store.queue.bury(lease.task.subject)
            return None
        if now < key_at:
            return key_at
        await self._days.change(day.id, lambda day: replace(day, salt=None) if day.salt else day)
        return gone_at

    async def run_par(self, lease: Lease) -> None:
        """A day's computer job: play the deal for its par. The first par to be stored stands."""
        day = DAYS.leased(lease)
        if day.par is None:
            par = difference(await self._computer.play_itself(day.deal(), daily.LEVEL, lease.task.subject))
            await self._days.change(day.id, lambda day: replace(day, par=par) if day.par is None else day)

    async def _open_today(self) -> Day:
        """Load today, or make it. If two replicas make it at once, one commit wins, and both use that."""
        draft = self._draft(self.today())
        work = {JobKind.COMPUTER: NOW} | _closing(None, draft)
        day = await self._days.change(draft.id, lambda day: day, work, draft=draft)
        assert day, "a day is deleted with no marker"
        self._calendar.announced[day.number] = day.ends_at
        if day.restored and day.par is None:
            await self._store.queue.mark(Task(DAYS.subject(day.id), JobKind.COMPUTER))
        # A replica in another time zone may have made it.
        return day if day.number == self.today() else await self._open_today()

    def _draft(self, number: int) -> Day:
        seed = seed_for(number, self._secret)
        return Day(id=str(number), seed=seed, salt=new_seed(), ends_at=self.end_of(number))

    async def _attempt(self, number: int, user_id: int) -> tuple[MatchView | None, bool]:
        """A player's attempt at a day that hasn't closed, and whether they have had one."""
        days = await self._days.readable([str(number)])
        if not days or (match_id := days[0].attempt_id(user_id)) is None:
            return None, False
        is_taken = await self._records.is_taken(match_id)
        record = await self._records.load(match_id)
        if record is None or record.seat_of(user_id) is None:
            return None, is_taken
        if record.scorecard:  # its par may have come too late for it
            record = replace(record, scorecard=replace(record.scorecard, par=days[0].par))
        return view(record, 0), True


def _closing(_: Day | None, day: Day) -> dict[JobKind, float]:
    return {JobKind.CLOCK: _key_at(day)}


def _key_at(day: Day) -> float:
    return day.closes_at + daily.KEY_DELAY_SECONDS
