"""Commits and leases, on a real Redis with a clock that stands still."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.errors import TryLater
from bot.features.match.store.deliveries import DeliveryState, delivery_state
from bot.storage import keys
from bot.storage.queue import LEASE_SECONDS, NOW, JobKind, LeaseLost, Queue, Task
from bot.storage.worker import Worker
from tests.support.waiting import due_tasks

MATCH = "match:one"
TASK = Task(MATCH, JobKind.SEAT_0)


@pytest.fixture
def clock():
    return SimpleNamespace(now=1000.0)


@pytest.fixture
async def queue(redis, clock):
    queue = Queue(redis, lambda: clock.now)
    assert await queue.commit(MATCH, 1, "first", {TASK.kind: NOW})
    return queue


async def test_one_of_many_writers_wins_and_only_its_work_is_marked(queue, clock, redis):
    kinds = [JobKind.SEAT_1, JobKind.PUBLIC, JobKind.LEDGER]

    written = await asyncio.gather(*(queue.commit(MATCH, 2, kind.value, {kind: NOW}) for kind in kinds))

    [winner] = (kind for kind, won in zip(kinds, written, strict=True) if won)
    assert await redis.hget(keys.key(MATCH), "record") == winner
    assert set(await due_tasks(queue, clock.now)) == {TASK, Task(MATCH, winner)}


async def test_one_of_many_workers_gets_the_lease(queue, clock):
    [lease] = filter(None, await asyncio.gather(*(queue.claim(TASK) for _ in range(5))))

    assert (lease.stored["record"], lease.in_doubt) == ("first", False)
    assert not await due_tasks(queue, clock.now)
    assert not await queue.release(lease, None)
    assert await queue.backlog() == (0, 0)


async def test_work_marked_during_a_lease_stays_due_after_it(queue):
    lease = await queue.claim(TASK)
    await queue.commit(MATCH, 2, "second", {TASK.kind: NOW})
    assert not await queue.claim(TASK)

    assert await queue.release(lease, None)

    assert (await queue.claim(TASK)).stored["record"] == "second"


async def test_a_commit_leases_to_the_local_worker_only_what_is_free_and_wanted_at_once(queue, clock):
    busy, given = await queue.claim(TASK), {}
    queue.on_due = given.__setitem__
    free = Task(MATCH, JobKind.SEAT_1)

    await queue.commit(MATCH, 2, "second", {TASK.kind: NOW, free.kind: NOW, JobKind.CLOCK: clock.now + 60})

    assert given.keys() == {TASK, free}
    assert given[TASK] is None
    assert (given[free].stored["record"], given[free].in_doubt) == ("second", False)
    assert not await queue.claim(free)
    assert await queue.release(busy, None)
    clock.now += LEASE_SECONDS  # the process died before it began
    assert (await queue.claim(free)).in_doubt


async def test_a_dead_workers_task_falls_due_again_and_its_lease_writes_nothing(queue, clock):
    first = await queue.claim(TASK)
    await queue.renew(first, DeliveryState(announced=1))
    clock.now += LEASE_SECONDS

    second = await queue.claim(TASK)

    assert second.in_doubt
    assert delivery_state(second, TASK.kind).announced == 1
    with pytest.raises(LeaseLost):
        await queue.renew(first, DeliveryState(announced=5))
    with pytest.raises(LeaseLost):
        await queue.release(first, None)
    assert await queue.owes(MATCH, TASK.kind)


async def test_a_renewed_lease_lasts(queue, clock):
    lease = await queue.claim(TASK)
    for _ in range(3):
        clock.now += LEASE_SECONDS - 1
        assert not await queue.claim(TASK)
        await queue.renew(lease)


async def test_new_work_does_not_cut_a_failed_tasks_wait_short(queue, clock):
    await queue.release(await queue.claim(TASK), clock.now + 30, failed=True)
    await queue.mark(TASK)
    assert not await queue.claim(TASK)

    clock.now += 30

    assert await queue.backlog() == (1, 30)
    retry = await queue.claim(TASK)
    assert (retry.failures, retry.in_doubt) == (1, True)


async def test_an_alarm_does_not_put_off_work_that_is_wanted_at_once(queue, clock):
    await queue.commit(MATCH, 2, "second", {TASK.kind: clock.now + 60})

    assert await due_tasks(queue, clock.now) == [TASK]


async def test_a_buried_subject_has_no_work_and_cannot_be_made_again(queue):
    lease = await queue.claim(TASK)

    await queue.bury(MATCH, marker_seconds=60)

    await queue.mark(TASK)
    with pytest.raises(LeaseLost):
        await queue.release(lease, None)
    assert await queue.backlog() == (0, 0)
    assert not await queue.commit(MATCH, 1, "again", {})


async def test_a_subject_of_the_wrong_type_has_no_work_and_can_be_buried(queue, clock, redis):
    await redis.set(keys.key(MATCH), "a string")

    await queue.mark(TASK)
    assert not await queue.claim(TASK)
    assert not await due_tasks(queue, clock.now)

    await queue.bury(MATCH, marker_seconds=60)
    assert not await redis.exists(keys.key(MATCH))


@pytest.mark.parametrize(("error", "wait"), [(TryLater("flood", 7), 7), (KeyError("a bug"), 0.1)])
async def test_a_job_that_fails_keeps_its_note_and_is_due_again(queue, clock, error, wait):
    async def job(lease):
        lease.state = DeliveryState(announced=2)
        raise error

    worker = Worker(queue, {keys.kind_of(TASK.subject): {TASK.kind: job}}, lambda: clock.now)
    worker.wake(TASK)
    await worker.finish(30)

    assert not await due_tasks(queue, clock.now)
    clock.now += wait
    assert delivery_state(await queue.claim(TASK), TASK.kind).announced == 2


async def test_a_worker_that_loses_its_lease_has_the_chat_redrawn(queue, clock):
    doubts = []

    async def job(lease):
        doubts.append(lease.in_doubt)
        if len(doubts) == 1:
            clock.now += LEASE_SECONDS
            await queue.release(await queue.claim(TASK), None)  # another process

    worker = Worker(queue, {keys.kind_of(TASK.subject): {TASK.kind: job}}, lambda: clock.now)
    worker.wake(TASK)
    await worker.finish(30)

    assert doubts == [False, True]
