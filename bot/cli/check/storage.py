"""Redis: each node's version, durability, eviction and room, its backups, and whose data it holds."""

import asyncio
import sys
from contextlib import aclosing, suppress
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis

from bot.cli.check import data_folder
from bot.cli.check.findings import Finding, failed, ok, skipped, warning
from bot.errors import StartupError
from bot.features.restore.store import keyspace
from bot.settings import Settings
from bot.storage import keys
from bot.storage.queue import paired
from bot.storage.redis.binary import OLDEST_VERSION
from bot.storage.redis.clients import ServerClient
from bot.storage.redis.connection import cluster_state, explaining, place_of, server_info
from bot.storage.redis.snapshot import try_reports

_MIB = 2**20
_NEARLY_FULL, _FULL = 0.8, 0.95


async def examine(settings: Settings) -> list[Finding]:
    try:
        if settings.redis_url:
            return await _of_server(settings, settings.redis_url)
        return await _of_embedded(settings)
    except StartupError as error:
        return [failed("Redis", str(error))]
    except TimeoutError:
        return [failed("Redis", "it has stopped answering")]


async def _of_embedded(settings: Settings) -> list[Finding]:
    """Check the embedded Redis without starting it: while it ran, it would keep the bot from starting."""
    if sys.platform == "win32":
        return [failed("Redis", "it doesn't run on Windows: set REDIS_URL, or use WSL or Docker")]
    from bot.storage.redis.embedded import has_data, running_server

    home = settings.data_dir
    try:
        findings = [data_folder.room(home)]
        if url := await running_server(home):
            return findings + await _of_server(settings, url, "Embedded Redis")
        findings.append(await asyncio.to_thread(data_folder.program))
        if not has_data(home):
            return [*findings, ok("Data", "none yet, so the bot will start empty")]
        return [*findings, _whose(settings, data_folder.owner_in_files(home))]
    except OSError as error:
        return [failed("Data folder", f"{error}. Check DATA_DIR, and run this as the bot's user")]
    except StartupError as error:
        return [*findings, failed("Embedded Redis", str(error))]


async def _of_server(settings: Settings, url: str, name: str = "Redis") -> list[Finding]:
    with explaining(url):
        async with aclosing(ServerClient(url)) as server:
            await server.ping()
            state = await cluster_state(server)
            nodes = await _nodes(server, url) if state else {name: url}
        backups = await _backups(url)
    findings = []
    if state == "ok":
        findings.append(ok("Redis cluster", f"all slots are served; nodes: {len(nodes)}"))
    elif state:
        findings.append(failed("Redis cluster", "not all slots are served. Bring its nodes back"))
    examined = await asyncio.gather(*(_of_node(*node, in_cluster=bool(state)) for node in nodes.items()))
    findings += (finding for found, _ in examined for finding in found)
    findings.append(backups)
    owners = [stored for _, stored in examined if stored is not None]
    if not owners:
        return [*findings, skipped("Data", "Redis has to tell whose it is first")]
    if not owners[0]:
        return [*findings, ok("Data", "no bot has claimed it, so this one will")]
    return [*findings, _whose(settings, owners[0])]


async def _nodes(server: Redis, url: str) -> dict[str, str]:
    """A cluster's nodes' URLs by name, with the replicas and those that are down."""
    parts, nodes = urlsplit(url), {}
    login = parts.netloc.removesuffix(place_of(url))
    for shard in await server.execute_command("CLUSTER", "SHARDS"):  # type: ignore[no-untyped-call]
        for node in map(paired, paired(shard)["nodes"]):
            host = node["endpoint"] or parts.hostname or node["ip"]
            port = node.get("tls-port" if parts.scheme == "rediss" else "port", 0)
            place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            scheme = "rediss" if parts.scheme == "rediss" else "redis"
            nodes[f"Redis {place}"] = f"{scheme}://{login}{place}?{parts.query}"
    return dict(sorted(nodes.items()))


async def _of_node(name: str, url: str, *, in_cluster: bool) -> tuple[list[Finding], str | None]:
    """Check a node. Also returns the data's owner, empty for none, if this node has that key's slot."""
    findings, stored = [], None
    try:
        with explaining(url):
            async with aclosing(ServerClient(url)) as server:
                if info := await server_info(server, url):
                    fsync = await _fsync(server)
                    findings = [
                        _version(name, info, in_cluster),
                        _durability(f"{name}, durability", info, fsync),
                        _eviction(f"{name}, eviction", info),
                        _memory(f"{name}, memory", info),
                    ]
                else:
                    advice = "see yourself that it has appendonly yes, appendfsync always and noeviction"
                    findings = [warning(name, f"it refuses INFO, so {advice}")]
                with suppress(exceptions.MovedError, exceptions.AskError, exceptions.ClusterDownError):
                    stored = str(await server.get(keyspace.OWNER) or "")
                with suppress(exceptions.MovedError, exceptions.AskError, exceptions.ClusterDownError):
                    await keyspace.check_whole(server)
    except StartupError as error:
        findings.append(failed(name, str(error)))
    return findings, stored


async def _fsync(server: Redis) -> str | None:
    with suppress(exceptions.ResponseError):
        return (await server.config_get("appendfsync")).get("appendfsync")
    return None


def _version(part: str, info: dict[str, Any], in_cluster: bool) -> Finding:
    version = str(info.get("valkey_version") or info.get("redis_version", "0"))
    is_replica = info.get("role") == "slave"
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        return failed(part, f"version {version} is too old. Install {OLDEST_VERSION} or newer")
    if is_replica and not in_cluster:
        return failed(
            part, f"version {version}, a replica, which takes no moves. Set REDIS_URL to the primary"
        )
    return ok(part, f"version {version}, a {'replica' if is_replica else 'primary'}")


def _durability(part: str, info: dict[str, Any], fsync: str | None) -> Finding:
    if not info.get("aof_enabled") and fsync is None:  # a hosted server, which has no CONFIG
        return warning(part, _without_a_file(info))
    if not info.get("aof_enabled"):
        return failed(part, "no append-only file, so a crash loses moves. Set appendonly yes")
    if "err" in (info.get("aof_last_write_status"), info.get("aof_last_bgrewrite_status")):
        return failed(part, "its last write to the disk failed. See whether that disk is full")
    if fsync is None:
        return warning(part, "it won't tell its appendfsync. See yourself that it is always")
    if fsync != "always":
        return warning(
            part, f"appendfsync is {fsync}, so a power cut can lose the last moves. Set it to always"
        )
    return ok(part, "every change is on the disk before it is confirmed")


def _without_a_file(info: dict[str, Any]) -> str:
    """What a hosted server with no append-only file can lose, and what its owner can do."""
    if info.get("connected_slaves") or info.get("role") == "slave":
        loss = "a failover can lose the last moves, and the loss of every node all since the last backup"
    else:
        loss = "with no replica, the loss of this node loses all since the last backup"
    on_elasticache = (
        "keep a replica with Multi-AZ, and make nightly backups. Only a cluster that is created with "
        "synchronous durability (Valkey 9 or newer) loses nothing"
    )
    if _is_elasticache(info):
        return f"ElastiCache has no append-only file, so {loss}. There, {on_elasticache}"
    return (
        f"no append-only file, so {loss}. Turn one on in its host's settings. "
        f"If it has none, as on ElastiCache, {on_elasticache}"
    )


def _is_elasticache(info: dict[str, Any]) -> bool:
    return "ElastiCache" in str(info.get("os"))


def _eviction(part: str, info: dict[str, Any]) -> Finding:
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        where = " in a parameter group of your own" if _is_elasticache(info) else ""
        return failed(part, f"{policy} may drop matches. Set maxmemory-policy noeviction{where}")
    return ok(part, "none")


def _memory(part: str, info: dict[str, Any]) -> Finding:
    used, limit = info.get("used_memory", 0), info.get("maxmemory") or info.get("total_system_memory")
    if not limit:
        return ok(part, f"{used / _MIB:.0f} MiB used")
    text = f"{used / _MIB:.0f} of {limit / _MIB:.0f} MiB used"
    if used < _NEARLY_FULL * limit:
        return ok(part, text)
    can_raise = info.get("maxmemory") and not _is_elasticache(info)
    advice = "Raise maxmemory" if can_raise else "Give its machine more memory"
    return (warning if used < _FULL * limit else failed)(
        part, f"{text}; when it is full, play stops. {advice}"
    )


async def _backups(url: str) -> Finding:
    try:
        await try_reports(url, keys.PREFIX)
    except exceptions.OutOfMemoryError:
        return skipped("Backups", "Redis has to have free memory first")
    except exceptions.ResponseError:
        return warning(
            "Backups",
            "this Redis refuses CLIENT TRACKING with REDIRECT, or SUBSCRIBE, so they can be made only while "
            "the bot is stopped or no one is playing. During play, `backup` fails and says so",
        )
    return ok("Backups", "they can be made during play")


def _whose(settings: Settings, stored: str | None) -> Finding:
    if stored is None:
        return warning("Data", "its files don't tell whose it is. Check again while the bot runs")
    if not stored.isdecimal():
        return failed("Data", f"{keyspace.OWNER} is damaged. Set it to the id of the bot that last ran here")
    if settings.bot_token is None:
        return ok("Data", f"it belongs to bot {stored}")
    if int(stored) == int(settings.bot_token.get_secret_value().partition(":")[0]):
        return ok("Data", "it belongs to this bot")
    if int(stored) == settings.previous_bot_id:
        return warning("Data", f"it belongs to bot {stored}, and the next start moves it to this one")
    return failed(
        "Data",
        f"it belongs to bot {stored}, not to this one. Check BOT_TOKEN, DATA_DIR and REDIS_URL; "
        f"to move it on purpose, set PREVIOUS_BOT_ID={stored}",
    )
