"""Finding a Redis server program, or installing one."""

import logging
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.errors import StartupError

log = logging.getLogger(__name__)

OLDEST_VERSION = 7
_DOWNLOAD_SCRIPT = Path(__file__).with_name("download.py")
_DOWNLOAD_SECONDS = 600


def find_server() -> Path:
    """Redis or Valkey from PATH, or else a copy in the user's cache, which is downloaded on first use."""
    if found := _on_path():
        return found
    prefix = _prefix()
    server = prefix / "bin" / "redis-server"
    finished = prefix / ".installed"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not (finished.exists() and _is_usable(server)):
                _install(prefix)
                if not _is_usable(server):
                    raise _cannot_install("its build doesn't run on this system")
                finished.touch()
    except OSError as error:
        raise _cannot_install(str(error)) from None
    return server


def installed_server() -> Path | None:
    """What `find_server` would give without a download."""
    cached = _prefix() / "bin" / "redis-server"
    return _on_path() or (cached if (_prefix() / ".installed").exists() and _is_usable(cached) else None)


def _on_path() -> Path | None:
    for name in ("redis-server", "valkey-server"):
        if found := shutil.which(name):
            if _is_usable(Path(found)):
                return Path(found).absolute()
            log.info("Passing over %s: it doesn't run, or is older than version %d", found, OLDEST_VERSION)
    return None


def _prefix() -> Path:
    return user_cache_path("gin-rummy-bot") / "redis-8"


def _is_usable(server: Path) -> bool:
    try:
        answer = subprocess.run([server, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(rb"v=(\d+)\.", answer)
    return version is not None and int(version[1]) >= OLDEST_VERSION


def _install(prefix: Path) -> None:
    log.warning("No Redis on PATH: installing it from conda-forge into %s (only this once)", prefix)
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
    command = [sys.executable, "-P", str(_DOWNLOAD_SCRIPT), str(prefix)]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_DOWNLOAD_SECONDS)
    except subprocess.TimeoutExpired:
        raise _cannot_install("the download takes too long") from None
    if done.returncode:
        errors = re.findall(r"^[\w.]+(?:Error|Exception): (.+)", done.stderr, re.MULTILINE)
        raise _cannot_install(errors[-1] if errors else f"the installer ended with code {done.returncode}")


def _cannot_install(cause: str) -> StartupError:
    return StartupError(f"Can't install Redis ({cause}): put redis-server on PATH, or set REDIS_URL")
