"""The embedded server's folder, looked at with no lock taken and nothing made."""

import mmap
import os
import re
import shutil
from pathlib import Path

from bot.cli.check.findings import Finding, failed, ok, warning
from bot.features.restore.store import keyspace
from bot.storage.redis.binary import installed_server

_MIB = 2**20
_LITTLE_ROOM = 100 * _MIB


def room(home: Path) -> Finding:
    nearest = next(folder for folder in (home / "redis", home, *home.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return failed(
            "Data folder", f"can't write to {nearest}. Check DATA_DIR, and run this as the bot's user"
        )
    free = shutil.disk_usage(nearest).free
    text = f"{home}, with {free // _MIB:,} MiB free"
    if free < _MIB:
        return failed("Data folder", f"{text}, so play stops. Free some space")
    # Redis compacts its files by writing a second copy.
    if free < _LITTLE_ROOM + sum(file.stat().st_size for file in _files(home)):
        return warning("Data folder", f"{text}, and when it is full, play stops. Free some space")
    return ok("Data folder", text)


def program() -> Finding:
    if found := installed_server():
        return ok("Embedded Redis", f"not running; the bot starts {found}, durable and with no eviction")
    return warning(
        "Embedded Redis",
        "none of version 7 or newer is on PATH, so a start will download it from conda-forge",
    )


def owner_in_files(home: Path) -> str | None:
    """The id of the data's bot, from the files' last command for it: a SET, or a restore's APPEND."""
    key = f"\r\n${len(keyspace.OWNER)}\r\n{keyspace.OWNER}\r\n".encode()
    for path in reversed(_files(home)):
        if path.stat().st_size:
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                start = max(data.rfind(command + key) for command in (b"SET", b"APPEND"))
                if start >= 0:
                    value = re.match(rb"\$\d+\r\n(.*)\r\n", data[start : start + 256].partition(key)[2])
                    return value[1].decode(errors="replace") if value else None
    return None


def _files(home: Path) -> list[Path]:
    """The data files, in the order in which Redis reads them."""
    return [
        manifest.with_name(name)
        for manifest in home.glob("redis/appendonlydir/*.manifest")
        for name in re.findall(r"^file (\S+) .*type [bi]", manifest.read_text(errors="replace"), re.MULTILINE)
    ]
