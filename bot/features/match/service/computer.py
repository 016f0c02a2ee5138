"""The computer's turns. It thinks, like the coach, in another process, where it holds up no press."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.features.match.rules import turns
from bot.features.match.rules.record import Record
from bot.features.match.service import thinker
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.thinking import Thinking
from bot.features.match.store.records import record_of
from bot.game import Match, Move, Round, Seat, Sheet, View, by_seat
from bot.storage.clock import Clock
from bot.storage.queue import Lease

T = TypeVar("T")


class Computer:
    def __init__(self, matches: MatchRecords, clock: Clock) -> None:
        self._matches = matches
        self._clock = clock
        self.thinking = Thinking()

    async def think(self, question: Callable[..., T], *args: object, player: int | None = None) -> T:
        """Call a function of `bot.ai` in the thinking process, ahead of reviews. Raises `CannotThink`."""
        return await self.thinking.ask(partial(question, *args), player, urgent=True)

    async def ponder(self, question: Callable[[], T], player: int | None) -> T:
        """Like `think`, for a small piece of long work, which goes behind every move and hint."""
        return await self.thinking.ask(question, player, urgent=False)

    async def play_itself(self, match: Match, level: str, subject: str) -> Sheet:
        """Play both seats, as in a match of that subject. It goes move by move, behind any player's turn."""
        while not match.sheet.is_over:
            question = partial(thinker.choose, *_question(level, subject, match.sheet, match.round))
            match = match.play(await self.ponder(question, None))
        return match.sheet

    async def run(self, lease: Lease) -> None:
        """The computer's job. A whole turn is one commit, and so costs the player one edit."""
        start = ahead = record_of(lease)
        moves: list[Move] = []
        while ahead.computer_to_move and (level := ahead.players[1].level):
            question = _question(level, start.origin.subject or start.id, ahead.sheet, ahead.round)
            moves.append(await self.think(thinker.choose, *question, player=start.players[0].id))
            ahead = turns.play(ahead, moves[-1], ahead.since)

        def decide(record: Record) -> Record:
            if record.is_playing and record.number == start.number:
                for move in moves:
                    record = turns.play(record, move, self._clock.now())
            return record

        await self._matches.change(start.id, decide)


def _question(level: str, luck: str, sheet: Sheet, round_: Round) -> tuple[str, int, View, tuple[int, int]]:
    """The arguments of `thinker.choose`. Matches that share `luck` get the same answer to the same play."""
    # Not the match's seed: nothing that the computer is given may follow from the deck.
    seed = zlib.crc32(f"{luck} {len(sheet.lines)} {len(round_.history)}".encode())
    return level, seed, round_.view(round_.turn), score_to_weigh(sheet, round_.turn)


def score_to_weigh(sheet: Sheet, seat: Seat) -> tuple[int, int]:
    """The score for the computer to play to, the seat's own first. With no target, it makes no difference."""
    return (0, 0) if sheet.rounds else by_seat(seat, *sheet.scores)
