"""Saves the mistakes that the coach finds, as puzzles. Its thinking goes behind every move and hint."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from bot.ai import Mistake
from bot.ai.analysis import Event
from bot.ai.puzzles import Position, problem_at
from bot.features.coach.rules import PastRound, past_round
from bot.features.match.rules.outline import Outline
from bot.features.match.rules.record import Record
from bot.features.match.service.computer import Computer, score_to_weigh
from bot.features.puzzle.rules import mistakes, practice
from bot.features.puzzle.store import Notebooks
from bot.refusals import Refused
from bot.storage.store import Store

MOST_OF_A_MATCH = 5
"""How many of a player's worst mistakes in an analysed match are looked at."""


class Collector:
    def __init__(self, store: Store, computer: Computer) -> None:
        self._notebooks = store.of(Notebooks)
        self._computer = computer

    async def note_review(self, past: PastRound, found: Sequence[Mistake]) -> None:
        if (user_id := past.match.players[past.seat].id) is not None:
            await self._save(user_id, past.match, [position_in(past, one) for one in reversed(found)])

    async def note_analysis(self, record: Record, found: Sequence[Event]) -> None:
        """`found` are both players' mistakes in the finished rounds, the worst last."""
        for seat, player in enumerate(record.players):
            if player.id is not None:
                worst = [event for event in found if event.seat == seat][-MOST_OF_A_MATCH:]
                positions = [_position(past_round(record, player.id, one.round), one.place) for one in worst]
                await self._save(player.id, record, positions)

    async def _save(self, user_id: int, match: Outline, positions: Iterable[Position]) -> None:
        posed = [await self._computer.ponder(partial(problem_at, one, own=True), None) for one in positions]
        if problems := list(filter(None, posed)):
            save = partial(practice.save, mistakes=problems, due=mistakes.opens_at(match))
            with suppress(Refused):  # the player has been forgotten meanwhile
                await self._notebooks.change(user_id, save, match.id)


def position_in(past: PastRound, mistake: Mistake) -> Position:
    return _position(past, len(mistake.view.history))


def _position(past: PastRound, place: int) -> Position:
    scores = score_to_weigh(past.match.sheet.after(past.index), 0)
    return Position.of(past.positions[0], past.moves, scores, place)
