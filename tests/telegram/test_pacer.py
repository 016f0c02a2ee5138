"""The pacer by itself. test_pace.py has the rest."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import aclosing
from functools import partial

import pytest

from bot.local_telegram.pace import Pace, Throttle
from bot.metrics import Metrics
from bot.storage.redis.clients import ServerClient
from bot.telegram.outbound import permits
from bot.telegram.outbound.allowance import BURST, FIRST_PER_SECOND, Allowance
from bot.telegram.outbound.pacer import Pacer
from bot.telegram.outbound.permits import Permits, Priority
from tests.support.waiting import until

TABLE, ANNOUNCEMENT, REPLY, BULK = Priority


class Post:
    """A pacer on a real Redis, whose clock moves only when told to."""

    def __init__(self, redis):
        self.now, self.sent, self.waiting = 1000.0, [], []
        self.metrics = Metrics()
        self.permits = Permits(Allowance(redis, lambda: self.now), lambda: self.now, self.metrics)
        self.pacer = Pacer(lambda: self.now, self.permits)
        self._chats = itertools.count(1)

    def put(self, priority, name="", chat=None):
        async def call():
            self.sent.append(name or priority)

        self.waiting.append(asyncio.create_task(self.pacer.make(chat or next(self._chats), call, priority)))

    async def spend_all(self):
        """Use up what may go at once."""
        for _ in range(FIRST_PER_SECOND // 4 + 1):
            self.put(TABLE)
        await asyncio.gather(*self.waiting)
        self.sent.clear()

    async def let_through(self, count):
        while len(self.sent) < count:
            await asyncio.sleep(0.002)
            self.now += 0.01

    def metric(self, name):
        return self.metrics.registry.get_sample_value(name)


@pytest.fixture
async def post(redis, monkeypatch):
    monkeypatch.setattr(permits, "_ASK_AGAIN_SECONDS", 0.001)
    monkeypatch.setattr(permits, "_REDIS_SECONDS", 30)  # a busy machine is no outage
    post = Post(redis)
    yield post
    for waiting in post.waiting:
        waiting.cancel()
    await asyncio.gather(*post.waiting, return_exceptions=True)
    await post.permits._asker


async def test_each_kind_has_its_share_and_keeps_its_order(post):
    await post.spend_all()
    for priority, number in itertools.product(Priority, range(40)):
        post.put(priority, (priority, number))

    await post.let_through(36)

    # The turns of the seventeenth table and the second piece of bulk are equal but for rounding.
    kinds = Counter(priority for priority, _ in post.sent[:34])
    assert kinds == pytest.approx({TABLE: 16, REPLY: 12, ANNOUNCEMENT: 4, BULK: 2}, abs=1)
    assert [number for priority, number in post.sent if priority is TABLE][:10] == list(range(10))


async def test_a_reply_does_not_wait_for_a_heap_of_tables(post):
    for _ in range(100):
        post.put(TABLE)
    await post.let_through(20)
    before = len(post.sent)

    post.put(REPLY)
    await post.let_through(before + 15)

    assert REPLY in post.sent


async def test_a_table_hurries_what_is_ahead_of_it_in_its_chat_and_does_not_overtake_it(post):
    await post.spend_all()
    for _ in range(5):
        post.put(ANNOUNCEMENT, "elsewhere")
    post.put(BULK, "ahead", chat=100)
    post.put(TABLE, "table", chat=100)

    await post.let_through(7)

    assert post.sent[0] == "ahead"
    assert post.sent[-1] == "elsewhere"


async def test_a_table_whose_chat_has_no_allowance_holds_up_no_other_chat(post):
    for _ in range(BURST + 1):
        post.put(TABLE, chat=100)
    await until(lambda: len(post.sent) >= BURST - 1)
    post.put(BULK)

    await until(lambda: BULK in post.sent, 10)
    assert post.sent.count(TABLE) <= BURST


async def test_bulk_that_rests_holds_up_no_table(post):
    for _ in range(40):
        post.put(BULK)
    await until(lambda: post.sent)
    post.put(TABLE)

    await until(lambda: TABLE in post.sent, 10)
    assert post.sent == [BULK, TABLE]


async def test_an_overload_is_in_the_log_and_the_metrics_until_it_is_over(post, monkeypatch, caplog):
    monkeypatch.setattr(permits, "OVERLOAD_SECONDS", 0.03)
    await post.spend_all()
    assert not post.pacer.is_overloaded
    for _ in range(3):
        post.put(TABLE)

    await until(lambda: post.pacer.is_overloaded, 10)
    assert "overloaded: 3 chats wait" in caplog.text
    assert post.metric("gin_send_queue") == 3
    assert post.metric("gin_send_wait_seconds") >= 0.03

    await post.let_through(3)
    await post.permits._asker
    assert not post.pacer.is_overloaded
    assert post.metric("gin_send_queue") == post.metric("gin_send_wait_seconds") == 0


async def test_the_published_rate_holds_while_redis_is_away(closed_port):
    limits, chats = Throttle(Pace(per_second=12)), range(1, 14)

    async def send(chat):
        return limits.spend(chat, time.monotonic())

    async with aclosing(ServerClient(f"redis://127.0.0.1:{closed_port}")) as redis:
        pacer = Pacer(permits=Permits(Allowance(redis, time.time), time.time, Metrics()))
        refusals = await asyncio.gather(
            *(pacer.make(chat, partial(send, chat), Priority.REPLY) for chat in chats)
        )

    assert refusals == [0] * len(chats)
