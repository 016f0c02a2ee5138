"""The pacer with no Redis to count in. tests/e2e/test_pace.py has the rest."""

import asyncio
import time
from contextlib import aclosing
from functools import partial

from bot.database.clients import ServerClient
from bot.local_telegram.pace import PER_SECOND_IN_ALL, Pace, Throttle
from bot.store.allowance import Allowance
from bot.telegram.outbound.pacer import Pacer, Priority


async def test_the_limit_for_all_chats_holds_while_redis_is_away(closed_port):
    limits, chats = Throttle(Pace()), range(1, PER_SECOND_IN_ALL + 2)

    async def send(chat):
        return limits.spend(chat, time.monotonic())

    async with aclosing(ServerClient(f"redis://127.0.0.1:{closed_port}")) as redis:
        pacer = Pacer(allowance=Allowance(redis, time.time))
        refusals = await asyncio.gather(
            *(pacer.make(chat, partial(send, chat), Priority.REPLY) for chat in chats)
        )

    assert refusals == [0] * len(chats)
