"""Commands that are made in one pass of the event loop go to the server together, as a pipeline."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from redis.asyncio.client import Pipeline


class _Command(NamedTuple):
    words: tuple[Any, ...]
    options: dict[str, Any]
    reply: asyncio.Future[Any]


class Batcher:
    def __init__(
        self, send_one: Callable[..., Awaitable[Any]], pipeline: Callable[[], Pipeline], seconds: float
    ) -> None:
        """`seconds` is the longest that any caller waits."""
        self._send_one = send_one
        self._pipeline = pipeline
        self._seconds = seconds
        self._gathered: list[_Command] = []
        self._sending: set[asyncio.Task[None]] = set()

    async def send(self, words: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """Give one command's reply, or raise its error, as if it had gone alone."""
        command = _Command(words, options, asyncio.get_running_loop().create_future())
        self._gathered.append(command)
        if len(self._gathered) > 1:
            return await command.reply
        try:
            await asyncio.sleep(0)
        except asyncio.CancelledError:
            command.reply.cancel()
            raise
        finally:
            commands, self._gathered = self._gathered, []
            if len(commands) > 1:
                # In a task of its own, so that a caller who gives up takes no other's command along.
                self._sending.add(task := asyncio.create_task(self._send_all(commands)))
                task.add_done_callback(self._sending.discard)
        return await (command.reply if len(commands) > 1 else self._send_one(*words, **options))

    async def _send_all(self, commands: list[_Command]) -> None:
        commands, pipeline = [one for one in commands if not one.reply.done()], self._pipeline()
        for words, options, _ in commands:
            pipeline.execute_command(*words, **options)
        try:
            async with asyncio.timeout(self._seconds):
                replies = await pipeline.execute(raise_on_error=False)
        except Exception as error:
            replies = [error] * len(commands)
        for command, reply in zip(commands, replies, strict=True):
            if command.reply.done():
                continue
            if isinstance(reply, Exception):
                command.reply.set_exception(reply)
            else:
                command.reply.set_result(reply)
