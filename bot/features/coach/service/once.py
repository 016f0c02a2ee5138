"""Long work that is done once, however many ask for it."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

_KEPT = 32


class Once(Generic[T]):
    """Keeps the latest results. Work goes on even if whoever asked for it stops waiting."""

    def __init__(self) -> None:
        self.running: dict[Hashable, asyncio.Task[T]] = {}
        self._latest: dict[Hashable, T] = {}

    async def get(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if key in self._latest:
            return self._latest[key]
        if key not in self.running:
            self.running[key] = asyncio.create_task(self._do(key, work))
        return await asyncio.shield(self.running[key])

    async def _do(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        try:
            result = self._latest[key] = await work()
        finally:
            del self.running[key]
        if len(self._latest) > _KEPT:
            del self._latest[next(iter(self._latest))]
        return result
