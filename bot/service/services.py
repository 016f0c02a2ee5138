"""The service layer behind one object."""

from collections.abc import Awaitable, Callable

from bot.service.computer import Computer
from bot.service.erasure import Erasure
from bot.service.ledger import Ledger
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.service.worker import Job
from bot.store.queue import Lane
from bot.store.store import Store


class Services:
    def __init__(self, store: Store, compact: Callable[[], Awaitable[None]] | None = None) -> None:
        self.matches = Matches(store)
        self.ledger = Ledger(store)
        self.lobby = Lobby(store, self.matches, self.ledger)
        self.computer = Computer(self.matches, store.clock)
        self.erasure = Erasure(store, self.matches, compact)

    @property
    def jobs(self) -> dict[Lane, Job]:
        """The lanes that send no message."""
        return {
            Lane.CLOCK: self.matches.run_clock,
            Lane.COMPUTER: self.computer.run,
            Lane.LEDGER: self.ledger.run,
            Lane.ERASE: self.erasure.run,
        }
