"""`gin-rummy-bot backup FILE` and `gin-rummy-bot restore FILE`."""

import asyncio
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO
from zoneinfo import ZoneInfo

from tqdm import tqdm

from bot.cli.backup_file import Reader, writing
from bot.errors import StartupError
from bot.features.restore.service import restores
from bot.features.restore.store import keyspace
from bot.settings import Settings
from bot.storage import keys
from bot.storage.redis.connection import FAILURES, Client, open_redis, reach_redis
from bot.storage.redis.snapshot import snapshot
from bot.storage.store import Store


async def back_up(settings: Settings, path: Path) -> None:
    try:
        async with reach_redis(settings.redis_url, settings.data_dir) as redis:
            await _copy(redis, path)
    except FAILURES as error:
        raise StartupError(f"Redis failed, so no backup was made: {str(error) or 'no reply'}") from None
    except OSError as error:
        raise StartupError(f"Can't write {path}, so no backup was made: {error.strerror}") from None


async def _copy(redis: Client, path: Path) -> None:
    count = 0
    with writing(path) as write, _progress("Keys read") as show:
        async with aclosing(snapshot(redis, keys.PREFIX)) as pieces:
            async for piece in pieces:
                if piece.key == keyspace.MARKER.encode():
                    raise keyspace.Unfinished
                write(piece)
                show(count := count + piece.is_first)
        if not count:
            raise StartupError("Redis holds none of the bot's data: check DATA_DIR, or REDIS_URL")


async def restore(settings: Settings, path: Path, *, force: bool = False, is_move: bool = False) -> None:
    """Load a backup. `is_move`: the operator says that nothing has been played since the backup."""
    try:
        with path.open("rb") as file:
            await _restore(settings, file, Reader(file, str(path)), force, is_move)
    except FAILURES as error:
        cause = str(error) or "no reply"
        if settings.redis_url is None:  # on a full disk the embedded server ends with no word
            free = shutil.disk_usage(settings.data_dir).free
            cause = f"the disk that holds {settings.data_dir} has {free // 2**20:,} MiB free; {cause}"
        raise StartupError(f"Redis failed, so the restore has to be run again: {cause}") from None
    except OSError as error:
        raise StartupError(f"Can't read {path}: {error.strerror or 'it has to be a plain file'}") from None


async def _restore(settings: Settings, file: IO[bytes], backup: Reader, force: bool, is_move: bool) -> None:
    size = os.fstat(file.fileno()).st_size
    with _progress("Checking", size) as show:
        for _ in backup.pieces():
            show(file.tell())
            await asyncio.sleep(0)  # where Ctrl-C gets in
    async with open_redis(settings.redis_url, settings.data_dir) as redis:
        # The embedded server has just been opened under the lock that a running bot holds.
        is_shared = settings.redis_url is not None
        days = await keyspace.clear(redis, force=force, is_shared=is_shared, keeps_days=not is_move)
        with _progress("Restoring", size) as show:
            await keyspace.write(redis, backup.pieces(), lambda: show(file.tell()))
        with _progress("Running matches") as show:
            store, lost_since = Store(redis, time.time), None if is_move else backup.made
            running = await restores.finish(store, show, lost_since, days)
    made = datetime.fromtimestamp(backup.made, ZoneInfo(settings.timezone))
    print(
        f"Restored the backup of {made:%Y-%m-%d %H:%M %Z}. Running matches: {running:,}. Now start the bot."
    )
    if running and not is_move:
        print(
            "Their cards may be known, so they will go on unrated, or in a tournament start anew. "
            "If nothing has been played since the backup, restore it again with --force --move."
        )


@contextmanager
def _progress(step: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar, if this is a terminal, until the block ends. Gives a function to call with what is done."""
    shape = "{l_bar}{bar}| {remaining} left" if total else "{desc}: {n:,}"
    # The size is given because tqdm draws nothing on a terminal that reports none, as a container's may.
    with tqdm(desc=step, total=total, bar_format=shape, ncols=60, nrows=24, leave=False, disable=None) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        yield show
        bar.refresh()
