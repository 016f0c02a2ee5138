"""Does the stored work: leases each due task, runs its job, and tries again later if that fails."""

import asyncio
import itertools
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot.backoff import backoff
from bot.errors import Damaged, NewerFormat, TryLater
from bot.storage import keys
from bot.storage.queue import LEASE_SECONDS, JobKind, Lease, LeaseLost, Queue, Task
from bot.storage.redis.connection import UNAVAILABLE

log = logging.getLogger(__name__)

Job = Callable[[Lease], Awaitable[float | None]]
"""Does a task's work, and returns when it is next due, if ever."""

POLL_SECONDS = 0.5
"""How soon an alarm, or the work of a process that died, is noticed. This process's own starts at once."""
_POLLS_PER_IDLE_READ = 4
_PER_TAG = 16
_MAX_POLLED = 500
_MAX_BACKOFF_SECONDS = 15.0
_AWAY_SECONDS = 0.2
_TOGETHER_SECONDS = 0.03


@dataclass
class _Jobs:
    """Those that one commit has leased."""

    working: int = 0
    is_awaited: bool = False
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Worker:
    def __init__(self, queue: Queue, jobs: dict[str, dict[JobKind, Job]], wall: Callable[[], float]) -> None:
        """`jobs` go by the kind of subject. From now on, work that this process makes due starts at once."""
        self.jobs = jobs
        self._queue = queue
        self._wall = wall
        self._running: dict[Task, asyncio.Task[None]] = {}
        self._woken: dict[Task, Lease | None] = {}
        self._leases: dict[Task, Lease] = {}
        self._commits: dict[str, _Jobs] = {}
        """By the token that a commit's leases share."""
        self._stopped = False
        self._polls = itertools.count()
        self._first_due: dict[int, float] = {}
        queue.on_due = self.wake

    @property
    def is_idle(self) -> bool:
        return not self._running

    def wake(self, task: Task, lease: Lease | None = None) -> None:
        """Serve a task. With no lease given, it tries to get one."""
        if self._stopped:
            return
        self._woken[task] = lease or self._woken.get(task)
        if task not in self._running:
            self._running[task] = asyncio.create_task(self._serve(task))

    async def poll(self) -> None:
        """Start whatever is due, for ever."""
        away = False
        while True:
            found: list[Task] = []
            try:
                if len(self._running) < _MAX_POLLED:
                    found = [task for task in await self._due() if task not in self._running]
                if away:
                    log.info("Redis is back")
                away = False
            except UNAVAILABLE as error:
                if not away:
                    log.warning("Redis is away, and play will resume when it is back: %s", error)
                away = True
            except Exception:
                log.exception("The due work could not be read")
            for task in found:
                self.wake(task)
            await asyncio.sleep(POLL_SECONDS if len(found) < _PER_TAG else POLL_SECONDS / 10)

    async def _due(self) -> list[Task]:
        """Unless another process is working, read only the tags that are touched or due, or one in turn."""
        now, polls = self._wall(), next(self._polls)
        touched, self._queue.touched = self._queue.touched, set()
        tags = [tag for tag in keys.TAGS if tag in touched or self._first_due.get(tag, 0) <= now]
        if await self._queue.pulse.is_felt():
            tags = list(keys.TAGS)
        elif not tags and polls % _POLLS_PER_IDLE_READ == 0:
            tags = [polls // _POLLS_PER_IDLE_READ % len(keys.TAGS)]
        for tag in tags:
            self._first_due.pop(tag, None)
        ahead = await self._queue.ahead(tags, _PER_TAG) if tags else {}
        self._first_due.update((tag, tasks[0][1] if tasks else math.inf) for tag, tasks in ahead.items())
        return [task for tasks in ahead.values() for task, at in tasks if at <= now]

    async def renew(self) -> None:
        """Keep the leases of slow jobs alive, for ever."""
        renewing: set[Task] = set()

        async def renew_one(lease: Lease) -> None:
            with suppress(Exception):  # a job whose lease is lost finds that out when it next writes
                await self._queue.renew(lease)
            renewing.remove(lease.task)

        # None waits for another, whose node of a cluster may hang for longer than a lease lasts.
        async with asyncio.TaskGroup() as group:
            while True:
                held = list(self._leases.values())
                await asyncio.sleep(LEASE_SECONDS / 5)
                for lease in held:
                    if self._leases.get(lease.task) is lease and lease.task not in renewing:
                        renewing.add(lease.task)
                        group.create_task(renew_one(lease))

    async def finish(self, seconds: float) -> None:
        """Let the work in hand finish. Whatever is cut short stays due."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running.values())
        self._stopped = True
        for running in self._running.values():
            running.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _serve(self, task: Task) -> None:
        try:
            while task in self._woken:
                if lease := self._woken.pop(task) or await self._queue.claim(task):
                    await self._hold(lease)
        except UNAVAILABLE:
            pass  # the task stays due, and the poll reports the outage
        except Exception:
            log.exception("%s could not be leased", task)
        finally:
            self._woken.pop(task, None)
            del self._running[task]

    async def _hold(self, lease: Lease) -> None:
        task = lease.task
        self._leases[task] = lease
        try:
            async with self._beside_others(lease):
                next_at, failure = await self._work(lease)
            if await self._release(lease, next_at, failure):
                self.wake(task)
            elif next_at and (wait := next_at - self._wall()) < 4 * POLL_SECONDS:
                asyncio.get_running_loop().call_later(wait + 0.002, self.wake, task)
        except LeaseLost:
            # Our last call may have landed after the new holder's.
            await self._queue.mark(task, doubt=True)
        finally:
            del self._leases[task]

    @asynccontextmanager
    async def _beside_others(self, lease: Lease) -> AsyncIterator[None]:
        """After a job, wait a moment for the others of its commit, so that one call to Redis releases all."""
        jobs = self._commits.setdefault(lease.token, _Jobs())
        jobs.working += 1
        try:
            yield
        finally:
            jobs.working -= 1
            if not jobs.working:
                del self._commits[lease.token]
        if jobs.working:
            jobs.is_awaited = True
            with suppress(TimeoutError):
                async with asyncio.timeout(_TOGETHER_SECONDS):
                    await jobs.ended.wait()
        elif jobs.is_awaited:
            jobs.ended.set()
            await asyncio.sleep(0)  # the others wake in the next pass of the loop

    async def _release(self, lease: Lease, next_at: float | None, failure: Exception | None) -> bool:
        """End a lease. It waits for Redis, because a note that isn't written may mean work done twice."""
        refused = isinstance(failure, TryLater) and failure.had_no_effect
        while True:
            with suppress(*UNAVAILABLE):
                return await self._queue.release(lease, next_at, failed=failure is not None, refused=refused)
            await asyncio.sleep(_AWAY_SECONDS)

    async def _work(self, lease: Lease) -> tuple[float | None, Exception | None]:
        """Run a task's job. Returns when it is next due, and the failure, if that is why."""
        wait = backoff(lease.failures + 1, first=0.1, longest=_MAX_BACKOFF_SECONDS)
        failure: Exception
        try:
            jobs = self.jobs.get(keys.kind_of(lease.subject), {})
            if lease.task.kind not in jobs:
                raise TryLater("this version has no job for it", seconds=60)
            return await jobs[lease.task.kind](lease), None
        except LeaseLost:
            raise
        except UNAVAILABLE as error:
            failure, wait = error, _AWAY_SECONDS
        except Damaged as error:
            log.error("%s: its %s work is set aside", error, lease.task.kind)
            return None, None
        except NewerFormat as error:
            log.error("%s", error)
            failure, wait = error, 60
        except TryLater as error:
            failure, wait = error, error.seconds or wait
            level = logging.WARNING if lease.failures else logging.INFO
            log.log(level, "%s waits %.1f s: %s", lease.task, wait, error)
        except Exception as error:
            log.exception("%s failed", lease.task)
            failure = error
        return self._wall() + wait, failure
