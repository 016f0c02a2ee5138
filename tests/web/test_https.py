"""The bot behind deploy/Caddyfile, in a real Caddy."""

import asyncio

import aiohttp
import pytest
from yarl import URL

from bot.cli.check import mini_app
from bot.settings import Settings
from tests.support.game import deals
from tests.support.pages import eventually
from tests.support.servers.caddy import Caddy

SPELLINGS = (
    "/{}", "/{}/", "//{}", "/./{}", "/%2F{}", "/{}?/gin/", "/{};/gin/", "/{}%00",
    "/gin/../{}", "/gin/%2e%2e/{}", "/gin/..%2F{}", "/gin%2F..%2F{}", "/gin/%252e%252e/{}", "/gin/..;/{}",
    "/gin/..\\{}", "/gin//../{}", "//gin/{}", "/gin/{}", "/telegram/../{}",
    "/{}/../gin/", "/{}%3F/../gin/", "/{}%23/../gin/", "/{}#/../gin/", "/{}/../telegram",
)  # fmt: skip


@pytest.fixture
def caddy(stage, tmp_path_factory, monkeypatch):
    with Caddy(tmp_path_factory.mktemp("caddy"), stage.settings["http_port"]) as caddy:
        # For every client at once: the player's, the local Telegram's and that of `check`.
        monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", caddy.trust)
        yield caddy


async def test_a_match_is_played_by_webhook_socket_and_held_poll(stage, caddy, visit, http):
    app = caddy.url + URL(Settings.isolated(https_domain="gin.example.org").web_app_url).path
    await stage.stop()
    await stage.start(web_app_url=app, webhook_url=f"{caddy.url}/telegram", webhook_secret="hush")
    [finding] = await mini_app.examine(app)
    assert str(finding).startswith("ok")
    async with http.get(f"{app[:-1]}?match=x") as page:
        assert (page.status, str(page.url)) == (200, f"{app}?match=x")

    stage.rig(*deals.KNOCK)
    await stage.begin()
    assert stage.telegram.updates.webhook.url == f"{caddy.url}/telegram"
    match, anya, boris = (await stage.record()).id, visit(stage.anya, app), visit(stage.boris, app)
    socket = await anya.open(match)
    mark = (await boris.post("poll", match=match, wait=False))["mark"]
    held = asyncio.create_task(boris.post("poll", match=match, mark=mark))
    assert not (await asyncio.wait([held], timeout=0.3))[0]
    number = (await anya.play(match, "pass"))["number"]
    await socket.reaches(number)
    assert [one["table"]["number"] for one in (await held)["messages"] if "table" in one] == [number]

    await stage.stop()
    async with http.post(
        f"{caddy.url}/telegram", headers={"X-Telegram-Bot-Api-Secret-Token": "hush"}
    ) as away:
        assert away.status == 502
    await eventually(lambda: '"uri":"/telegram"' in caddy.log)
    assert "hush" not in caddy.log


async def test_health_and_metrics_are_not_passed_on_however_they_are_spelled(stage, caddy):
    async def status(port, target, trust=None):
        """By hand, since a client would tidy the path."""
        reader, writer = await asyncio.open_connection("localhost", port, ssl=trust)
        writer.write(f"GET {target} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
        line = await reader.readline()
        writer.close()
        return int(line.split()[1])

    assert await status(caddy.port, "/gin/", caddy.trust) == 200
    for name, escaped in ("metrics", "%6detrics"), ("healthz", "%68ealthz"):
        for word in name, escaped:
            assert await status(stage.settings["http_port"], f"/{word}") == 200
        others = f"/{escaped}", f"/{name.upper()}", f"https://localhost/{name}"
        for target in *others, *(spelling.format(name) for spelling in SPELLINGS):
            assert await status(caddy.port, target, caddy.trust) == 404, target
