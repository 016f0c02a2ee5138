from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.errors import StartupError
from bot.storage.redis import binary
from bot.storage.redis.binary import find_server

# Stands in for the real download, which every run on a machine with no Redis goes through.
DOWNLOAD = """
import pathlib, shutil, sys, time
prefix = pathlib.Path(sys.argv[1])
(prefix / "bin").mkdir(parents=True)
time.sleep(0.2)
shutil.copy(pathlib.Path(__file__).with_name("package"), prefix / "bin/redis-server")
"""


@pytest.fixture(autouse=True)
def _a_new_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(binary, "user_cache_path", lambda name: tmp_path / "cache")


def program(path, version):
    path.write_text(f"#!/bin/sh\necho 'Server v={version} bits=64'\n")
    path.chmod(0o755)
    return path


def test_redis_on_path_comes_before_valkey_unless_it_is_too_old(tmp_path):
    valkey = program(tmp_path / "valkey-server", "8.1.0")
    redis = program(tmp_path / "redis-server", "7.0.15")
    assert find_server() == redis
    program(redis, "6.0.16")
    assert find_server() == valkey


def test_bots_that_start_together_install_once_over_an_interrupted_attempt(tmp_path, monkeypatch, caplog):
    package = program(tmp_path / "package", "8.0.0")
    (tmp_path / "download.py").write_text(DOWNLOAD)
    monkeypatch.setattr(binary, "_DOWNLOAD_SCRIPT", tmp_path / "download.py")
    unfinished = tmp_path / "cache/redis-8/bin"
    unfinished.mkdir(parents=True)
    program(unfinished / "redis-server", "9.9.9")
    with ThreadPoolExecutor() as threads:
        (server,) = set(threads.map(lambda _: find_server(), range(3)))
    assert server.read_text() == package.read_text()
    assert caplog.text.count("installing it from conda-forge") == 1


def test_with_no_network_it_says_what_to_do(monkeypatch, closed_port):
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{closed_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(StartupError, match=r"^Can't install Redis \(.+\): put redis-server on PATH, or set"):
        find_server()
