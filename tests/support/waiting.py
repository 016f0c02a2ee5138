"""Waiting for something that sends no signal, such as a line in the log."""

import asyncio
from contextlib import suppress

from redis.exceptions import ResponseError

from bot.storage import keys
from bot.storage.queue import JobKind, Task
from bot.storage.redis.clients import ServerClient


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def due_tasks(queue, now):
    """The tasks that are due by then."""
    ahead = await queue.ahead(keys.TAGS, 100)
    return [task for tasks in ahead.values() for task, at in tasks if at <= now]


_WORK_LEFT = """
local due, owed = {}, 0
for tag = 0, ARGV[1] - 1 do
    local prefix = ARGV[2] .. '{' .. tag .. '}:'
    for _, task in ipairs(redis.call('ZRANGEBYSCORE', prefix .. 'due', '-inf', ARGV[3])) do
        table.insert(due, task)
    end
    owed = owed + redis.call('ZCARD', prefix .. 'owed')
end
return {due, owed}
"""


async def work_left(store):
    """The tasks that are due, and how many are owed. Tests ask so often that a script is worth it."""
    now = store.clock.wall()
    if isinstance(store.redis, ServerClient):
        with suppress(ResponseError):  # a damaged key, which the queue's own reading sets aside
            due, owed = await store.redis.eval_ro(_WORK_LEFT, 0, len(keys.TAGS), keys.PREFIX, now)
            parts = (task.rpartition(" ") for task in due)
            return [Task(subject, JobKind(kind)) for subject, _, kind in parts if kind in list(JobKind)], owed
    return await due_tasks(store.queue, now), (await store.queue.backlog())[0]
