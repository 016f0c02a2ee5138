"""Reviews of rounds. Each is worked out once, in pieces so small that no move or hint waits long for one."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.ai import Mistake, review
from bot.features.match.service.thinking import Thinking
from bot.game import Move, View

PIECE = 6
"""The decisions that one question adds."""
_KEPT = 32

Decisions = Sequence[tuple[View, Move]]


class Subject(NamedTuple):
    match: str
    round: int
    player: int | None


class Reviews:
    def __init__(self, thinking: Thinking) -> None:
        self._thinking = thinking
        self._running: dict[Subject, asyncio.Task[list[Mistake]]] = {}
        self._latest: dict[Subject, list[Mistake]] = {}

    def is_running(self, subject: Subject) -> bool:
        return subject in self._running

    async def mistakes(
        self, subject: Subject, decisions: Decisions, scores: tuple[int, int]
    ) -> list[Mistake]:
        if subject in self._latest:
            return self._latest[subject]
        if subject not in self._running:
            self._running[subject] = asyncio.create_task(self._work_out(subject, decisions, scores))
        return await asyncio.shield(self._running[subject])

    async def _work_out(
        self, subject: Subject, decisions: Decisions, scores: tuple[int, int]
    ) -> list[Mistake]:
        """Each piece is judged together with the worst so far, which ends as one long review would."""
        worst: list[Mistake] = []
        try:
            for start in range(0, len(decisions), PIECE):
                places = sorted(mistake.index for mistake in worst)
                places += range(len(decisions))[start : start + PIECE]
                question = partial(review, [decisions[place] for place in places], scores)
                found = await self._thinking.ask(question, subject.player, urgent=False)
                worst = [replace(mistake, index=places[mistake.index]) for mistake in found]
        finally:
            del self._running[subject]
        self._latest[subject] = worst
        if len(self._latest) > _KEPT:
            del self._latest[next(iter(self._latest))]
        return worst
