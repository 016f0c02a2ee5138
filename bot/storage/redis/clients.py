"""redis-py's clients, made to queue for a connection, give up in time, and never send a command twice."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Connection, ConnectionPool, Redis, RedisCluster
from redis.asyncio.client import Pipeline
from redis.asyncio.cluster import ClusterPipeline
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from bot.storage.redis.batch import Batcher
from bot.storage.redis.refusals import RefusalLog

P = TypeVar("P", Pipeline, ClusterPipeline)

CONNECTIONS = 64
DEADLINE = 4.0  # seconds for a whole call: queueing, connecting and the reply

# Passing refusals that redis-py has no class for: a full disk, a long script, no replica.
_PASSING = {"MISCONF", "BUSY", "NOREPLICAS"}
_DEMOTED = {"READONLY", "MASTERDOWN"}

_OPTIONS: dict[str, Any] = {
    "decode_responses": True,
    "encoding_errors": "replace",  # a damaged value must not take the rest of its reply with it
    "protocol": 2,  # the same replies from every server, and no maintenance notifications to look for
    "driver_info": None,
    # A command whose reply was lost may have run. Only the caller knows whether it can be repeated.
    "retry": Retry(NoBackoff(), 0),
}


def own_connection(url: str, *, decode: bool = True) -> Connection:
    """A connection outside every client's pool, with no deadline. It connects at its first command."""
    pool = ConnectionPool.from_url(url, socket_timeout=None, **_OPTIONS | {"decode_responses": decode})
    connection: Connection = pool.make_connection()  # type: ignore[no-untyped-call]
    return connection


class _CallQueue:
    """Lets as many calls through as there are connections; the others wait their turn."""

    def __init__(self, on_lost: Callable[[], None] = lambda: None) -> None:
        """`on_lost` is called when the connections may no longer lead to the primary."""
        self._places = asyncio.Semaphore(CONNECTIONS)
        self._on_lost = on_lost
        self._refusals = RefusalLog()

    async def call(self, send: Callable[[], Awaitable[Any]], words: tuple[Any, ...] = ()) -> Any:
        """Make a call in its turn. `words` are those of the command, and a pipeline has none."""
        command = words[:4] if words[:1] == ("EVALSHA",) else words[:2]  # as far as its first key
        try:
            async with asyncio.timeout(DEADLINE), self._places:
                reply = await send()
        except TimeoutError:
            self._on_lost()
            raise exceptions.TimeoutError(f"No reply in {DEADLINE:g} s") from None
        except (exceptions.ConnectionError, exceptions.TimeoutError):
            self._on_lost()
            raise
        except exceptions.ResponseError as error:
            self._refusals.failed(command, error)
            if error.status_code in _DEMOTED:
                self._on_lost()
            if error.status_code in _PASSING:
                raise exceptions.ConnectionError(str(error)) from error
            raise
        self._refusals.succeeded(command)
        return reply

    def admit(self, pipeline: P) -> P:
        """Make the pipeline wait its turn too."""
        execute = pipeline.execute
        pipeline.execute = lambda *args, **options: self.call(partial(execute, *args, **options))  # type: ignore[method-assign]
        return pipeline


class _Pool(ConnectionPool):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._trusted: set[Connection] = set()

    def reconnect(self) -> None:
        """Open each connection anew at its next use. After a failover, the address leads to another node."""
        self._trusted.clear()

    async def ensure_connection(self, connection: Any) -> None:
        if connection not in self._trusted:
            self._trusted.add(connection)
            await connection.disconnect(nowait=True)
        await super().ensure_connection(connection)


class ServerClient(Redis):
    """A client of one server. It can't run blocking commands, which would outlast the deadline."""

    def __init__(self, url: str) -> None:
        # The queue's one deadline replaces the socket timeouts, which cost a task and two timers per command.
        pool = _Pool.from_url(url, max_connections=CONNECTIONS, socket_timeout=None, **_OPTIONS)
        super().__init__(connection_pool=pool)
        self._url = url
        self._calls = _CallQueue(pool.reconnect)
        # A cluster's client has none: its pipeline would wait for a node that hangs.
        self._batcher = Batcher(super().execute_command, partial(super().pipeline, False), DEADLINE)

    def primary_urls(self) -> list[str]:
        return [self._url]

    async def aclose(self, close_connection_pool: bool | None = True) -> None:
        await super().aclose(close_connection_pool)

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        return await self._calls.call(partial(self._batcher.send, args, options), args)

    def pipeline(self, transaction: bool = True, shard_hint: str | None = None) -> Pipeline:
        return self._calls.admit(super().pipeline(transaction, shard_hint))


class ClusterClient(RedisCluster):
    """A client of a cluster. A failed call makes the next one look up the nodes again."""

    _url: str
    _calls: _CallQueue

    @classmethod
    def at(cls, url: str) -> Self:
        client = cls.from_url(
            url,
            max_connections=CONNECTIONS + 1,  # one is for looking up the nodes
            # Shorter than the deadline: only its own timeout tells redis-py that a node has gone silent.
            socket_timeout=DEADLINE / 2,
            socket_connect_timeout=DEADLINE / 4,
            require_full_coverage=False,
            topology_refresh_min_interval=0.25,
            **_OPTIONS,
        )
        assert isinstance(client, cls)
        client._url, client._calls = url, _CallQueue()
        return client

    def primary_urls(self) -> list[str]:
        """The primaries' URLs, with the cluster's password and options. Empty while they are looked up."""
        parts = urlsplit(self._url)
        login = "".join(parts.netloc.rpartition("@")[:2])
        nodes = self.get_primaries()
        places = ((f"[{node.host}]" if ":" in node.host else node.host, node.port) for node in nodes)
        return [parts._replace(netloc=f"{login}{host}:{port}").geturl() for host, port in places]

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        return await self._calls.call(partial(super().execute_command, *args, **options), args)

    async def script_load(self, script: Any) -> Any:
        """Load it on the primaries that answer. redis-py fails if any is down, needed or not."""
        loads = (
            self.execute_command("SCRIPT LOAD", script, target_nodes=one) for one in self.get_primaries()
        )
        replies = await asyncio.gather(*loads, return_exceptions=True)
        if loaded := [reply for reply in replies if not isinstance(reply, BaseException)]:
            return loaded[0]
        raise exceptions.ConnectionError(f"No node takes a script: {replies}")

    def pipeline(self, transaction: Any = None, shard_hint: Any = None) -> ClusterPipeline:
        return self._calls.admit(super().pipeline(transaction, shard_hint))
