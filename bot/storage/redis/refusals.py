"""Logs a spell in which Redis answers but takes no writes: once as it begins, and once when it is over."""

import logging
from time import monotonic

from redis.exceptions import ResponseError

log = logging.getLogger(__name__)

CALM_SECONDS = 5.0
"""A server at its memory limit takes some writes and refuses others, and that is all one spell."""

# In our own words, because redis-py's may quote the command, and with it a seed.
_CAUSES = {
    "OOM": "its memory is full (OOM): raise maxmemory",
    "MISCONF": "it can't write to its disk (MISCONF): see whether that is full",
    "READONLY": "it is a replica (READONLY): REDIS_URL should lead to the primary",
    "NOREPLICAS": "it has fewer replicas than min-replicas-to-write (NOREPLICAS)",
}


class RefusalLog:
    """Watches the replies. Only a command that was refused can show that the spell is over.

    Any other may be a read, a deletion, which a full server takes, or for a healthy node of a cluster.
    """

    def __init__(self) -> None:
        self._causes: set[str] = set()
        self._refused: set[tuple[object, ...]] = set()
        self._refused_at = 0.0
        self._taken_since = False

    def failed(self, command: tuple[object, ...], error: ResponseError) -> None:
        if (cause := _CAUSES.get(error.status_code or "")) is None:
            return
        if cause not in self._causes:
            log.error("Redis refuses writes, so moves fail, because %s", cause)
        self._causes.add(cause)
        if command:  # one pipeline can't be told from another
            self._refused.add(command)
        self._refused_at, self._taken_since = monotonic(), False

    def succeeded(self, command: tuple[object, ...]) -> None:
        if not self._causes:
            return
        self._taken_since |= command in self._refused
        if self._taken_since and monotonic() - self._refused_at >= CALM_SECONDS:
            log.warning("Redis takes writes again")
            self._causes.clear()
            self._refused.clear()
