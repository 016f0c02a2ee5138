"""The real bot as a child process, which a test can kill."""

import asyncio
import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from bot.settings import Settings
from tests.support.servers.redis_servers import wait_until

RUNNING = " is running, by "
PATIENCE = 90


class BotProcess:
    """`with BotProcess(folder, telegram, redis_url=...) as bot: await bot.start()`.

    Keywords are settings, and None unsets one. With no `redis_url`, Redis is embedded, in `bot.data_dir`.
    `environment` changes other variables in the same way. Leaving the block kills whatever still runs.
    """

    def __init__(self, folder, telegram, *, command=None, environment=None, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.command = command or [sys.executable, "-m", "bot"]
        self.environment = environment or {}
        self.settings = {
            "bot_token": telegram.token,
            "telegram_api_url": telegram.url,
            "data_dir": folder / "data",
            "flood_limits": "off",
        } | settings
        self.data_dir = self.settings["data_dir"]
        self.process = None
        self._log_file = folder / "bot.log"
        self._log_start = 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        if not self.settings.get("redis_url"):
            wait_until(self._end_redis, "the embedded Redis to end")

    def launch(self):
        """Start the process, or start it again, and don't wait."""
        assert not self.running
        assert self.settings["telegram_api_url"], "without it, the bot would call the real Telegram"
        inherited = {
            name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields
        }
        wanted = inherited | self.environment | {name.upper(): value for name, value in self.settings.items()}
        with self._log_file.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env={name: str(value) for name, value in wanted.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Launch, and wait until the bot says that it is running, which takes LOG_LEVEL=INFO or DEBUG."""
        self.launch()
        await self.logs(RUNNING)

    def kill(self):
        """kill -9, of the bot alone: its children are left to fend for themselves."""
        if self.process:
            self.process.kill()
            self.process.wait()

    async def terminate(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return await self.ended()

    async def ended(self):
        """Wait for the exit status."""
        await self._until(lambda: not self.running, "end")
        return self.process.returncode

    async def logs(self, text):
        """Wait until this run has logged a text."""
        await self._until(lambda: not self.running or text in self.log, f"log {text!r}")
        assert text in self.log, f"the bot ended with status {self.process.returncode}:\n{self.log}"

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        """What the latest run has written to stdout and stderr."""
        return self._log_file.read_bytes()[self._log_start :].decode(errors="replace")

    @property
    def whole_log(self):
        return self._log_file.read_text(errors="replace")

    @property
    def redis_is_running(self):
        """Whether an embedded server lives: it holds this lock."""
        try:
            with (self.data_dir / "server.lock").open("rb") as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except (FileNotFoundError, NotADirectoryError):
            pass
        return False

    def kill_redis(self):
        """kill -9 of the embedded server, if there is one."""
        if self.redis_is_running:
            with suppress(FileNotFoundError, ValueError, ProcessLookupError):  # it is starting, or ending
                os.killpg(int((self.data_dir / "redis.pid").read_text()), signal.SIGKILL)

    def _end_redis(self):
        self.kill_redis()
        return not self.redis_is_running

    async def _until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"the bot did not {what}:\n{self.log}"
            await asyncio.sleep(0.02)
