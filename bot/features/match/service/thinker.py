"""The code of the thinking process. It imports little, so that the process starts quickly and stays small."""

import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection

from bot.ai import strategy
from bot.game import Move, View


def serve(pipe: Connection) -> None:
    """Answer each call with its value and its failure, one of them None, until the bot hangs up."""
    _end_with_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            call = pipe.recv()
            try:
                pipe.send((call(), None))
            except Exception as failure:
                failure.add_note("".join(traceback.format_tb(failure.__traceback__)))  # pickling drops it
                pipe.send((None, failure))


def _end_with_parent() -> None:
    """End when the bot does, even if it is killed, and not on a Ctrl-C that the bot is still acting on."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def choose(level: str, seed: int, view: View, scores: tuple[int, int]) -> Move:
    return strategy(level, seed=seed).choose(view, scores=scores)
