"""A private Redis server that lives as long as the bot does.

In the data folder:

    bot.lock      held by the bot
    server.lock   held by the server and its forks, which inherit it: while it is taken, one of them lives
    redis.sock    a link to the socket, whose own path has to be short
    redis.pid, redis.log
    redis/        the data
"""

import asyncio
import errno
import fcntl
import itertools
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

from bot.backoff import backoff
from bot.errors import StartupError
from bot.storage.redis.binary import find_server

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
_PID_FILE = "redis.pid"
_SOCKET_FOLDER = "gin-rummy-"
_HOME_LINK = "home"
_PATIENCE = 30.0  # seconds for a server to start or stop; loading its data may take any time
_POLL = 0.02
_SILENCE = 4.0  # seconds after which a server that runs is taken to hang
_ROOM = 2**20  # bytes that must fit on the disk for a server to be started
_STEADY = 10.0  # seconds; a server that dies by itself sooner is likely to die again


class InUse(StartupError):
    """A bot, or a command, has the data folder."""


@asynccontextmanager
async def embedded_server(data_dir: Path) -> AsyncIterator[str]:
    """Run a server on `data_dir`, and give its URL."""
    async with AsyncExitStack() as stack:
        try:
            home = stack.enter_context(_claim(data_dir))
            async with _server_lock(home):  # now, while the link still leads to a leftover's socket
                await asyncio.to_thread(_check_room, home)
            program = await asyncio.to_thread(find_server)
            socket = stack.enter_context(_private_socket(home / _SOCKET))
            server = _Server(program, home, socket)
            stack.push_async_callback(server.stop)
            await server.start()
        except OSError as error:
            raise StartupError(f"Can't keep data in {data_dir} (DATA_DIR): {error}") from None
        server.keep_running()
        yield _url(socket)


@asynccontextmanager
async def reached_server(data_dir: Path) -> AsyncIterator[str]:
    """The URL of the server that runs on `data_dir`, or else of one that is started for the while."""
    async with AsyncExitStack() as stack:
        deadline = monotonic() + _STEADY
        while not (url := await running_server(data_dir)):
            try:
                url = await stack.enter_async_context(embedded_server(data_dir))
                break
            except InUse:  # its server may be starting, or stopping
                if monotonic() > deadline:
                    await asyncio.to_thread(_check_room, data_dir)  # the bot can't start one on a full disk
                    raise StartupError(
                        f"A bot is using {data_dir}, and its Redis doesn't answer at {data_dir / _SOCKET}: "
                        "see the bot's log, and run this as the bot's user, in its container if it has one"
                    ) from None
                await asyncio.sleep(0.1)
        yield url


def has_data(data_dir: Path) -> bool:
    try:
        return any((data_dir / "redis").iterdir())
    except FileNotFoundError:
        return False
    except OSError as error:
        raise StartupError(f"Can't read {data_dir} (DATA_DIR): {error.strerror}") from None


async def running_server(home: Path) -> str | None:
    """The URL of a folder's server. A copy's link leads to the original's server, which doesn't count."""
    socket = (home / _SOCKET).resolve()
    try:
        folder = await _exchange(socket, b"CONFIG GET dir", lines=5, seconds=_SILENCE)
    except TimeoutError:
        raise StartupError(
            f"The Redis of {home} runs, and doesn't answer. See {home / 'redis.log'}"
        ) from None
    except OSError:
        return None
    with suppress(OSError):
        if folder and (home / "redis").samefile(os.fsdecode(folder.removesuffix(b"\r\n"))):
            while (await _ask(socket, b"PING")).startswith(b"-LOADING"):  # noqa: ASYNC110
                await asyncio.sleep(_POLL)
            return _url(socket)
    return None


def _url(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


class _Server:
    def __init__(self, program: Path, home: Path, socket: Path) -> None:
        self._program = program
        self._home = home
        self._socket = socket
        self._pid_file = home / _PID_FILE
        self._log_file = home / "redis.log"
        self._process: asyncio.subprocess.Process | None = None
        self._watch: asyncio.Task[None] | None = None

    async def start(self) -> None:
        config = _CONFIG | {"unixsocket": str(self._socket), "pidfile": str(self._pid_file)}
        async with _server_lock(self._home) as lock:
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
        pauses = _pauses()
        while self._process:
            began = monotonic()
            code = await self._process.wait()
            log.error("The embedded Redis ended with code %d (%s); restarting it", code, self._cause(code))
            if code == -signal.SIGKILL or monotonic() - began > _STEADY:
                pauses = _pauses()
            await self._restart(pauses)

    async def _restart(self, pauses: Iterator[float]) -> None:
        reported = ""
        for pause in pauses:
            await asyncio.sleep(pause)
            try:
                await asyncio.to_thread(_check_room, self._home)
                await self.start()
            except (StartupError, OSError) as error:
                if str(error) != reported:
                    log.error("%s. The bot keeps trying", reported := str(error))
            else:
                log.info("The embedded Redis is running again")
                return

    def _cause(self, code: int | None) -> str:
        """The signal that ended the server, or else the last line of its log."""
        if code and code < 0:
            return str(signal.strsignal(-code))
        with suppress(OSError):
            last_line = self._log_file.read_text(errors="replace").strip().rpartition("\n")[2]
            if words := last_line.rpartition(" # ")[2]:
                return words
        return "no answer"

    async def _wait_until_ready(self, process: asyncio.subprocess.Process) -> None:
        deadline = monotonic() + _PATIENCE
        while (reply := await _ask(self._socket, b"PING")) != b"+PONG\r\n":
            if reply.startswith(b"-LOADING"):
                deadline = monotonic() + _PATIENCE
            if process.returncode is not None or monotonic() > deadline:
                cause = self._cause(process.returncode)
                raise StartupError(f"The embedded Redis did not start: {cause} (see {self._log_file})")
            await asyncio.sleep(_POLL)


def _pauses() -> Iterator[float]:
    return (backoff(failures, first=0.25, longest=4) for failures in itertools.count())


def _check_room(home: Path) -> None:
    """Refuse a full disk, on which Redis would start, and die at its first write with no room to log why."""
    try:
        with tempfile.TemporaryFile(dir=home / "redis") as probe:
            probe.write(os.urandom(_ROOM))  # zeros would take no room on a disk that compresses
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        advice = ": free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
        raise StartupError(
            f"Can't write to the disk that holds {home} (DATA_DIR): {error.strerror}{advice}"
        ) from None


@asynccontextmanager
async def _server_lock(home: Path) -> AsyncIterator[IO[bytes]]:
    """Take the server's lock. Ending its holder is safe: every confirmed write is on the disk."""
    deadline = monotonic() + _PATIENCE
    killed = False
    with (home / "server.lock").open("ab") as lock:
        while not _try_lock(lock):
            if monotonic() > deadline:
                raise StartupError(f"An earlier Redis still uses {home}, and can't be stopped")
            killed = killed or await _end_leftover(home)
            await asyncio.sleep(_POLL)
        yield lock


async def _end_leftover(home: Path) -> bool:
    """Stop a server left over from an earlier run. True if it has been killed."""
    try:
        pid = int((home / _PID_FILE).read_text())
    except (FileNotFoundError, ValueError):  # it is only just starting, or found the disk full
        await _ask((home / _SOCKET).resolve(), b"SHUTDOWN NOSAVE FORCE")
        return False
    log.info("Stopping the Redis left over from an earlier run (process %d)", pid)
    _signal_group(pid, signal.SIGKILL)
    return True


async def _ask(socket: Path, command: bytes) -> bytes:
    """The reply's first line, or nothing."""
    with suppress(OSError):
        return await _exchange(socket, command, lines=1, seconds=1)
    return b""


async def _exchange(socket: Path, command: bytes, *, lines: int, seconds: float) -> bytes:
    """The last of so many lines of the reply."""
    async with asyncio.timeout(seconds):
        reader, writer = await asyncio.open_unix_connection(socket)
        try:
            writer.write(command + b"\r\n")
            return [await reader.readline() for _ in range(lines)][-1]
        finally:
            writer.close()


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
            raise InUse(
                f"Another bot is using {data_dir}, or a restore or a backup is: "
                "stop the bot, let the command end, or set another DATA_DIR"
            )
        yield data_dir.absolute()


@contextmanager
def _private_socket(link: Path) -> Iterator[Path]:
    with suppress(OSError):  # a killed bot leaves its socket behind
        stale = link.readlink()
        link.unlink()
        # In a copy of a data folder, the link leads to the original's socket.
        if stale.with_name(_HOME_LINK).samefile(link.parent):
            for name in _SOCKET, _HOME_LINK:
                stale.with_name(name).unlink(missing_ok=True)
            stale.parent.rmdir()
    # A socket's whole path has to fit in 104 bytes on macOS and 108 on Linux.
    base = tempfile.gettempdir() if len(tempfile.gettempdirb()) <= 70 else "/tmp"
    with tempfile.TemporaryDirectory(prefix=_SOCKET_FOLDER, dir=base) as folder:
        socket = Path(folder, _SOCKET)
        with suppress(OSError):  # the link is for the operator, and not every file system has links
            link.symlink_to(socket)
            socket.with_name(_HOME_LINK).symlink_to(link.parent)
        try:
            yield socket
        finally:
            link.unlink(missing_ok=True)


def _trim_unwritten_tail(data: Path) -> None:
    """Cut off the zeros that a power cut can leave where the last, unconfirmed write was to go.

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
