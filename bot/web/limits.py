"""How much one client may ask of one replica. docs/mini-app.md lists these."""

import sys
import time
from collections import OrderedDict
from collections.abc import Hashable

from bot.web.errors import TooFast

LARGEST_BODY = 1024
BODY_SECONDS = 5.0
BURST = 100
PER_SECOND = 20
FREE_PER_MOVE = 4
"""So many requests are given back for each move that is played, so that no one is refused for being quick."""

LARGEST_FRAME = 8192
HELLO_SECONDS = 5.0
SILENCE_SECONDS = 90.0
POLL_SECONDS = 10.0
"""How long a poll is held if there is no news. A page that is gone is missed only after that."""
SOCKETS_PER_PLAYER = 5
"""And as many held polls."""
UNNAMED_SOCKETS = 256
"""Sockets that have yet to say who they are."""
_SOCKETS = 20_000
_OTHER_FILES = 512
"""Left for Redis, Telegram and plain requests, which must work however many sockets there are."""


class Rate:
    """A burst, and then so many a second."""

    def __init__(self) -> None:
        self._rested_at: OrderedDict[Hashable, float] = OrderedDict()

    def spend(self, who: Hashable) -> None:
        """Count one request. Raises `TooFast`."""
        now, rested_at = time.monotonic(), self._rested_at
        while rested_at and next(iter(rested_at.values())) <= now:
            rested_at.popitem(last=False)
        debt = max(rested_at.get(who, now) - now, 0) + 1 / PER_SECOND
        if debt > BURST / PER_SECOND:
            raise TooFast
        rested_at[who] = now + debt
        rested_at.move_to_end(who)

    def give_back(self, who: Hashable, count: int) -> None:
        if who in self._rested_at:
            self._rested_at[who] -= count / PER_SECOND


def make_room_for_sockets() -> int:
    """Raise the limit on open files, which is often 1,024. Returns how many sockets fit."""
    if sys.platform == "win32":
        return _SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _SOCKETS + _OTHER_FILES
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _OTHER_FILES, files // 2)
