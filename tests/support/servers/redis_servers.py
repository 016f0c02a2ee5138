"""Real Redis servers on loopback that a test can kill, freeze and restart.

TEST_REDIS_SERVER names another program to run, such as a valkey-server.
"""

import asyncio
import functools
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from bot.storage.redis.binary import find_server
from bot.storage.redis.connection import UNAVAILABLE
from tests.support.servers.ports import free_port

SLOTS = 16384


@functools.cache
def server_program():
    chosen = os.environ.get("TEST_REDIS_SERVER")
    return Path(shutil.which(chosen) or chosen).absolute() if chosen else find_server()


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(redis.ConnectionError, redis.TimeoutError):
            if condition():
                return
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class RedisServer:
    """`with RedisServer(folder, maxmemory_policy="allkeys-lru") as server`. Durable unless told otherwise."""

    def __init__(self, folder, **config):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.config = {"bind": "127.0.0.1", "save": "", "appendonly": "yes", "appendfsync": "always"} | config
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """Start, or start again on the same port and data, and wait until the data is loaded."""
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [server_program(), "--port", str(self.port)]
        for name, value in self.config.items():
            command += [f"--{name.replace('_', '-')}", str(value)]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._is_ready, "Redis to start")

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def freeze(self):
        """Keep the connections open, and answer nothing."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def call(self, *command):
        """One command, on a connection of its own."""
        options = {
            "decode_responses": True,
            "protocol": 2,
            "socket_timeout": 30,
            "retry": Retry(NoBackoff(), 0),
        }
        with redis.Redis(
            "127.0.0.1", self.port, password=self.config.get("requirepass"), **options
        ) as client:
            return client.execute_command(*command)

    def _is_ready(self):
        assert self.running, (self.folder / "redis.log").read_text()
        return self.call("PING")


class RedisCluster:
    """`with RedisCluster(folder, replicas=True) as cluster`: three primaries, and a replica of each."""

    def __init__(self, folder, replicas=False):
        self.nodes = [
            RedisServer(
                folder / f"node-{number}",
                cluster_enabled="yes",
                cluster_port=free_port(),
                # With no replica to take over, a short timeout could only fail a busy node by mistake.
                cluster_node_timeout=1500 if replicas else 15_000,
                cluster_replica_validity_factor=0,
                repl_diskless_sync_delay=0,
                repl_ping_replica_period=1,
            )
            for number in range(6 if replicas else 3)
        ]
        self.url = self.nodes[0].url

    def __enter__(self):
        with ExitStack() as stack:
            for node in self.nodes:
                stack.enter_context(node)
            self._form()
            self._running = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._running.close()

    def primary_of(self, key):
        """The node that serves a key now, in the view of the first running node."""
        witness = next(node for node in self.nodes if node.running)
        slot = witness.call("CLUSTER", "KEYSLOT", key)
        port = next(row[2][1] for row in witness.call("CLUSTER", "SLOTS") if row[0] <= slot <= row[1])
        return next(node for node in self.nodes if node.port == port)

    def flush(self):
        for node in self.nodes:
            if node.running and node.call("ROLE")[0] == "master":
                node.call("FLUSHALL")

    def wait_until_up(self):
        running = [node for node in self.nodes if node.running]
        wait_until(
            lambda: all(node.call("CLUSTER INFO")["cluster_state"] == "ok" for node in running), "a cluster"
        )

    def _form(self):
        primaries, replicas = self.nodes[:3], self.nodes[3:]
        for number, node in enumerate(self.nodes):
            node.call("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(primaries):
            node.call("CLUSTER", "ADDSLOTSRANGE", SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.config["cluster_port"])
        self.wait_until_up()
        for primary, replica in zip(primaries, replicas, strict=False):
            replica.call("CLUSTER", "REPLICATE", primary.call("CLUSTER", "MYID"))
        if replicas:
            wait_until(self._replicas_are_ready, "the replicas")

    def _replicas_are_ready(self):
        """They have their primaries' data, and every node that may have to vote knows them."""
        return all(node.call("ROLE")[3] == "connected" for node in self.nodes[3:]) and all(
            node.call("CLUSTER", "NODES").count("slave") == 3 for node in self.nodes
        )


@contextmanager
def sentinel(folder):
    """The URL of a real Sentinel, which watches nothing."""
    port, config = free_port(), folder / "sentinel.conf"
    config.write_text(f"bind 127.0.0.1\nport {port}\n")
    with subprocess.Popen([server_program(), config, "--sentinel"], stdout=subprocess.DEVNULL) as process:
        try:
            with redis.Redis("127.0.0.1", port, protocol=2, retry=Retry(NoBackoff(), 0)) as client:
                wait_until(client.ping, "a Sentinel")
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


async def when_available(call, seconds=60):
    """The result of `await call()`, tried for as long as Redis is away."""
    async with asyncio.timeout(seconds):
        while True:
            with suppress(*UNAVAILABLE):
                return await call()
            await asyncio.sleep(0.02)
