"""Loopback ports for servers that a test starts, and perhaps stops and starts again.

A port is idle before its server starts and during a restart, so finding it idle doesn't make it ours. Each
process therefore claims a block of ports by holding the block's first, and gives out each of the rest once.
"""

import random
import socket
from contextlib import ExitStack

BLOCK = 100
# Below those that the system gives to outgoing connections.
FIRST_PORTS = range(10_000, 32_000, BLOCK)


def _binds(holder, port):
    try:
        holder.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True


def _claimed_ports():
    with ExitStack() as claims:
        for first in random.SystemRandom().sample(FIRST_PORTS, len(FIRST_PORTS)):
            if _binds(claims.enter_context(socket.socket()), first):
                yield from range(first + 1, first + BLOCK)


_PORTS = _claimed_ports()


def free_port():
    """A port that no other caller gets, in this process or another, for as long as this process runs."""
    for port in _PORTS:
        with socket.socket() as probe:
            if _binds(probe, port):
                return port
    raise RuntimeError("every block of test ports is taken")
