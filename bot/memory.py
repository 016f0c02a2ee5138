"""Keeps the process small, and the garbage collector's pauses rare."""

import asyncio
import ctypes
import gc
import platform
from functools import cache

_TRIM_SECONDS = 10
_GROWTH_BEFORE_COLLECTING = 20_000


def collect_rarely() -> None:
    """Look for cycles only once the number of objects has really grown.

    Play makes almost no cycles. At Python's default threshold, the presses in hand are enough to set off
    collections, and a full one stops every match while it walks the cached positions.
    """
    gc.set_threshold(_GROWTH_BEFORE_COLLECTING)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def trim() -> None:
    """Give freed memory back to the system.

    glibc keeps the gaps that pictures and network buffers leave between long-lived objects, so without this
    the process grows slowly, though what it holds does not.
    """
    if glibc := _glibc():
        glibc.malloc_trim(0)


async def keep_trimming() -> None:
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        trim()
