"""Gives freed memory back to the system.

glibc keeps the gaps that pictures and network buffers leave between long-lived objects, so without this
the process grows slowly, though what it holds does not.
"""

import asyncio
import ctypes
import platform
from functools import cache

_TRIM_SECONDS = 10


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def trim() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


async def keep_trimming() -> None:
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        trim()
