"""`gin-rummy-bot backup FILE` and `gin-rummy-bot restore FILE`."""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, aclosing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO
from zoneinfo import ZoneInfo

from tqdm import tqdm

from bot.cli.backup_file import Reader, streaming, writing
from bot.errors import StartupError, Unreadable
from bot.features.admin.service.backups import Backups
from bot.features.restore.service import restores
from bot.features.restore.store import keyspace, lock
from bot.logs import RedactingFormatter
from bot.settings import Settings
from bot.storage import keys
from bot.storage.redis.connection import FAILURES, Client, open_redis, reach_redis
from bot.storage.redis.pieces import Piece
from bot.storage.redis.snapshot import snapshot
from bot.storage.store import Store

_LONGEST_CAUSE = 500
_UNRECORDED: tuple[type[Exception], ...] = (Unreadable, *FAILURES)


async def back_up(settings: Settings, path: Path | None, *, is_by_hand: bool = False) -> None:
    """Make a backup, with no `path` to standard output, and record how it went for the bot's operators.

    Whoever makes one by hand sees its failure, and has promised no next one.
    """
    if path is None and (sys.stdout is None or sys.stdout.isatty()):
        raise StartupError(
            "A backup is not for a terminal: send it to a file or a pipe, as in `backup - > FILE`"
        )
    with _explaining(settings, path):
        async with reach_redis(settings.redis_url, settings.data_dir) as redis:
            backups, began = Backups(Store(redis, time.time)), time.time()
            try:
                with _explaining(settings, path):
                    await _copy(redis, path)
            except StartupError as error:
                with suppress(*_UNRECORDED):  # then the bot finds the backup overdue
                    if not is_by_hand and await keyspace.has_owner(redis):
                        cause = RedactingFormatter(settings).redact(str(error))
                        await backups.note_failure(cause[:_LONGEST_CAUSE].encode(errors="replace").decode())
                raise
            try:
                if await keyspace.has_owner(redis):
                    await backups.note_success(began, is_by_hand=is_by_hand)
            except _UNRECORDED as error:
                kind = type(error).__name__  # its words may quote a command
                print(f"The backup is good, but the bot can't be told of it ({kind})", file=sys.stderr)


@contextmanager
def _explaining(settings: Settings, path: Path | None) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise StartupError(f"Redis failed, so no backup was made: {_cause(settings, error)}") from None
    except OSError as error:
        target = path or "to standard output"
        raise StartupError(f"Can't write {target}, so no backup was made: {error.strerror}") from None


async def _copy(redis: Client, path: Path | None) -> None:
    count = 0
    with _writing(path) as write, _progress("Keys read") as show:
        async with aclosing(snapshot(redis, keys.PREFIX, keyspace.HEARTBEATS)) as pieces:
            async for piece in pieces:
                if piece.key in keyspace.OF_A_RESTORE:
                    raise keyspace.Unfinished
                write(piece)
                show(count := count + piece.is_first)
        if not count:
            raise StartupError("Redis holds none of the bot's data: check DATA_DIR, or REDIS_URL")


@contextmanager
def _writing(path: Path | None) -> Iterator[Callable[[Piece], None]]:
    if path is None:
        # With a buffer of its own: Python would try at its exit to write what is left in that of `stdout`.
        with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as file, streaming(file) as write:
            yield write
    else:
        with writing(path) as write:
            yield write


@contextmanager
def standard_input() -> Iterator[IO[bytes]]:
    """All of standard input, in a file with no name: a backup is checked to its end before any data goes."""
    if sys.stdin is None or sys.stdin.isatty():
        raise StartupError("A backup can't be typed: give it as in `restore - < FILE`")
    with ExitStack() as stack:
        try:
            file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            with os.fdopen(file.fileno(), "wb", closefd=False) as buffered:
                shutil.copyfileobj(sys.stdin.buffer, buffered)
        except OSError as error:
            raise StartupError(
                f"Can't copy standard input to a temporary file (TMPDIR), so nothing was restored: {error}"
            ) from None
        yield file


async def restore(
    settings: Settings, source: Path | IO[bytes], *, force: bool = False, is_move: bool = False
) -> None:
    """Load a backup. `is_move`: the operator says that nothing has been played since the backup."""
    name = str(source) if isinstance(source, Path) else "Standard input"
    try:
        with source.open("rb") if isinstance(source, Path) else source as file:
            await _restore(settings, file, Reader(file, name), force, is_move)
    except FAILURES as error:
        cause = _cause(settings, error)
        raise StartupError(f"Redis failed, so the restore has to be run again: {cause}") from None
    except OSError as error:
        raise StartupError(f"Can't read {name}: {error.strerror or 'it has to be a plain file'}") from None


async def _restore(settings: Settings, file: IO[bytes], backup: Reader, force: bool, is_move: bool) -> None:
    size = os.fstat(file.fileno()).st_size
    with _progress("Checking", size) as show:
        for _ in backup.pieces():
            show(file.tell())
            await asyncio.sleep(0)  # where Ctrl-C gets in
    async with open_redis(settings.redis_url, settings.data_dir) as redis, lock.held(redis):
        store = Store(redis, time.time)
        replaced = await Backups(store).state()
        # The embedded server has just been opened under the lock that a running bot holds.
        is_shared = settings.redis_url is not None
        days = await keyspace.clear(redis, force=force, is_shared=is_shared, keeps_days=not is_move)
        with _progress("Restoring", size) as show:
            await keyspace.write(redis, backup.pieces(), lambda: show(file.tell()))
        if await keyspace.has_owner(redis):
            with suppress(Unreadable):  # a newer version's record is left for it
                await Backups(store).note_restore(backup.made, replaced)
        with _progress("Running matches") as show:
            lost_since = None if is_move else backup.made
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


def _cause(settings: Settings, error: Exception) -> str:
    """Why Redis failed. On a full disk the embedded server ends with no word."""
    cause = str(error) or "no reply"
    if settings.redis_url:
        return cause
    free = shutil.disk_usage(settings.data_dir).free
    return f"the disk that holds {settings.data_dir} has {free // 2**20:,} MiB free; {cause}"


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
