"""Addresses that need more than a host and a port, against real servers."""

import subprocess

import pytest

from bot.errors import StartupError
from bot.storage.redis.connection import open_redis
from tests.support.servers.ports import free_port
from tests.support.servers.redis_servers import RedisServer, sentinel


async def refusal(url, folder):
    with pytest.raises(StartupError) as caught:
        async with open_redis(url, folder):
            pass
    return str(caught.value)


async def test_a_sentinel_is_named_for_what_it_is(tmp_path):
    with sentinel(tmp_path) as url:
        for database in "", "/0", "/1":
            assert "is a Sentinel" in await refusal(url + database, tmp_path)


async def test_a_private_ca_is_trusted_as_the_message_says(tmp_path):
    certificate, key, port = tmp_path / "ca.pem", tmp_path / "key.pem", free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = "subjectAltName=IP:127.0.0.1"
    subprocess.run(  # noqa: ASYNC221
        ["openssl", *request.split(), "-addext", names, "-keyout", key, "-out", certificate], check=True
    )
    tls = {"tls_port": port, "tls_cert_file": certificate, "tls_key_file": key, "tls_auth_clients": "no"}
    with RedisServer(tmp_path, **tls):
        url = f"rediss://127.0.0.1:{port}/0"
        assert "add ?ssl_ca_certs=" in await refusal(url, tmp_path)
        assert "names a file that can't be read" in await refusal(f"{url}?ssl_ca_certs=none.pem", tmp_path)
        async with open_redis(f"{url}?ssl_ca_certs={certificate}", tmp_path) as redis:
            assert await redis.ping()
