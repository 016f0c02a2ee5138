"""What a long command needs: a line of progress, and a clean end when it is told to stop."""

import asyncio
import math
import signal
import sys
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

_REDRAW_SECONDS = 0.2


def run_stoppable(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM and a closed terminal unwind the work as Ctrl-C does, and raise `KeyboardInterrupt` too."""

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await task

    try:
        asyncio.run(main())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


@contextmanager
def progress(step: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. It shows only on a terminal, and leaves nothing."""
    is_terminal, drawn_at = sys.stderr.isatty(), -math.inf

    def show(done: int) -> None:
        nonlocal drawn_at
        if is_terminal and time.monotonic() - drawn_at >= _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            amount = f"{done / total:.0%}" if total else f"{done:,}"
            print(f"\r{step}: {amount}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if is_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
