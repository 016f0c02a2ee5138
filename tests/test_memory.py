import gc
import os
import platform
import weakref

import pytest

from benchmarks.speed.machine import resident_mib
from bot import memory


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's allocator is trimmed")
def test_the_gaps_between_live_objects_are_given_back():
    blocks = [b"x" * 100_000 for _ in range(1000)]
    del blocks[::2]
    before = resident_mib(os.getpid())

    memory.trim()

    assert before - resident_mib(os.getpid()) > 30


@pytest.fixture
def collecting_rarely():
    thresholds = gc.get_threshold()
    memory.collect_rarely()
    gc.collect()
    yield
    gc.set_threshold(*thresholds)


def test_objects_that_come_and_go_set_off_no_collection(collecting_rarely):
    before = gc.get_stats()

    for _ in range(50):
        in_hand = [[] for _ in range(5000)]
        in_hand.clear()

    assert gc.get_stats() == before


def test_cycles_are_still_collected(collecting_rarely):
    class Cycle:
        def __init__(self):
            self.itself = self

    first = weakref.ref(Cycle())

    for _ in range(100_000):
        Cycle()

    assert first() is None
