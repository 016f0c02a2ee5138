"""A bot's embedded Redis, in this process or in another."""

import os
import subprocess
import sys
from contextlib import contextmanager

from bot.storage.redis.connection import open_redis
from tests.support.servers.redis_servers import server_program

BOT = """
import asyncio, signal, sys
from pathlib import Path
from bot.storage.redis.connection import open_redis

async def main():
    interrupted = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, interrupted.set)
    async with open_redis(None, Path(sys.argv[1])) as redis:
        await redis.set("score", 46)
        print((await redis.info())["process_id"], flush=True)
        await interrupted.wait()
        await redis.set("score", 65)
        print((await redis.info())["process_id"], flush=True)

asyncio.run(main())
"""


@contextmanager
def bot_process(data_dir):
    """A bot in a process group of its own, as in a terminal, and its server's process id."""
    command = [sys.executable, "-c", BOT, data_dir]
    env = os.environ | {"PATH": str(server_program().parent)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env, start_new_session=True) as bot:
        try:
            yield bot, int(bot.stdout.readline())
        finally:
            bot.kill()


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout.strip()
    return state[:1] not in (b"", b"Z")


async def store(data_dir, score):
    async with open_redis(None, data_dir) as redis:
        await redis.set("score", score)


async def stored(data_dir):
    async with open_redis(None, data_dir) as redis:
        return await redis.get("score")
