"""The worker's own timing: what it reads and when, a node that hangs, and a clock that is set back."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from bot.durations import HOUR
from bot.storage import keys, pulse
from bot.storage import worker as workers
from bot.storage.queue import LEASE_SECONDS, NOW, JobKind, Queue, Task
from bot.storage.store import Store
from bot.storage.timekeeping import Timekeeper
from bot.storage.worker import Worker
from tests.support.waiting import until

TASK = Task("match:one", JobKind.SEAT_0)


@pytest.fixture(autouse=True)
def _ten_times_as_fast(monkeypatch):
    monkeypatch.setattr(workers, "POLL_SECONDS", workers.POLL_SECONDS / 10)
    monkeypatch.setattr(workers, "LEASE_SECONDS", LEASE_SECONDS / 10)
    monkeypatch.setattr(workers, "_POLLS_PER_IDLE_READ", 10**9)  # so that nothing is found by chance
    monkeypatch.setattr(pulse, "_PERIOD_SECONDS", pulse._PERIOD_SECONDS / 10)
    monkeypatch.setattr(pulse, "_ECHO_SECONDS", pulse._ECHO_SECONDS / 10)


@asynccontextmanager
async def working(queue, job, wall=time.time):
    worker = Worker(queue, {keys.kind_of(TASK.subject): {TASK.kind: job}}, wall)
    loops = [asyncio.create_task(loop) for loop in (worker.poll(), worker.renew())]
    try:
        await asyncio.sleep(pulse._ECHO_SECONDS + workers.POLL_SECONDS)
        yield worker
    finally:
        await worker.finish(0)
        for loop in loops:
            loop.cancel()
        await asyncio.wait(loops)


def noting(done):
    async def job(lease):
        done.append(lease.task)

    return job


async def test_an_idle_worker_finds_what_another_process_left(redis):
    done = []
    async with working(Queue(redis, time.time), noting(done)):
        await Queue(redis, time.time).commit(TASK.subject, 1, "record", {TASK.kind: NOW})

        await until(lambda: done == [TASK], 10)


async def test_a_pulse_of_ones_own_hides_no_other(redis):
    ours, theirs = pulse.Pulse(redis), pulse.Pulse(redis)
    await asyncio.sleep(pulse._ECHO_SECONDS)
    assert not await ours.is_felt()

    for one in theirs, ours:
        one.note_work()
        await one._sending

    assert await ours.is_felt()


async def test_a_workers_own_alarm_is_found_by_reading_its_tag_alone(redis, monkeypatch):
    queue, done, read = Queue(redis, time.time), [], set()
    ahead = queue.ahead
    async with working(queue, noting(done)):
        monkeypatch.setattr(queue, "ahead", lambda tags, most: read.update(tags) or ahead(tags, most))
        await queue.commit(TASK.subject, 1, "record", {TASK.kind: time.time() + 0.2})

        await until(lambda: done == [TASK], 10)

    assert read == {keys.tag_of(TASK.subject)}


async def test_a_lease_on_a_node_that_hangs_keeps_no_other_from_being_renewed(redis, monkeypatch):
    queue, hung, renewals = Queue(redis, time.time), Task("match:two", TASK.kind), []

    async def renew(lease):
        renewals.append(lease.task)
        if lease.task == hung:
            await asyncio.Event().wait()

    monkeypatch.setattr(queue, "renew", renew)
    async with working(queue, lambda lease: asyncio.Event().wait()):
        for task in TASK, hung:
            await queue.commit(task.subject, 1, "record", {task.kind: NOW})

        await until(lambda: renewals.count(TASK) >= 4, 10)

    assert renewals.count(hung) == 1


@pytest.mark.parametrize("failed", [False, True], ids=["a dead worker's", "one that waits for a retry"])
async def test_a_task_does_not_wait_for_a_clock_that_was_set_back(redis, failed):
    ahead, done = Store(redis, lambda: time.time() + 3 * HOUR), []
    before = ahead.queue
    await ahead.clock.beat()
    await before.commit(TASK.subject, 1, "record", {TASK.kind: NOW})
    lease = await before.claim(TASK)
    if failed:
        await before.release(lease, time.time() + 3 * HOUR + 1, failed=True)

    await Timekeeper(Store(redis, time.time)).beat()
    async with working(Queue(redis, time.time), noting(done)):
        await until(lambda: done, 10)

    assert done == [TASK]
