"""The time, size and memory of `backup` and `restore`: `python -m benchmarks.backup [MATCHES ...]`."""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.speed import archive, machine
from bot.storage.redis.connection import open_redis
from bot.storage.store import Store


async def command(data_dir: Path, *words: str | Path) -> str:
    """Its time from start to exit, and its CPU time and peak memory, without those of Redis."""
    env = os.environ | {"DATA_DIR": str(data_dir), "REDIS_URL": "", "PYTHONPATH": str(Path.cwd())}
    began, peak, cpu = time.monotonic(), 0.0, 0.0
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", *words, env=env, cwd=data_dir.parent, stdout=asyncio.subprocess.DEVNULL
    )
    while process.returncode is None:
        with suppress(OSError, IndexError):  # it has just ended
            peak, cpu = machine.resident_mib(process.pid, peak=True), machine.cpu_seconds(process.pid)
        await asyncio.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"{words[0]} failed")
    return f"{time.monotonic() - began:.0f} s, {cpu:.0f} s of CPU, {peak:.0f} MiB"


async def measure(folder: Path, matches: int) -> str:
    file = folder / "backup.gz"
    async with open_redis(None, folder / "source") as redis:
        await archive.fill(redis, matches)
        lists = Store(redis, time.time).lists
        before = await redis.dbsize(), await lists.count_running()
        backup = await command(folder / "source", "backup", file)
    restore = await command(folder / "target", "restore", file)
    async with open_redis(None, folder / "target") as redis:
        added = await redis.keys("gin:*:owed") + await redis.keys("gin:*:pulse")  # for the tables to be sent
        if (await redis.dbsize() - len(added), await lists.count_running()) != before:
            raise SystemExit("The restored data differs")
    return f"| {matches:,} | {before[0]:,} | {file.stat().st_size / 2**20:.1f} MiB | {backup} | {restore} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", type=int, default=[10_000, 100_000])
    counts = parser.parse_args().matches
    print(machine.hardware(Path(tempfile.gettempdir())))
    print("| Matches | Keys | File | `backup` | `restore` |\n|---|---|---|---|---|")
    for matches in counts:
        with tempfile.TemporaryDirectory() as folder:
            print(asyncio.run(measure(Path(folder), matches)), flush=True)


if __name__ == "__main__":
    main()
