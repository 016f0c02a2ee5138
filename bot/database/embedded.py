"""A private Redis server that lives as long as the bot does.

In the data folder:

    bot.lock      held by the bot
    server.lock   held by the server and its forks, which inherit it: while it is taken, one of them lives
    redis.sock    a link to the socket, whose own path has to be short
    redis.pid, redis.log
    redis/        the data
"""

import asyncio
import fcntl
import logging
import os
import signal
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import IO
from urllib.parse import quote

from bot.database.binary import find_server
from bot.errors import StartupError

__all__ = ["embedded_server", "find_server"]

log = logging.getLogger(__name__)

_CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Plain commands, which any version of Redis or Valkey reads: the program on PATH may change.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "loglevel": "warning",
}
_SOCKET = "redis.sock"
_SOCKET_FOLDER = "gin-rummy-"
_PATIENCE = 30.0  # seconds for a server to start or stop; loading its data may take any time
_POLL = 0.02


@asynccontextmanager
async def embedded_server(data_dir: Path) -> AsyncIterator[str]:
    """Run a server on `data_dir`, and give its URL."""
    async with AsyncExitStack() as stack:
        try:
            home = stack.enter_context(_claim(data_dir))
            program = await asyncio.to_thread(find_server)
            socket = stack.enter_context(_private_socket(home / _SOCKET))
            server = _Server(program, home, socket)
            stack.push_async_callback(server.stop)
            await server.start()
        except OSError as error:
            raise StartupError(f"Can't keep data in {data_dir} (DATA_DIR): {error}") from None
        server.keep_running()
        yield f"unix://{quote(str(socket))}"


class _Server:
    def __init__(self, program: Path, home: Path, socket: Path) -> None:
        self._program = program
        self._home = home
        self._socket = socket
        self._pid_file = home / "redis.pid"
        self._log_file = home / "redis.log"
        self._process: asyncio.subprocess.Process | None = None
        self._watch: asyncio.Task[None] | None = None

    async def start(self) -> None:
        config = _CONFIG | {"unixsocket": str(self._socket), "pidfile": str(self._pid_file)}
        with (self._home / "server.lock").open("ab") as lock:
            await self._end_leftover(lock)
            self._pid_file.unlink(missing_ok=True)
            _trim_unwritten_tail(self._home / "redis")
            with suppress(FileNotFoundError):  # it may tell why the last server died
                self._log_file.replace(self._home / "redis.log.old")
            with self._log_file.open("wb") as output:
                self._process = await asyncio.create_subprocess_exec(
                    self._program,
                    *(word for name, value in config.items() for word in (f"--{name}", value)),
                    cwd=self._home / "redis",
                    env=os.environ
                    | {"LC_ALL": "C"},  # Redis refuses to start in a locale that isn't installed
                    stdin=asyncio.subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    start_new_session=True,  # a Ctrl-C reaches only the bot, which still has work to save
                )
        await self._wait_until_ready(self._process)

    def keep_running(self) -> None:
        self._watch = asyncio.create_task(self._restart_when_dead())

    async def stop(self) -> None:
        if self._watch:
            self._watch.cancel()
            await asyncio.wait([self._watch])
        if self._process and self._process.returncode is None:
            _signal_group(self._process.pid, signal.SIGTERM)
            try:
                await asyncio.wait_for(self._process.wait(), _PATIENCE)
            except TimeoutError:
                _signal_group(self._process.pid, signal.SIGKILL)
                await self._process.wait()

    async def _restart_when_dead(self) -> None:
        while self._process:
            log.error("The embedded Redis ended with code %d; restarting it", await self._process.wait())
            pause = 0.25
            while not await self._restart():
                await asyncio.sleep(pause)
                pause = min(pause * 2, 5)

    async def _restart(self) -> bool:
        try:
            await self.start()
        except (StartupError, OSError) as error:
            log.error("%s", error)
            return False
        return True

    async def _end_leftover(self, lock: IO[bytes]) -> None:
        """Take the server's lock. Killing its holder is safe: every confirmed write is on the disk."""
        deadline = monotonic() + _PATIENCE
        killed = False
        while not _try_lock(lock):
            if monotonic() > deadline:
                raise StartupError(f"An earlier Redis still uses {self._home}, and can't be stopped")
            if not killed:
                with suppress(FileNotFoundError, ValueError):  # it is only just starting
                    pid = int(self._pid_file.read_text())
                    log.info("Stopping the Redis left over from an earlier run (process %d)", pid)
                    _signal_group(pid, signal.SIGKILL)
                    killed = True
            await asyncio.sleep(_POLL)

    async def _wait_until_ready(self, process: asyncio.subprocess.Process) -> None:
        deadline = monotonic() + _PATIENCE
        while (reply := await _ping(self._socket)) != b"+PONG\r\n":
            if reply.startswith(b"-LOADING"):
                deadline = monotonic() + _PATIENCE
            if process.returncode is not None or monotonic() > deadline:
                last_words = self._log_file.read_text(errors="replace").strip().rpartition("\n")[2]
                cause = last_words.rpartition(" # ")[2] or "no answer"
                raise StartupError(f"The embedded Redis did not start: {cause} (see {self._log_file})")
            await asyncio.sleep(_POLL)


async def _ping(socket: Path) -> bytes:
    with suppress(OSError):
        async with asyncio.timeout(1):
            reader, writer = await asyncio.open_unix_connection(socket)
            try:
                writer.write(b"PING\r\n")
                return await reader.readline()
            finally:
                writer.close()
    return b""


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _signal_group(leader: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, number)


@contextmanager
def _claim(data_dir: Path) -> Iterator[Path]:
    for folder in (data_dir, data_dir / "redis"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (data_dir / "bot.lock").open("ab") as lock:
        if not _try_lock(lock):
            raise StartupError(f"Another bot is using {data_dir}: stop it, or set another DATA_DIR")
        yield data_dir.absolute()


@contextmanager
def _private_socket(link: Path) -> Iterator[Path]:
    with suppress(OSError):  # a killed bot leaves its socket behind
        stale = link.readlink()
        link.unlink()
        if stale.parent.name.startswith(_SOCKET_FOLDER):
            (stale.parent / _SOCKET).unlink(missing_ok=True)
            stale.parent.rmdir()
    # A socket's whole path has to fit in 104 bytes on macOS and 108 on Linux.
    base = tempfile.gettempdir() if len(tempfile.gettempdirb()) <= 70 else "/tmp"
    with tempfile.TemporaryDirectory(prefix=_SOCKET_FOLDER, dir=base) as folder:
        socket = Path(folder, _SOCKET)
        with suppress(OSError):  # the link is for the operator, and not every file system has links
            link.symlink_to(socket)
        try:
            yield socket
        finally:
            link.unlink(missing_ok=True)


def _trim_unwritten_tail(data: Path) -> None:
    """A power cut can leave zeros where the last, unconfirmed write was to go.

    Redis repairs a file that is cut short, but takes zeros for damage. No whole command ends in one.
    """
    for path in data.glob("appendonlydir/*.incr.aof"):
        with path.open("r+b") as file:
            size = end = file.seek(0, os.SEEK_END)
            while end:
                start = file.seek(max(0, end - 4096))
                written = file.read(end - start).rstrip(b"\0")
                end = start + len(written)
                if written:
                    break
            if end < size:
                log.warning("Dropping %d unwritten bytes from the end of %s", size - end, path)
                file.truncate(end)
