"""Who takes the cores while a load runs."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import machine


class Meter:
    """After its `with` block, it holds the block's seconds, and the share of a core that each side took."""

    seconds: float
    bot: float
    children: float
    """Redis, and the process in which the computer thinks."""
    driver: float
    """This process: the players and the local Telegram."""

    def __init__(self, pid: int) -> None:
        self._pid = pid

    def __enter__(self) -> None:
        self._began, self._before = time.monotonic(), self._read()

    def __exit__(self, *error: object) -> None:
        self.seconds = time.monotonic() - self._began
        shares = {pid: (cpu - self._before.get(pid, 0)) / self.seconds for pid, cpu in self._read().items()}
        self.bot, self.driver = shares[self._pid], shares[os.getpid()]
        self.children = sum(share for pid, share in shares.items() if pid not in (self._pid, os.getpid()))

    def _read(self) -> dict[int, float]:
        return {pid: machine.cpu_seconds(pid) for pid in (os.getpid(), *_family(self._pid))}


def _family(pid: int) -> Iterator[int]:
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from _family(int(child))
