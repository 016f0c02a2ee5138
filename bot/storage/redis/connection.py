"""Opening Redis: a server, a cluster, or the embedded server."""

import logging
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.storage.redis.clients import ClusterClient, ServerClient

log = logging.getLogger(__name__)

Client: TypeAlias = ServerClient | ClusterClient

# Redis is away: try later. The command may or may not have run.
UNAVAILABLE: tuple[type[Exception], ...] = (
    exceptions.ConnectionError,  # also while it loads its data, or can't write to its disk
    exceptions.TimeoutError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
    exceptions.TryAgainError,
    exceptions.ClusterError,
    exceptions.SlotNotCoveredError,
    exceptions.RedisClusterUnreachableError,
)
FAILURES: tuple[type[Exception], ...] = (exceptions.RedisError, TimeoutError, *UNAVAILABLE)
"""Any way in which a call can fail, a caller's own deadline included."""


@asynccontextmanager
async def open_redis(url: str | None, data_dir: Path) -> AsyncIterator[Client]:
    """A client of the server or cluster at `url`; with no URL, of a private server kept in `data_dir`."""
    async with AsyncExitStack() as stack:
        if url is not None:
            yield await _connect(url, stack)
            return
        if sys.platform == "win32":
            raise StartupError("Redis doesn't run on Windows: set REDIS_URL, or use WSL or Docker")
        from bot.storage.redis.embedded import embedded_server  # it needs fcntl

        private_url = await stack.enter_async_context(embedded_server(data_dir))
        yield await stack.enter_async_context(aclosing(ServerClient(private_url)))


class NoData(StartupError):
    """No bot has run on this data folder yet."""


@asynccontextmanager
async def reach_redis(url: str | None, data_dir: Path) -> AsyncIterator[Client]:
    """As `open_redis`, for a command that only reads: it disturbs no running bot. Raises `NoData`."""
    if url is not None or sys.platform == "win32":
        async with open_redis(url, data_dir) as redis:
            yield redis
        return
    from bot.storage.redis.embedded import has_data, reached_server

    if not has_data(data_dir):
        raise NoData(f"There is no data in {data_dir}: check DATA_DIR, or REDIS_URL")
    async with reached_server(data_dir) as private_url, aclosing(ServerClient(private_url)) as redis:
        yield redis


def place_of(url: str) -> str:
    """The host and port, or the socket, with no password."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path


@contextmanager
def explaining(url: str) -> Iterator[None]:
    """Turns a failure to reach Redis into a `StartupError` that says what to do."""
    place = place_of(url)
    try:
        yield
    except exceptions.AuthenticationError:
        raise StartupError(f"Redis at {place} wants another user or password: check REDIS_URL") from None
    except exceptions.InvalidResponse:
        raise StartupError(f"What answers at {place} is not Redis: check REDIS_URL") from None
    except (TypeError, ValueError):
        raise StartupError("REDIS_URL has an unknown or malformed option after its ?") from None
    except (exceptions.RedisError, exceptions.RedisClusterException) as error:
        # Redis quotes an unknown command's arguments, cut short, and those of AUTH are the password.
        cause = " ".join(str(error).split()).partition(", with args beginning")[0]
        if "unknown command 'select'" in cause.lower():
            raise _is_a_sentinel(url) from None
        if url.startswith("rediss:") and isinstance(error.__context__, FileNotFoundError | PermissionError):
            raise StartupError(
                "REDIS_URL names a file that can't be read, in an option after its ?"
            ) from None
        if "CERTIFICATE_VERIFY_FAILED" in cause and "mismatch" not in cause and "expired" not in cause:
            cause += " To trust a private CA, add ?ssl_ca_certs=/path/to/ca.pem to REDIS_URL"
        raise StartupError(f"Can't use Redis at {place} (REDIS_URL): {cause}") from None


async def server_info(server: Redis, url: str) -> dict[str, Any] | None:
    """None if it is refused. Hosted servers often disable CONFIG, but leave INFO."""
    try:
        info: dict[str, Any] = await server.info()
    except exceptions.ResponseError:
        return None
    if "sentinel_masters" in info:
        raise _is_a_sentinel(url)
    return info


def _is_a_sentinel(url: str) -> StartupError:
    return StartupError(
        f"What answers at {place_of(url)} is a Sentinel, which holds no data, and the bot doesn't follow "
        "Sentinels: set REDIS_URL to the primary, or to an address that always leads to it"
    )


async def _connect(url: str, stack: AsyncExitStack) -> Client:
    with explaining(url):
        server = await stack.enter_async_context(aclosing(ServerClient(url)))
        await _greet(server)
        state = await cluster_state(server)
        if state not in (None, "ok"):
            raise StartupError(f"The Redis cluster at {place_of(url)} is down: not all its slots are served")
        _warn_of_risks(await server_info(server, url), in_cluster=state is not None)
        if state is None:
            return server
        await server.aclose()
        cluster = await stack.enter_async_context(aclosing(ClusterClient.at(url)))
        await cluster.initialize()
        return cluster


async def _greet(server: Redis) -> None:
    try:
        await server.ping()
    except exceptions.BusyLoadingError:
        log.info("Redis is still loading its data")


async def cluster_state(server: Redis) -> str | None:
    """None for a server that is no cluster's node."""
    try:
        return str((await server.execute_command("CLUSTER INFO"))["cluster_state"])  # type: ignore[no-untyped-call]
    except exceptions.BusyLoadingError:
        return "ok" if (await server.info("cluster")).get("cluster_enabled") else None
    except exceptions.ResponseError:
        return None


def _warn_of_risks(info: dict[str, Any] | None, in_cluster: bool) -> None:
    if info is None:
        log.warning("Redis refuses INFO, so check yourself that it has appendonly yes and noeviction")
        return
    policy = info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        log.warning("Redis may evict data (maxmemory-policy is %s): set it to noeviction", policy)
    if not info.get("aof_enabled"):
        log.warning("Redis has no append-only file, so its crash loses moves: `check` says what to do")
    if info.get("role") == "slave" and not in_cluster:
        log.warning("REDIS_URL names a replica: no one can play until it is promoted")
