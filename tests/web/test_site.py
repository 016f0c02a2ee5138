"""The app's address, its files, the chat's button, and `check`."""

import re

import pytest
from aiohttp import web
from pydantic import ValidationError

from bot.cli.check import check, mini_app
from bot.features.match.store.changes import CHANNEL
from bot.local_telegram.server import serving
from bot.settings import Settings
from bot.web.assets import FOLDER
from tests.support.game import deals

# In bytes on the wire: the headers of a request and its answer, and all of a first load that is not a file.
HEADERS = 800
TEXTS_AND_DATA = 15_000


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://example.org", "https://example.org/"),
        ("https://example.org:8443/a/gin", "https://example.org:8443/a/gin/"),
        ("https://example.org/telegram-app/", "https://example.org/telegram-app/"),
        ("http://localhost:8080/gin/", "http://localhost:8080/gin/"),
    ],
)
def test_an_address_is_given_its_closing_slash(given, kept):
    assert (
        Settings.isolated(web_app_url=given, webhook_url="https://hook.example.org/telegram").web_app_url
        == kept
    )


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("example.org/gin", "should start with https://"),
        ("http://example.org/gin", "should start with https://"),
        ("http://127.0.0.1.example.org/", "should start with https://"),
        ("http://localhost:1@example.org/", "no ?, # or password"),
        ("https://example.org/gin?x=1", "no ?, # or password"),
        ("https://example.org/gin#x", "no ?, # or password"),
        ("https://example.org/{a}/", "plain path"),
        ("https://example.org/a/../", "plain path"),
        ("https://example.org/metrics", "/metrics, which the bot uses"),
        ("https://example.org/", "WEBHOOK_URL under it"),
        ("https://example.org/telegram", "WEBHOOK_URL under it"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(url, cause):
    with pytest.raises(ValidationError, match=re.escape(cause)):
        Settings.isolated(web_app_url=url, webhook_url="https://example.org/telegram")


async def status(http, url, **headers):
    async with http.get(url, headers=headers) as response:
        return response.status


async def test_the_page_is_never_cached_and_its_files_for_good(stage, http):
    url = stage.settings["web_app_url"]
    async with http.get(f"{url[:-1]}?match=x") as page:
        assert str(page.url) == f"{url}?match=x"
        assert page.headers["Cache-Control"] == "no-store"
        assert "X-Frame-Options" not in page.headers
        policy, html = page.headers["Content-Security-Policy"], await page.text()
    assert "frame-ancestors https://web.telegram.org" in policy
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy

    folder = re.search(r'"(static/\w+/)main\.js"', html)[1]
    weights = {}
    for path in FOLDER.rglob("*.js"):
        name = f"{folder}{path.relative_to(FOLDER)}"
        assert f'"{name}"' in html, "it would be asked for only once its importer has come"
        async with http.get(url + name) as file:
            assert await file.read() == path.read_bytes()
            assert "immutable" in file.headers["Cache-Control"]
            weights[name] = file.content_length + HEADERS
    async with http.get(f"{url}{folder}style.css") as file:
        assert "immutable" in file.headers["Cache-Control"]
        styles, styles_weight = await file.text(), file.content_length
    first, *groups = (
        sum(weights.get(name, 0) for name in part.split('"')) for part in html.split("<template")
    )
    assert first + max(groups) + styles_weight < 150_000 - TEXTS_AND_DATA
    assert "@import" not in styles
    for path in FOLDER.rglob("*.css"):
        assert path.read_text().rpartition("@import")[2].partition("\n")[2][-300:] in styles, path
    assert await status(http, url + folder + re.search(r'url\("(.+?\.svg)"\)', styles)[1]) == 200

    for name, code in ("load.js", 200), ("cards/back.svg", 200), ("main.js", 404), ("style.css", 404):
        async with http.get(f"{url}static/older/{name}") as file:
            assert (file.status, file.headers["Cache-Control"]) == (code, "no-store")
    for path in "healthz", "metrics", f"{folder}..%2Fassets.py":
        assert await status(http, url + path) == 404
    assert await status(http, url.replace("gin/", "healthz")) == 200
    async with http.get(f"{url}api/texts?language=en-US") as texts:
        assert (await texts.json())["language"] == "en"


async def test_at_the_root_the_bots_own_routes_answer_only_direct_requests(stage, http):
    await stage.stop()
    await stage.start(web_app_url="https://gin.example.org")
    direct = f"http://127.0.0.1:{stage.settings['http_port']}/"
    assert await status(http, direct, Host="gin.example.org") == 200
    async with http.get(direct) as page:
        parents = page.headers["Content-Security-Policy"].partition("frame-ancestors ")[2].split()
        assert parents == [f"https://{host}.telegram.org" for host in ("web", "webk", "weba", "webz")]
    for path in "healthz", "metrics":
        assert await status(http, direct + path) == 200
        for headers in (
            {"Host": "Gin.example.org"},
            {"Host": "gin.example.org:443"},
            {"X-Forwarded-For": "::1"},
        ):
            assert await status(http, direct + path, **headers) == 404


async def test_unset_there_is_no_page_no_button_and_nothing_published(stage, http, redis_server):
    await stage.stop()
    await stage.start(web_app_url=None)
    redis_server.call("CONFIG", "RESETSTAT")
    await stage.begin()
    assert not any(button.web_app for button in stage.table(stage.anya).buttons)
    assert await status(http, stage.settings["web_app_url"]) == 404
    assert redis_server.call("PUBSUB", "NUMSUB", CHANNEL)[1] == 0
    assert "publish" not in str(redis_server.call("INFO", "commandstats"))


async def test_the_chats_button_opens_the_match_and_never_meets_a_second_tap(stage):
    def places():
        rows = stage.table(stage.anya).rows[::-1]
        return [place for place, row in enumerate(rows) if any(button.web_app for button in row)]

    stage.rig(*deals.KNOCK)
    await stage.begin()
    button = stage.table(stage.anya).button("За стол")
    assert button.web_app == f"{stage.settings['web_app_url']}?match={(await stage.record()).id}"
    for label in "Взять", "7♣️", "Д♣️":  # a pick-up, a slip and a discard
        rows = stage.table(stage.anya).rows[::-1]
        pressed = stage.table(stage.anya).button(label)
        place = next(place for place, row in enumerate(rows) if pressed.label in [one.label for one in row])
        await stage.press(stage.anya, pressed)
        assert place not in places()
        assert len(places()) == (label != "7♣️"), "a slip's confirmation has to be the top button"


async def test_check_tries_the_address(stage, monkeypatch, closed_port):
    async def report(url, part="Mini App"):
        lines = []
        with monkeypatch.context() as patch:
            for name, value in (stage.settings | {"web_app_url": url}).items():
                patch.setenv(name.upper(), str(value))
            await check(None, lines.append)
        return next(line for line in lines if f"  {part}: " in line)

    url = stage.settings["web_app_url"]
    assert (await report(url)).startswith("ok")
    assert re.match("FAIL.*no answer at", await report(f"http://127.0.0.1:{closed_port}/gin/"))
    assert re.match("ok.*none.*BotFather", await report(url, "Main app"))
    assert (await report(url, "Menu button")).endswith("it opens the app")
    stage.telegram.main_app = url
    own = {"type": "web_app", "text": "Клуб", "web_app": {"url": "https://example.org/"}}
    await stage.app.sender.api.call("setChatMenuButton", menu_button=own)
    assert "groups' buttons open it" in await report(url, "Main app")
    assert "your own, which opens https://example.org/" in await report(url, "Menu button")
    assert "is not the bot's page" in (await mini_app.examine(f"{url}other/"))[0].text


@pytest.mark.parametrize(
    ("code", "headers", "finding"),
    [
        (502, {}, "warn.*Start the bot"),
        (200, {}, "FAIL.*Upgrade"),
        (200, {"X-Frame-Options": "DENY"}, "FAIL.*X-Frame"),
    ],
)
async def test_check_names_what_a_proxy_does_wrong(code, headers, finding):
    async def answer(request):
        policy = {"Content-Security-Policy": "frame-ancestors https://web.telegram.org"}
        return web.Response(status=code, headers=policy | headers)

    proxy = web.Application()
    proxy.router.add_get("/{path:.*}", answer)
    async with serving(proxy, port=0) as url:
        assert re.match(finding, str((await mini_app.examine(f"{url}/gin/"))[0]))
