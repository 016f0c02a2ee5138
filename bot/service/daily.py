"""The daily deal: making a day, a player's one attempt at it, and what falls due for the day."""

from dataclasses import dataclass, replace
from datetime import tzinfo

from bot.club import daily
from bot.club.daily import Day, Notice, Streak
from bot.match.players import Player
from bot.match.refusals import Refused, Why
from bot.match.terms import DAY
from bot.match.view import MatchView, view
from bot.service.computer import Computer
from bot.service.ledger import Ledger
from bot.service.lobby import short_id
from bot.service.matches import DOUBLE_TAP_SECONDS, Matches, new_seed
from bot.store.daily import DAYS
from bot.store.queue import NOW, JobKind, Lease
from bot.store.store import Store


@dataclass(frozen=True, slots=True)
class Status:
    """Where one player stands today."""

    today: Notice
    opened: Notice | None
    """The latest day whose key is out."""
    streak: Streak
    attempt: MatchView | None
    is_spent: bool
    """They had an attempt, and it went with /forget."""
    is_late: bool
    """The day has ended by the time zone in which it was made."""
    unfinished: MatchView | None
    """Yesterday's attempt, while it can be finished."""


class Daily:
    def __init__(
        self, store: Store, matches: Matches, ledger: Ledger, computer: Computer, zone: tzinfo
    ) -> None:
        self._store = store
        self._days = store.daily.days
        self._matches = matches
        self._ledger = ledger
        self._computer = computer
        self._zone = zone

    def today(self) -> int:
        return daily.day_at(self._store.clock.wall(), self._zone)

    async def notices(self) -> tuple[Notice, Notice | None]:
        """Today's, and that of the latest day whose key is out."""
        day = await self._open_today()
        earlier = await self._days.readable(str(day.number - back) for back in (1, 2))
        return day.notice, next((one.notice for one in earlier if one.notice.key), None)

    async def notice(self, number: int) -> Notice | None:
        day = await self._days.load(str(number))
        return day.notice if day else None

    async def status(self, user_id: int) -> Status:
        today, opened = await self.notices()
        regular = await self._store.daily.regulars.load(str(user_id))
        attempt, is_taken = await self._attempt(today.day, user_id)
        earlier, _ = await self._attempt(today.day - 1, user_id)
        return Status(
            today,
            opened,
            regular.streak if regular else Streak(),
            attempt,
            is_spent=is_taken and attempt is None,
            is_late=self._store.clock.wall() >= today.ends_at,
            unfinished=earlier if earlier and earlier.is_playing else None,
        )

    async def play(self, player: Player, number: int) -> None:
        """Begin the player's attempt at that day, or bring its table back. No limit on matches applies."""
        assert player.id is not None
        if await self._store.people.is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        day = await self._open_today() if number == self.today() else await self._days.load(str(number))
        if day is None or (digest := day.attempt_digest(player.id)) is None:
            raise Refused(Why.DAY_OVER)
        match_id, clock = short_id(digest), self._store.clock
        if record := await self._store.records.load(match_id):
            if record.ending:
                raise Refused(Why.ATTEMPT_USED)
            if record.number > 1 or clock.now() - record.pressed[0] >= DOUBLE_TAP_SECONDS:
                await self._matches.resend_table(match_id, player.id)
            return
        if clock.wall() >= day.ends_at:
            raise Refused(Why.DAY_OVER)
        pair, origin = (player, Player(level=daily.LEVEL)), day.origin(DAYS.subject(day.id))
        try:
            record = await self._matches.begin(match_id, pair, daily.TERMS, day.seed, origin)
        except Refused:
            # /forget has deleted the attempt, and its id stays taken for longer than the day lasts.
            raise Refused(Why.ATTEMPT_USED) from None
        await self._ledger.enlist_early(record)

    async def run_clock(self, lease: Lease) -> float | None:
        """A day's clock job: it closes the day, which shows its key, and at last deletes it."""
        day, now = DAYS.leased(lease), self._store.clock.wall()
        key_at, gone_at = _key_at(day), day.closes_at + daily.KEY_DAYS * DAY
        if now >= gone_at:
            await self._store.queue.bury(lease.task.subject)
            return None
        if now < key_at:
            return key_at
        await self._days.change(
            day.id, lambda day: replace(day, salt=None) if day.salt else day, lambda *_: {}
        )
        return gone_at

    async def run_par(self, lease: Lease) -> None:
        """A day's computer job. The first par to be stored stands, whatever the computer learns later."""
        day = DAYS.leased(lease)
        if day.par is None:
            par = daily.difference(
                await self._computer.play_itself(day.deal(), daily.LEVEL, lease.task.subject)
            )
            await self._days.change(
                day.id, lambda day: replace(day, par=par) if day.par is None else day, lambda *_: {}
            )

    async def _open_today(self) -> Day:
        """Whoever asks first makes the day. Of two replicas that do, one commit wins, and both use that."""
        number = self.today()
        ends_at = daily.time_of(number + 1, self._zone)
        draft = Day(id=str(number), seed=new_seed(), salt=new_seed(), ends_at=ends_at)
        work = {JobKind.COMPUTER: NOW, JobKind.CLOCK: _key_at(draft)}
        day = await self._days.change(draft.id, lambda day: day, lambda *_: work, draft=draft)
        assert day, "a day is deleted with no marker"
        return day

    async def _attempt(self, number: int, user_id: int) -> tuple[MatchView | None, bool]:
        """A player's attempt at a day that hasn't closed, and whether they have had one."""
        days = await self._days.readable([str(number)])
        if not days or (digest := days[0].attempt_digest(user_id)) is None:
            return None, False
        is_taken = await self._store.records.is_taken(short_id(digest))
        record = await self._store.records.load(short_id(digest))
        if record is None or record.seat_of(user_id) is None:
            return None, is_taken
        if record.scorecard:  # its par may have come too late for it
            record = replace(record, scorecard=replace(record.scorecard, par=days[0].par))
        return view(record, 0), True


def _key_at(day: Day) -> float:
    return day.closes_at + daily.KEY_DELAY_SECONDS
