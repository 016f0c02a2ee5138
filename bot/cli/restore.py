"""`gin-rummy-bot restore FILE`."""

import asyncio
import os
import shutil
import time
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import IO
from zoneinfo import ZoneInfo

from bot.cli.backup_file import Reader
from bot.cli.terminal import progress, run_stoppable
from bot.errors import StartupError
from bot.features.restore.service import restores
from bot.settings import Settings, load_settings
from bot.storage.redis.connection import FAILURES, Client, open_redis
from bot.storage.redis.pieces import Piece
from bot.storage.store import Store

_BATCH_BYTES = 2**19


def run(path: Path, *, force: bool, is_move: bool) -> int:
    run_stoppable(restore(load_settings(), path, force=force, is_move=is_move))
    return 0


async def restore(settings: Settings, path: Path, *, force: bool = False, is_move: bool = False) -> None:
    """`is_move`: the operator says that nothing has been played since the backup."""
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
    with progress("Checking", size) as show:
        for _ in backup.pieces():
            show(file.tell())
            await asyncio.sleep(0)  # where Ctrl-C gets in
    async with open_redis(settings.redis_url, settings.data_dir) as redis:
        # The embedded server has just been opened under the lock that a running bot holds.
        is_shared = settings.redis_url is not None
        days = await restores.begin(redis, force=force, is_shared=is_shared, keeps_days=not is_move)
        with progress("Restoring", size) as show:
            await _write(redis, backup.pieces(), lambda: show(file.tell()))
        with progress("Running matches") as show:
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


async def _write(redis: Client, pieces: Iterable[Piece], on_batch: Callable[[], None]) -> None:
    pipeline, size = redis.pipeline(transaction=False), 0
    for piece in pieces:
        for command in piece.commands():
            pipeline.execute_command(*command)
        size += len(piece.key) + sum(map(len, piece.items))
        if size >= _BATCH_BYTES:
            await pipeline.execute()
            size = 0
            on_batch()
    await pipeline.execute()
