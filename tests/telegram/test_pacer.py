"""The pacer by itself. test_pace.py has the rest."""

import asyncio
import itertools
import time
from contextlib import aclosing
from functools import partial

import pytest

from bot.local_telegram.pace import PER_SECOND_IN_ALL, Pace, Throttle
from bot.storage.redis.clients import ServerClient
from bot.telegram.outbound import pacer as pacing
from bot.telegram.outbound.allowance import BURST, Allowance
from bot.telegram.outbound.pacer import Pacer, Priority
from tests.support.waiting import until

TABLE, ANNOUNCEMENT, REPLY, BULK = Priority


class Post:
    """A pacer on a real Redis, whose clock moves only when told to."""

    def __init__(self, redis):
        self.now, self.sent, self.waiting = 1000.0, [], []
        self.allowance = Allowance(redis, lambda: self.now)
        self.pacer = Pacer(lambda: self.now, self.allowance)
        self._chats = itertools.count(1)

    def put(self, priority, name="", chat=None):
        async def call():
            self.sent.append(name or priority)

        self.waiting.append(asyncio.create_task(self.pacer.make(chat or next(self._chats), call, priority)))

    async def spend(self, calls):
        for _ in range(calls):
            self.put(TABLE)
        await asyncio.gather(*self.waiting)
        self.sent.clear()

    async def until_refused(self):
        """Wait until the allowance for all chats has run out, with calls still waiting."""
        take, verdicts = self.allowance.take, []

        async def watched(*args):
            verdicts.append(await take(*args))
            return verdicts[-1]

        self.allowance.take = watched
        await until(lambda: [verdict.lacking for verdict in verdicts[-2:]] == ["all", "all"], 10)
        self.allowance.take = take

    async def next_second(self):
        await self.until_refused()
        assert not self.sent
        self.now += 1.1
        await asyncio.gather(*self.waiting)


@pytest.fixture
async def post(redis, monkeypatch):
    monkeypatch.setattr(pacing, "_ASK_AGAIN_SECONDS", 0.002)
    monkeypatch.setattr(pacing, "_REDIS_SECONDS", 30)  # a busy machine is no outage
    post = Post(redis)
    yield post
    for waiting in post.waiting:
        waiting.cancel()
    await asyncio.gather(*post.waiting, return_exceptions=True)
    await post.pacer._asker


async def test_the_urgent_go_first_and_equals_as_they_came(post):
    await post.spend(PER_SECOND_IN_ALL)
    for number in 1, 2:
        for priority in BULK, REPLY, ANNOUNCEMENT, TABLE:
            post.put(priority, (priority, number))

    await post.next_second()

    assert post.sent == list(itertools.product((TABLE, ANNOUNCEMENT, REPLY, BULK), (1, 2)))


async def test_a_table_hurries_what_is_ahead_of_it_in_its_chat_and_does_not_overtake_it(post):
    await post.spend(PER_SECOND_IN_ALL)
    post.put(ANNOUNCEMENT, "elsewhere")
    post.put(BULK, "ahead", chat=100)
    post.put(TABLE, "table", chat=100)

    await post.next_second()

    assert post.sent[0] == "ahead"
    assert sorted(post.sent[1:]) == ["elsewhere", "table"]


async def test_each_kind_leaves_room_in_the_same_second_for_the_more_urgent(post):
    for priority in BULK, REPLY, ANNOUNCEMENT, TABLE:
        for _ in range(PER_SECOND_IN_ALL + 1):
            post.put(priority)
        await post.until_refused()

    assert post.sent == [BULK] * 10 + [REPLY] * 16 + [ANNOUNCEMENT] * 2 + [TABLE] * 2


async def test_a_table_whose_chat_has_no_allowance_holds_up_no_other_chat(post):
    for _ in range(BURST + 1):
        post.put(TABLE, chat=100)
    await until(lambda: len(post.sent) >= BURST - 1)
    post.put(BULK)

    await until(lambda: BULK in post.sent, 10)
    assert post.sent.count(TABLE) <= BURST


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
