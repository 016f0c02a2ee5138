"""The code of the thinking process. It imports little, so that the process starts quickly and stays small."""

import os
import signal
import threading
from multiprocessing import parent_process

from bot.ai import strategy
from bot.game import Move, View


def follow_parent() -> None:
    """End when the bot does, even if it is killed, and not on a Ctrl-C that the bot is still acting on."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def choose(level: str, seed: int, view: View, scores: tuple[int, int]) -> Move:
    return strategy(level, seed=seed).choose(view, scores=scores)
