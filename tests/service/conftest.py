import time

import pytest

from bot.store.store import Store


@pytest.fixture
async def store(redis):
    """No worker runs: a test leases the work that it wants done."""
    store = Store(redis, time.time)
    await store.clock.beat()
    return store
