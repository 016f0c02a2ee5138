"""Redis, the work queue and game time, behind one object."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.storage.clock import Clock
from bot.storage.queue import Queue
from bot.storage.redis.connection import Client

T = TypeVar("T")


class Store:
    digest: Callable[..., str]
    """Names a key that must hold no one's id. It takes the token, so only a running bot sets it."""

    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.redis = redis
        self.clock = Clock(redis, wall)
        self.queue = Queue(redis, wall)
        self._parts: dict[object, Any] = {}

    def of(self, part: Callable[["Store"], T]) -> T:
        """A feature's own store, by its class. Each is made once."""
        if part not in self._parts:
            self._parts[part] = part(self)
        made: T = self._parts[part]
        return made
