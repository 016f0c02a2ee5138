"""The bot's side of the thinking process: whose question goes next, and what to do when no answer comes."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any, TypeVar

from bot.errors import TryLater
from bot.features.match.service import thinker

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINES = 3.0, 6.0, 12.0
"""The seconds for each try. The bot's questions take hundredths; the growth is for an overloaded machine."""


class CannotThink(TryLater):
    def __init__(self) -> None:
        super().__init__("the thinking process gives no answer")


@dataclass(frozen=True, slots=True)
class _Question:
    call: Callable[[], Any]
    seconds: float
    answer: asyncio.Future[Any]


_Queue = dict[int | None, deque[_Question]]
"""Each player's questions. The players stand in the order of their turns."""


class Thinking:
    """Puts one question at a time to the process, which starts when it is needed."""

    def __init__(self) -> None:
        self._urgent: _Queue = {}
        self._patient: _Queue = {}
        self._serving: asyncio.Task[None] | None = None
        self._process: _Process | None = None

    async def ask(self, call: Callable[[], T], player: int | None, *, urgent: bool) -> T:
        """Run a call in the process. A retry queues anew, so one that crashes it doesn't block the rest."""
        queue = self._urgent if urgent else self._patient
        for seconds in DEADLINES:
            answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            queue.setdefault(player, deque()).append(_Question(call, seconds, answer))
            if self._serving is None or self._serving.done():
                self._serving = asyncio.create_task(self._serve())
            try:
                return await answer
            except CannotThink:
                continue
        raise CannotThink

    def close(self) -> None:
        while question := self._next():
            question.answer.cancel()
        if self._serving:
            self._serving.cancel()
            self._serving = None
        self._end_process()

    def _next(self) -> _Question | None:
        while queue := self._urgent or self._patient:
            player = next(iter(queue))
            questions = queue.pop(player)
            question = questions.popleft()
            if questions:
                queue[player] = questions
            if not question.answer.cancelled():
                return question
        return None

    async def _serve(self) -> None:
        while question := self._next():
            try:
                value = await self._put(question)
                if not question.answer.cancelled():
                    question.answer.set_result(value)
            except Exception as error:
                if not question.answer.cancelled():
                    question.answer.set_exception(error)
            finally:
                question.answer.cancel()  # only if it is still open, which means that we are closing

    async def _put(self, question: _Question) -> Any:
        try:
            self._process = self._process or _Process()
            async with asyncio.timeout(question.seconds):
                value, failure = await asyncio.to_thread(self._process.exchange, question.call)
        except (EOFError, OSError) as error:  # TimeoutError is an OSError
            log.warning("The thinking process is dead or stuck, and will be replaced: %r", error)
            self._end_process()
            raise CannotThink from None
        if failure:
            raise failure
        return value

    def _end_process(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


class _Process:
    """The child process and its pipe. A process pool wouldn't do: it can't kill a worker that hangs."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end:
            self._child = context.Process(target=thinker.serve, args=(far_end,), daemon=True)
            self._child.start()

    def exchange(self, call: Callable[[], Any]) -> Any:
        """Blocks until the answer comes, or the process ends."""
        self._pipe.send(call)
        return self._pipe.recv()

    def kill(self) -> None:
        self._child.kill()
