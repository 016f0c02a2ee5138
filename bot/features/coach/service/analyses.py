"""Analyses of finished matches: for a player who asks, and for /stats whenever the bot has time to spare."""

import asyncio
import logging
import time
from collections.abc import Iterator
from functools import reduce

from bot.ai.analysis import Analysis, Event, pieces, sum_up
from bot.durations import MINUTE
from bot.errors import Damaged, TryLater
from bot.features.coach.rules import Form
from bot.features.coach.store import Forms
from bot.features.match.rules import turns
from bot.features.match.rules.notation import UNPLAYABLE, decode
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.computer import Computer, score_to_weigh
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.records import Records
from bot.game import Match, Move, Round
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import Lease
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

log = logging.getLogger(__name__)

DELAY_SECONDS = MINUTE
"""From a match's end to the backlog's job, so that the result and a rematch have the bot to themselves."""
BUSY = 0.15
"""While the bot's own process takes more of a core than this, the backlog waits."""
BUSY_SECONDS = 10
_KEPT = 32
_PASSING: tuple[type[Exception], ...] = (TryLater, *UNAVAILABLE)


class Analyses:
    def __init__(self, store: Store, matches: MatchRecords, computer: Computer) -> None:
        self._store = store
        self._matches = matches
        self._computer = computer
        self._running: dict[str, asyncio.Task[Analysis]] = {}
        self._latest: dict[str, Analysis] = {}
        self._awaited: set[tuple[str, int]] = set()
        self._clocks = time.process_time(), time.monotonic()

    async def of(self, match_id: str, user_id: int) -> Analysis:
        """For one of the match's players. Raises `Refused`, `Unreadable` and `CannotThink`."""
        self._awaited.add((match_id, user_id))
        try:
            record = await self._matches.get(match_id)
            turns.seat_in(record, user_id)
            if not record.is_finished:
                raise Refused(MatchWhy.NOT_OVER_YET)
            return await self._analysed(record, user_id)
        finally:
            self._awaited.discard((match_id, user_id))

    def is_awaited(self, match_id: str, user_id: int) -> bool:
        return (match_id, user_id) in self._awaited

    async def erase(self, user_id: int) -> None:
        await self._store.redis.delete(keys.key(keys.user(user_id), "forms"))

    async def run(self, _: Lease) -> float | None:
        """The backlog's job: one match, the latest first, and then a rest as long as that took."""
        forms, wall = self._store.of(Forms), self._store.clock.wall
        if (match_id := await forms.latest_waiting()) is None:
            return None
        if self._load() > BUSY:
            return wall() + BUSY_SECONDS
        started = time.monotonic()
        try:
            for record in await self._store.of(Records).readable([match_id]):
                await self._analysed(record, None)
        except _PASSING:
            raise
        except Exception as error:  # it would fail again, and hold up all the older ones
            log.error("match:%s is left out of /stats: %r", match_id, error)
        await forms.drop_waiting(match_id)
        return wall() + time.monotonic() - started

    def _load(self) -> float:
        """The share of a core that this process has taken since the last call."""
        (cpu, clock), self._clocks = self._clocks, (time.process_time(), time.monotonic())
        return (self._clocks[0] - cpu) / (self._clocks[1] - clock)

    async def _analysed(self, record: Record, asker: int | None) -> Analysis:
        if (analysis := self._latest.get(record.id)) is None:
            if record.id not in self._running:
                self._running[record.id] = asyncio.create_task(self._work_out(record, asker))
            analysis = await asyncio.shield(self._running[record.id])
        for player, play in zip(record.players, analysis.plays, strict=True):
            if _counts(record) and player.id is not None and play.accuracy is not None:
                mistakes = {kind.value: count for kind, count in play.mistakes.items()}
                accuracy, expected = round(play.accuracy, 1), round(play.expected_fits, 2)
                form = Form(record.ended_at, play.decisions, accuracy, mistakes, play.fits, expected)
                await self._store.of(Forms).keep(player.id, record.id, form)
        return analysis

    async def _work_out(self, record: Record, asker: int | None) -> Analysis:
        events: list[Event] = []
        try:
            for index, (dealt, moves) in enumerate(open_rounds(record)):
                scores = score_to_weigh(record.sheet.after(index), 0)
                hinted = [place for round_, place in record.hinted if round_ == index]
                for piece in pieces(index, dealt, moves, scores, hinted):
                    events += await self._computer.ponder(piece, asker)
        finally:
            del self._running[record.id]
        analysis = self._latest[record.id] = sum_up(events, record.sheet, record.winner, len(record.hinted))
        if len(self._latest) > _KEPT:
            del self._latest[next(iter(self._latest))]
        return analysis


async def expect(store: Store, record: Record) -> None:
    """Put a match that the ledger has counted on the backlog."""
    if _counts(record):
        await store.of(Forms).add_waiting(record.id, record.ended_at, store.clock.wall() + DELAY_SECONDS)


def open_rounds(record: Record) -> Iterator[tuple[Round, list[Move]]]:
    """Each round of a finished match whose cards its players may know, as dealt and with its moves.

    One that was broken off counts too, or resigning over bad cards would hide them. But where others play the
    same decks, not even a figure may come of the hand that was never shown.
    """
    rounds = [played.moves for played in record.played]
    if record.origin.shows_seed and not record.sheet.is_over:
        rounds.append(record.moves)
    for index, written in enumerate(rounds):
        # Not `replay`, whose cache is for the matches in play.
        try:
            dealt, moves = Match.resume(record.deals, record.sheet.after(index)).round, decode(written)
            is_whole = bool(reduce(Round.play, moves, dealt).result) == (index < len(record.played))
        except UNPLAYABLE:
            is_whole = False
        if not is_whole:
            raise Damaged(f"round {index + 1} of match:{record.id}")
        yield dealt, moves


def _counts(record: Record) -> bool:
    """In /stats, like its result."""
    return record.winner is not None and record.origin.rated
