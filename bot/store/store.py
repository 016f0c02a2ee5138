"""Everything that is kept in Redis, behind one object."""

from collections.abc import Callable

from bot.database.connection import Client
from bot.store.bans import Bans
from bot.store.broadcasts import BroadcastRecords
from bot.store.changes import Changes
from bot.store.clock import Clock
from bot.store.counts import Counts
from bot.store.daily import DailyStore
from bot.store.forms import Forms
from bot.store.guards import Guards
from bot.store.lists import Lists
from bot.store.matches import Records
from bot.store.people import People
from bot.store.presence import Presence
from bot.store.queue import Queue
from bot.store.roster import Roster
from bot.store.standings import Standings
from bot.store.tournaments import TournamentRecords


class Store:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.redis = redis
        self.clock = Clock(redis, wall)
        self.queue = Queue(redis, wall)
        self.records = Records(redis, self.queue)
        self.changes = Changes(redis, self.queue)
        self.presence = Presence(redis, self.queue)
        self.tournaments = TournamentRecords(redis, self.queue)
        self.lists = Lists(redis, self.queue)
        self.people = People(redis)
        self.roster = Roster(redis, self.people)
        self.standings = Standings(redis)
        self.forms = Forms(redis, self.queue)
        self.daily = DailyStore(redis, self.queue)
        self.counts = Counts(redis, self.queue)
        self.bans = Bans(redis, self.queue)
        self.broadcasts = BroadcastRecords(redis, self.queue)
        self.guards = Guards(redis, wall)

    async def is_gone(self, user_id: int) -> bool:
        """Whether a person is banned or being erased, and so is to be left alone."""
        return await self.people.is_being_erased(user_id) or await self.bans.has(user_id)
