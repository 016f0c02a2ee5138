"""A backup's file: gzipped lines of JSON. A header, a line per piece, and an end mark with a checksum."""

import gzip
import hashlib
import json
import os
import stat
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bot import __version__
from bot.errors import StartupError
from bot.storage.redis.pieces import Piece

VERSION = 1
_OPENING = b'{"gin-rummy-bot backup":'
_GZIP = b"\x1f\x8b"
_HEAD = 512
"""Enough for the header, and for telling other kinds of file."""


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Piece], None]]:
    """Write a backup. It appears, or replaces an older one, only if the block ends well. Raises `OSError`."""
    _check_replaceable(path)
    if path.is_symlink():
        path = path.resolve()
    handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file, streaming(file) as write:
            yield write
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def streaming(file: IO[bytes]) -> Iterator[Callable[[Piece], None]]:
    """Write a backup to an open file or pipe. It gets its end mark only if the block ends well."""
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        digest = hashlib.sha256()

        def write(line: bytes) -> None:
            digest.update(line)
            packed.write(line)

        write(_line({"gin-rummy-bot backup": VERSION, "made": int(time.time()), "by": __version__}))
        yield lambda piece: write(_line(_encoded(piece)))
        packed.write(_end_mark(digest.hexdigest()))
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


class Reader:
    """Reads an open backup, as often as asked. A fault raises `StartupError` where it is met."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        self.made = 0
        """When the backup was made, in Unix time. Known once the reading has begun."""

    def pieces(self) -> Iterator[Piece]:
        try:
            if kind := _other_kind(self._file):
                raise StartupError(f"{self._name} is {kind}")
            self._file.seek(0)
            with gzip.GzipFile(fileobj=self._file) as packed:
                yield from self._pieces(packed)
        except EOFError:
            raise StartupError(f"{self._name} is cut short: copy it again, or take another backup") from None
        except (gzip.BadGzipFile, zlib.error, ValueError, TypeError, KeyError, AttributeError):
            raise StartupError(f"{self._name} is damaged: copy it again, or take another backup") from None

    def _pieces(self, packed: gzip.GzipFile) -> Iterator[Piece]:
        line = packed.readline(_HEAD)
        header, digest = json.loads(line), hashlib.sha256(line)
        if header["gin-rummy-bot backup"] > VERSION:
            raise StartupError(f"{self._name} was made by a newer version of the bot: upgrade this one")
        self.made = int(header["made"])
        while (line := packed.readline()).startswith(b"[") and line.endswith(b"\n"):
            digest.update(line)
            key, kind, items, is_first, expires_at = json.loads(line)
            yield Piece(_bytes(key), kind, list(map(_bytes, items)), is_first, expires_at)
        if not line.endswith(b"\n"):
            raise EOFError
        if line != _end_mark(digest.hexdigest()) or packed.read(1):
            raise ValueError


def _other_kind(file: IO[bytes]) -> str | None:
    """What the file is, if it is no backup."""
    file.seek(0)
    start = head = file.read(_HEAD)
    if not start:
        return "empty"
    if is_packed := start.startswith(_GZIP):
        file.seek(0)
        head = gzip.GzipFile(fileobj=file).read(_HEAD)
    if head.startswith(_OPENING):
        return None if is_packed else "a backup that has been unpacked: gzip it again"
    if head.startswith((b"REDIS", b"VALKEY")):
        return "a Redis snapshot (RDB), and not a file of `backup`: docs/operating.md says how to load one"
    if head[257:262] == b"ustar":
        return "a tar archive, and not a file of `backup`: if it holds a data folder, unpack it into DATA_DIR"
    return "not a file that `gin-rummy-bot backup` made"


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise StartupError(f"{path} is a folder or a device: name a file")
    with path.open("rb") as file:
        try:
            is_backup = _other_kind(file) in (None, "empty")
        except (EOFError, gzip.BadGzipFile, zlib.error):
            is_backup = False
    if not is_backup:
        raise StartupError(f"{path} exists and is not a backup, so it is left alone: name another file")


def _encoded(piece: Piece) -> list[object]:
    return [_text(piece.key), piece.type, list(map(_text, piece.items)), piece.is_first, piece.expires_at]


def _end_mark(checksum: str) -> bytes:
    return _line({"end": True, "sha256": checksum})


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _text(value: bytes) -> str:
    return value.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
