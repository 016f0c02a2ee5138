"""The computer's turns. It thinks, like the coach, in another process, where it holds up no press."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.game import Move, Seat, by_seat
from bot.match import turns
from bot.match.record import Record
from bot.service import thinker
from bot.service.matches import Matches
from bot.service.reviews import Reviews
from bot.service.thinking import Thinking
from bot.store.clock import Clock
from bot.store.matches import record_of
from bot.store.queue import Lease

T = TypeVar("T")


class Computer:
    def __init__(self, matches: Matches, clock: Clock) -> None:
        self._matches = matches
        self._clock = clock
        self._thinking = Thinking()
        self.reviews = Reviews(self._thinking)

    async def think(self, question: Callable[..., T], *args: object, player: int | None = None) -> T:
        """Call a function of `bot.ai` in the thinking process, ahead of reviews. Raises `CannotThink`."""
        return await self._thinking.ask(partial(question, *args), player, urgent=True)

    def close(self) -> None:
        self._thinking.close()

    async def run(self, lease: Lease) -> None:
        """The computer's job. A whole turn is one commit, and so costs the player one edit."""
        start = ahead = record_of(lease)
        moves: list[Move] = []
        while ahead.computer_to_move and (level := ahead.players[1].level):
            # Not the match's seed: nothing that the computer is given may follow from the deck.
            seed = zlib.crc32(f"{ahead.id} {ahead.number}".encode())
            view, scores = ahead.round.view(1), own_first(ahead.sheet.scores, 1)
            moves.append(
                await self.think(thinker.choose, level, seed, view, scores, player=start.players[0].id)
            )
            ahead = turns.play(ahead, moves[-1], ahead.since)

        def decide(record: Record) -> Record:
            if record.is_playing and record.number == start.number:
                for move in moves:
                    record = turns.play(record, move, self._clock.now())
            return record

        await self._matches.change(start.id, decide)


def own_first(scores: tuple[int, int], seat: Seat) -> tuple[int, int]:
    return by_seat(seat, *scores)
