"""Waiting for something that sends no signal, such as a line in the log."""

import asyncio

from bot.storage import keys


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def due_tasks(queue, now):
    """The tasks that are due by then."""
    ahead = await queue.ahead(keys.TAGS, 100)
    return [task for tasks in ahead.values() for task, at in tasks if at <= now]
