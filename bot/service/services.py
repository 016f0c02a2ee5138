"""The service layer behind one object."""

from collections.abc import Awaitable, Callable
from datetime import UTC, tzinfo

from bot.service.after_restore import AfterRestore
from bot.service.analyses import Analyses
from bot.service.asides import Asides
from bot.service.banning import Banning
from bot.service.broadcasts import Broadcasts
from bot.service.computer import Computer
from bot.service.counting import Counting
from bot.service.daily import Daily
from bot.service.daily_results import DailyResults
from bot.service.director import Director
from bot.service.erasure import Erasure
from bot.service.inquiries import Inquiries
from bot.service.ledger import Ledger
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.service.reports import Reports
from bot.service.tables import Tables
from bot.service.tournament_ledger import TournamentLedger
from bot.service.tournaments import Tournaments
from bot.service.turn_clocks import TurnClocks
from bot.service.worker import Job
from bot.store.daily import DAYS
from bot.store.queue import JobKind
from bot.store.store import Store
from bot.store.tournaments import TOURNAMENT


class Services:
    def __init__(
        self,
        store: Store,
        compact: Callable[[], Awaitable[None]] | None = None,
        zone: tzinfo = UTC,
        is_paced: bool = False,
        *,
        secret: bytes,
    ) -> None:
        """`secret` is what the daily deals follow from."""
        self.matches = Matches(store)
        self.turn_clocks = TurnClocks(self.matches, store.clock)
        self.ledger = Ledger(store, zone)
        self.lobby = Lobby(store, self.matches, self.ledger)
        self.tables = Tables(store, self.matches, self.lobby)
        self.computer = Computer(self.matches, store.clock)
        self.analyses = Analyses(store, self.matches, self.computer)
        self.asides = Asides(self.matches, store.clock)
        self.reports = Reports()
        self.erasure = Erasure(store, self.matches, compact)
        self.tournaments = Tournaments(store, is_paced)
        director = Director(store, self.tournaments, self.matches)
        lists = TournamentLedger(store, self.tournaments)
        self.tournament_jobs: dict[JobKind, Job] = {JobKind.CLOCK: director.run, JobKind.LEDGER: lists.run}
        self.reports.listeners[TOURNAMENT.name] = director.hear
        self.erasure.others.append(lists.erase)
        self.daily = Daily(store, self.matches, self.ledger, self.computer, zone, secret)
        self.daily_results = DailyResults(store, self.matches, self.daily, zone)
        self.reports.listeners[DAYS.name] = self.daily_results.hear
        self.erasure.others.append(self.daily_results.erase)
        self.counting = Counting(store, zone)
        self.erasure.others.append(self.counting.erase)
        self.banning = Banning(store, self.matches, self.tournaments)
        self.inquiries = Inquiries(store)
        self.broadcasts = Broadcasts(store)
        self.after_restore = AfterRestore(store, self.matches, self.tournaments, self.daily)

    @property
    def jobs(self) -> dict[JobKind, Job]:
        """The jobs that send no message."""
        return {
            JobKind.CLOCK: self.turn_clocks.run,
            JobKind.COMPUTER: self.computer.run,
            JobKind.LEDGER: self.ledger.run,
            JobKind.REPORT: self.reports.run,
            JobKind.ERASE: self.erasure.run,
        }
