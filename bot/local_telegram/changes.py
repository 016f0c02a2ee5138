"""Waiting for a condition without polling."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Changes:
    """Checks each waiter's condition at every change, so even a state that lasts no time is seen."""

    def __init__(self) -> None:
        self.count = 0
        self._waiters: dict[asyncio.Future[Any], Callable[[], object]] = {}

    def notify(self) -> None:
        self.count += 1
        for future, condition in self._waiters.items():
            if future.done():
                continue
            try:
                if value := condition():
                    future.set_result(value)
            except Exception as error:  # The condition's author should see it, not whoever made the change.
                future.set_exception(error)

    async def after(self, count: int) -> None:
        """Wait for a change later than the one with this number."""
        await self.until(lambda: self.count > count, within=None)

    async def until(
        self, condition: Callable[[], T | None], within: float | None, explain: Callable[[], str] = str
    ) -> T:
        """The condition's first true value, or a TimeoutError that says `explain()`."""
        if value := condition():
            return value
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiters[future] = condition
        try:
            async with asyncio.timeout(within):
                return await future
        except TimeoutError:
            raise TimeoutError(explain()) from None
        finally:
            del self._waiters[future]
