"""`gin-rummy-bot backup FILE`."""

from contextlib import aclosing
from pathlib import Path

from bot.cli import backup_file
from bot.cli.terminal import progress, run_stoppable
from bot.errors import StartupError
from bot.features.restore.service import restores
from bot.settings import Settings, load_settings
from bot.storage import keys
from bot.storage.redis.connection import FAILURES, Client, reach_redis
from bot.storage.redis.snapshot import snapshot


def run(path: Path) -> int:
    run_stoppable(back_up(load_settings(), path))
    print(f"Backed up to {path}: {path.stat().st_size:,} bytes")
    return 0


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
    with backup_file.writing(path) as write, progress("Keys read") as show:
        async with aclosing(snapshot(redis, keys.PREFIX)) as pieces:
            async for piece in pieces:
                if piece.key == restores.MARKER.encode():
                    raise restores.Unfinished
                write(piece)
                show(count := count + piece.is_first)
        if not count:
            raise StartupError("Redis holds none of the bot's data: check DATA_DIR, or REDIS_URL")
