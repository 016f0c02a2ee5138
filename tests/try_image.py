"""`make image`: the Dockerfile, built by buildah over a stand-in for its base image, plays a match.

It needs root and takes minutes, so its name keeps it out of the default tests.
"""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from bot.cli.check import mini_app
from tests.support.game import players
from tests.support.game.presses import play
from tests.support.pages import app_settings
from tests.support.servers.process import BotProcess

IMAGE = "gin-rummy-bot"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


class Buildah:
    """With a store of its own, so that the stand-in never passes for the real base image elsewhere."""

    def __init__(self, folder):
        self.command = ["buildah", "--storage-driver=vfs", f"--root={folder}/root", f"--runroot={folder}/run"]

    def __call__(self, *words):
        return subprocess.check_output([*self.command, *words], text=True).strip()


@pytest.fixture
def buildah(tmp_path):
    yield Buildah(tmp_path / "store")
    shutil.rmtree(tmp_path / "store")


@pytest.fixture
def image(buildah, pytestconfig):
    """The built image's configuration."""
    checkout = pytestconfig.rootpath
    [name] = set(re.findall(r"^FROM (\S+)", (checkout / "Dockerfile").read_text(), re.MULTILINE))
    base = buildah("from", "scratch")
    buildah("add", base, os.environ["STAND_IN"], "/")
    # The build reaches PyPI as this machine does.
    buildah("copy", base, CERTIFICATES, CERTIFICATES)
    variables = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8", "PIP_CERT": CERTIFICATES}
    variables |= {
        key: os.environ[key] for key in os.environ.keys() & {"PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT"}
    }
    buildah("config", *(f"--env={key}={value}" for key, value in variables.items()), base)
    buildah("commit", "--rm", base, name)
    # Only Docker's format keeps a health check.
    build = "bud", "--isolation=chroot", "--pull-never", "--format=docker", f"--tag={IMAGE}", checkout
    subprocess.run([*buildah.command, *build], check=True)
    return json.loads(buildah("inspect", "--type=image", IMAGE))["Docker"]["config"]


def entrypoint_under(pid):
    while Path(f"/proc/{pid}/comm").read_text().strip() != "gin-rummy-bot":
        pid = int(subprocess.check_output(["pgrep", "--parent", str(pid)]))
    return pid


async def stop(bot):
    """SIGTERM to the bot itself, as Docker sends it. Sent to buildah, it would reach the bot as a kill."""
    os.kill(entrypoint_under(bot.process.pid), signal.SIGTERM)
    return await bot.ended()


@pytest.mark.timeout(3600)
async def test_the_image_is_healthy_and_plays_to_100_across_a_restart(image, buildah, telegram, tmp_path):
    anya, boris = telegram.user("Аня"), telegram.user("Борис")
    club = telegram.group("Клуб", anya, boris)
    # A chroot shares this machine's network, so the bot is kept to loopback.
    settings = app_settings() | {"http_host": "127.0.0.1", "flood_limits": "off"}
    settings |= {"bot_token": telegram.token, "telegram_api_url": telegram.url}
    run = [
        *buildah.command, "run", "--isolation=chroot",
        *(f"--env={name.upper()}={value}" for name, value in settings.items()),
        buildah("from", "--pull-never", IMAGE), "--",
    ]  # fmt: skip

    with BotProcess(tmp_path / "log", telegram, command=[*run, *image["Entrypoint"]]) as bot:
        await bot.start()
        health = await asyncio.create_subprocess_exec(*run, *image["Healthcheck"]["Test"][1:])
        assert await health.wait() == 0
        [finding] = await mini_app.examine(settings["web_app_url"])
        assert str(finding).startswith("ok")

        await club.wait_for("Сыграть")
        challenge = await anya.ask("/play", club)
        await boris.press("Принять", challenge)
        await anya.press("Мои карты", challenge)
        pressed = set()
        await play([anya, boris], pressed, until=lambda: anya.chat.find("🆕"))

        assert await stop(bot) == 0
        await bot.start()
        await play([anya, boris], pressed, until=lambda: club.find("выигрывает матч"))
        assert max(players.score_on(club.last)) >= 100
        assert club.last.photo
        assert await stop(bot) == 0
        assert "ERROR" not in bot.whole_log
