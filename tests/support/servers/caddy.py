"""A real Caddy that runs deploy/Caddyfile on loopback, with certificates from an authority of its own."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.servers.ports import free_port
from tests.support.servers.redis_servers import wait_until

CADDYFILE = Path(__file__).parents[3] / "deploy/Caddyfile"
CONFINED = """
	admin off
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
	default_bind 127.0.0.1
	https_port {port}
	storage file_system {folder}
"""
"""Added to the global options, so that it touches nothing outside its folder and calls no authority."""


class Caddy:
    def __init__(self, folder, bot_port):
        if not shutil.which("caddy"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Caddy: apt install caddy")
        self.port = free_port()
        self.url = f"https://localhost:{self.port}"
        self.trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        """Trusts this Caddy alone."""
        self._folder = folder
        self._bot_port = bot_port

    def __enter__(self):
        folder = self._folder
        before, after = CADDYFILE.read_text().split("\n{\n")
        (folder / "Caddyfile").write_text(
            f"{before}\n{{{CONFINED.format(port=self.port, folder=folder)}{after}"
        )
        variables = {
            "HTTPS_DOMAIN": "localhost",
            "BOT_ADDRESS": f"127.0.0.1:{self._bot_port}",
            "HOME": folder,
        }
        with (folder / "caddy.log").open("wb") as log:
            self._process = subprocess.Popen(
                [shutil.which("caddy"), "run"], cwd=folder, env=variables, stderr=log
            )
        try:
            wait_until(self._has_certificate, "Caddy to have its certificate")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()

    @property
    def log(self):
        return (self._folder / "caddy.log").read_text()

    def _has_certificate(self):
        assert self._process.poll() is None, self.log
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            self.trust.load_verify_locations(self._folder / "pki/authorities/local/root.crt")
            self.trust.wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False
