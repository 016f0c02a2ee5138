"""What a long command needs: a progress bar, and a clean end when it is told to stop."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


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
    shape = "{l_bar}{bar}| {remaining} left" if total else "{desc}: {n:,}"
    # The size is given because tqdm draws nothing on a terminal that reports none, as a container's may.
    with tqdm(desc=step, total=total, bar_format=shape, ncols=60, nrows=24, leave=False, disable=None) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        yield show
        bar.refresh()
