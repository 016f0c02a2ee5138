"""Any key as plain pieces of a bounded size: how one is read, and how it is written back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

Command = tuple[bytes | str | int, ...]

GONE = "none"
"""The type of a key that doesn't exist."""
START = b"0"
_ITEMS = 500
_BYTES = 2**16
_SCANS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}
_ADDS = {"string": "APPEND", "hash": "HSET", "set": "SADD", "zset": "ZADD", "list": "RPUSH", "stream": "XADD"}
TYPES = frozenset(_ADDS)


class Piece(NamedTuple):
    key: bytes
    type: str
    items: list[bytes]
    """The arguments of the command that adds to such a key."""
    is_first: bool = True
    """It replaces whatever the key held."""
    expires_at: int | None = None
    """In Unix milliseconds. Only a key's last piece has it: a time that has passed deletes the key."""

    def commands(self) -> Iterator[Command]:
        if self.is_first:
            yield "UNLINK", self.key
        if self.items:
            # `check` looks for a SET in the files of a stopped server.
            name = "SET" if self.type == "string" and self.is_first else _ADDS[self.type]
            yield name, self.key, *self.items
        if self.expires_at is not None:
            yield "PEXPIREAT", self.key, self.expires_at


def read_command(key: bytes, kind: str, cursor: bytes) -> Command:
    if kind in _SCANS:
        return _SCANS[kind], key, cursor, "COUNT", _ITEMS
    if kind == "stream":
        return "XRANGE", key, b"(" + cursor, "+", "COUNT", 1
    name, size = ("GETRANGE", _BYTES) if kind == "string" else ("LRANGE", _ITEMS)
    return name, key, cursor, int(cursor) + size - 1


def parse(kind: str, cursor: bytes, reply: Any) -> tuple[list[bytes], bytes | None]:
    """The items in the reply to `read_command`, and the next cursor if there is more."""
    if kind in _SCANS:
        following, items = reply
        # Reversed, so that each score comes before its member.
        return items[::-1] if kind == "zset" else items, None if following == START else following
    if kind == "stream":
        return ([reply[0][0], *reply[0][1]], reply[0][0]) if reply else ([], None)
    items, size = ([reply], _BYTES) if kind == "string" else (reply, _ITEMS)
    return items, b"%d" % (int(cursor) + size) if len(reply) == size else None
