"""Analyses of finished matches: for a player who asks, and for /stats whenever the bot has time to spare."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.ai.accuracy import Decision
from bot.ai.analysis import Analysis, Event, pieces, sum_up
from bot.durations import MINUTE
from bot.errors import TryLater
from bot.features.coach.rules import Form, open_rounds
from bot.features.coach.service.once import Once
from bot.features.coach.store import Forms
from bot.features.match.rules.record import Record
from bot.features.match.service.computer import Computer, score_to_weigh
from bot.features.match.store.records import Records
from bot.storage.queue import Lease
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

log = logging.getLogger(__name__)

DELAY_SECONDS = MINUTE
"""From a match's end to the backlog's job, so that the result and a rematch have the bot to themselves."""
BUSY = 0.15
"""While the bot's own process takes more of a core than this, the backlog waits."""
BUSY_SECONDS = 10
_PASSING: tuple[type[Exception], ...] = (TryLater, *UNAVAILABLE)


class _Findings(NamedTuple):
    analysis: Analysis
    mistakes: list[Event]
    """Those of the finished rounds, the worst last."""


class Analyses:
    def __init__(self, store: Store, computer: Computer) -> None:
        self._forms = store.of(Forms)
        self._records = store.of(Records)
        self._wall = store.clock.wall
        self._computer = computer
        self._once = Once[_Findings]()
        self._clocks = time.process_time(), time.monotonic()
        self.listeners: list[Callable[[Record, Sequence[Event]], Awaitable[None]]] = []
        """Each is told of a match's mistakes by the backlog's job, so no player waits for it."""

    async def of(self, record: Record, asker: int | None) -> Analysis:
        """Analyse a finished match, and store its players' form. Raises `Unreadable` and `CannotThink`."""
        analysis = (await self._findings(record, asker)).analysis
        for player, play in zip(record.players, analysis.plays, strict=True):
            if _counts(record) and player.id is not None and play.accuracy is not None:
                mistakes = {kind.value: count for kind, count in play.mistakes.items()}
                accuracy, expected = round(play.accuracy), round(play.expected_fits, 2)
                form = Form(record.ended_at, play.decisions, accuracy, mistakes, play.fits, expected)
                await self._forms.keep(player.id, record.id, form)
        return analysis

    async def expect(self, record: Record) -> None:
        """Put a match that the ledger has counted on the backlog."""
        if _counts(record):
            await self._forms.add_waiting(record.id, record.ended_at, self._wall() + DELAY_SECONDS)

    async def run(self, _: Lease) -> float | None:
        """The backlog's job: analyse the latest waiting match, and then rest for as long as that took."""
        if (match_id := await self._forms.latest_waiting()) is None:
            return None
        if self._load() > BUSY:
            return self._wall() + BUSY_SECONDS
        started = time.monotonic()
        try:
            for record in await self._records.readable([match_id]):
                await self.of(record, None)
                for listener in self.listeners:
                    await listener(record, (await self._findings(record, None)).mistakes)
        except _PASSING:
            raise
        except Exception as error:  # it would fail again, and hold up all the older ones
            log.error("match:%s is left out of /stats: %r", match_id, error)
        await self._forms.drop_waiting(match_id)
        return self._wall() + time.monotonic() - started

    def _load(self) -> float:
        """The share of a core that this process has taken since the last call."""
        (cpu, clock), self._clocks = self._clocks, (time.process_time(), time.monotonic())
        return (self._clocks[0] - cpu) / (self._clocks[1] - clock)

    async def _findings(self, record: Record, asker: int | None) -> _Findings:
        return await self._once.get(record.id, partial(self._work_out, record, asker))

    async def _work_out(self, record: Record, asker: int | None) -> _Findings:
        events: list[Event] = []
        levels = [player.level for player in record.players]
        for index, (dealt, moves) in enumerate(open_rounds(record)):
            scores = score_to_weigh(record.sheet.after(index), 0)
            hinted = [place for round_, place in record.hinted if round_ == index]
            for piece in pieces(index, dealt, moves, scores, hinted, levels):
                events += await self._computer.ponder(piece, asker)
        mistakes = [
            event
            for event in events
            if event.round < len(record.played) and isinstance(event.what, Decision) and event.what.mistake
        ]
        mistakes.sort(key=lambda event: -event.gain(event.seat))
        return _Findings(sum_up(events, record.sheet, record.winner, len(record.hinted)), mistakes)


def _counts(record: Record) -> bool:
    """Whether the match's play counts in /stats, as its result does."""
    return record.winner is not None and record.origin.rated
