"""The computer's turns. It thinks, like the coach, in another process, where it holds up no press."""

import asyncio
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import TypeVar

from bot.game import Move, Seat, by_seat
from bot.match import turns
from bot.match.record import Record
from bot.service import thinker
from bot.service.matches import Matches
from bot.store.clock import Clock
from bot.store.matches import record_of
from bot.store.queue import Lease

T = TypeVar("T")


class Computer:
    def __init__(self, matches: Matches, clock: Clock) -> None:
        self._matches = matches
        self._clock = clock
        self._pool: ProcessPoolExecutor | None = None

    async def think(self, question: Callable[..., T], *args: object) -> T:
        """Call a function of `bot.ai` in the thinking process, which starts when it is first needed."""
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), thinker.follow_parent)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, question, *args)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def run(self, lease: Lease) -> None:
        """The computer's job. A whole turn is one commit, and so costs the player one edit."""
        start = ahead = record_of(lease)
        moves: list[Move] = []
        while ahead.computer_to_move and (level := ahead.players[1].level):
            # Not the match's seed: nothing that the computer is given may follow from the deck.
            seed = zlib.crc32(f"{ahead.id} {ahead.number}".encode())
            view, scores = ahead.round.view(1), own_first(ahead.sheet.scores, 1)
            moves.append(await self.think(thinker.choose, level, seed, view, scores))
            ahead = turns.play(ahead, moves[-1], ahead.since)

        def decide(record: Record) -> Record:
            if record.is_playing and record.number == start.number:
                for move in moves:
                    record = turns.play(record, move, self._clock.now())
            return record

        await self._matches.change(start.id, decide)


def own_first(scores: tuple[int, int], seat: Seat) -> tuple[int, int]:
    return by_seat(seat, *scores)
