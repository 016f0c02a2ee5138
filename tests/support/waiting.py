"""Waiting for something that sends no signal, such as a line in the log."""

import asyncio


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
