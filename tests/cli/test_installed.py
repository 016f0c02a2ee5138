"""The command as a user installs it. Its dependencies are this environment's, to save their download."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from bot.web.assets import FOLDER
from tests.support.game import players
from tests.support.game.presses import play
from tests.support.servers.process import BotProcess


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def site(request, tmp_path):
    """A wheel, built from a git URL and installed into a folder."""
    checkout, copy = request.config.rootpath, tmp_path / "repository"
    for name in "bot", "locales":
        shutil.copytree(checkout / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(checkout / name, copy)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"
    for step in ["init"], ["add", "."], ["commit", "--message", "Copy the checkout"]:
        run(*git, *step, cwd=copy)
    # A variable, since a flag wouldn't reach the pip that installs the build's tools.
    pip = "env", "PIP_COMPILE=false", sys.executable, "-m", "pip", "--disable-pip-version-check"
    run(*pip, "install", "--no-deps", "--target", "site", f"git+{copy.as_uri()}", cwd=tmp_path)
    shutil.rmtree(copy)
    return tmp_path / "site"


@pytest.mark.timeout(400)
async def test_the_installed_command_plays_to_100_across_a_restart(telegram, site, tmp_path):
    anya, boris = telegram.user("Аня"), telegram.user("Борис")
    club = telegram.group("Клуб", anya, boris)
    environment = {"PYTHONPATH": site, "PATH": os.fspath(tmp_path / "nothing")}
    with BotProcess(
        tmp_path / "elsewhere", telegram, command=[site / "bin/gin-rummy-bot"], environment=environment
    ) as bot:
        await bot.start()
        await club.wait_for("Сыграть")
        challenge = await anya.ask("/play", club)
        await boris.press("Принять", challenge)
        await anya.press("Мои карты", challenge)
        pressed = set()
        await play([anya, boris], pressed, until=lambda: anya.chat.find("🆕"))

        assert await bot.terminate() == 0
        await bot.start()
        await play([anya, boris], pressed, until=lambda: club.find("выигрывает матч"))

        assert max(players.score_on(club.last)) >= 100
        assert club.last.photo
        await asyncio.gather(*(user.chat.wait_for("выигрывает матч") for user in (anya, boris)))
        assert await bot.terminate() == 0
        assert "ERROR" not in bot.whole_log
    page = [
        {path.relative_to(root) for path in root.rglob("*")} for root in (site / "bot/web/static", FOLDER)
    ]
    assert page[0] == page[1], "the wheel holds the whole Mini App"
