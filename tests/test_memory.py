import os
import platform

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
