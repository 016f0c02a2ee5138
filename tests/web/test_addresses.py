"""A public address works in full or is refused at the start, and `check` finds what a proxy drops."""

import re

import pytest
from aiohttp import web
from pydantic import ValidationError

from bot.cli.check import mini_app
from bot.local_telegram.server import serving
from bot.settings import Settings, read_settings

DOMAIN = {"https_domain": "gin.example.org"}


@pytest.mark.parametrize(
    ("settings", "url"),
    [
        ({}, None),
        ({"https_domain": "Gin.Example.org"}, "https://gin.example.org/gin/"),
        ({"https_domain": "xn--e1afmkfd.xn--p1ai"}, "https://xn--e1afmkfd.xn--p1ai/gin/"),
        (DOMAIN | {"webhook_url": "https://gin.example.org/telegram"}, "https://gin.example.org/gin/"),
        (DOMAIN | {"web_app_url": "https://example.org/app"}, "https://example.org/app/"),
        ({"web_app_url": "https://Пример.рф:443/gin"}, "https://xn--e1afmkfd.xn--p1ai/gin/"),
        ({"web_app_url": "http://[::1]:8080/gin"}, "http://[::1]:8080/gin/"),
    ],
)
def test_the_apps_address_follows_from_the_settings(settings, url):
    assert Settings.isolated(**settings).web_app_url == url


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("web_app_url", "игра %D0%B8%D0%B3%D1%80%D0%B0 a%20b a%2Fb 100% {a} %7Ba a|b a[0] a//b"),
        ("webhook_url", "{a} { %7Ba%7D a%2Fb a%25b %FF a/../b a/.. a//b"),
    ],
)
def test_a_path_that_would_not_be_found_is_refused(name, paths):
    for path in paths.split():
        with pytest.raises(ValidationError, match="plain path"):
            Settings.isolated(**{name: f"https://example.org/{path}"})


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ({"https_domain": "https://example.org"}, "HTTPS_DOMAIN should be a domain name alone"),
        ({"https_domain": "example.org/gin"}, "HTTPS_DOMAIN should be a domain name alone"),
        ({"https_domain": "example.org:8443"}, "HTTPS_DOMAIN should be a domain name alone"),
        ({"https_domain": "192.0.2.10"}, "HTTPS_DOMAIN should be a domain name alone"),
        ({"https_domain": "пример.рф"}, "HTTPS_DOMAIN .* xn--e1afmkfd.xn--p1ai"),
        ({"web_app_url": "https://{host}/gin/"}, "WEB_APP_URL has a bad host"),
        ({"webhook_url": "https://example..org/"}, "WEBHOOK_URL has a bad host"),
        (DOMAIN | {"web_app_url": "https://gin.example.org/app/"}, "WEB_APP_URL should have the path /gin/"),
        (DOMAIN | {"webhook_url": "https://gin.example.org/gin/a"}, "WEBHOOK_URL .* the path /telegram"),
        (
            {"web_app_url": "https://пример.рф/", "webhook_url": "https://xn--e1afmkfd.xn--p1ai:443/hook"},
            "WEB_APP_URL has WEBHOOK_URL under it",
        ),
    ],
)
def test_a_refusal_names_the_setting_and_the_cause(settings, fault, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(name.upper(), value)
    [found] = read_settings()[1].values()
    assert re.match(fault, found)


async def test_the_oddest_paths_that_are_accepted_work(stage):
    origin = f"http://127.0.0.1:{stage.settings['http_port']}"
    app = f"{origin}/A-z_0.9/~!$&'()*+,;=:@/"
    await stage.stop()
    await stage.start(web_app_url=app, webhook_url=f"{origin}/игра/%D1%8F%20a+b;c?key=1")
    [finding] = await mini_app.examine(Settings.isolated(web_app_url=app).web_app_url)
    assert str(finding).startswith("ok")
    assert await stage.say(stage.anya, "/help")


async def test_check_names_the_file_or_route_that_a_proxy_keeps_back(stage, http):
    async def pass_on(request):
        if re.search(kept_back, f"{request.method} {request.path}"):
            return web.Response(status=status, content_type="text/html")
        address = f"http://127.0.0.1:{stage.settings['http_port']}{request.path}"
        async with http.request(request.method, address, headers={"Accept-Encoding": "identity"}) as answer:
            return web.Response(status=answer.status, headers=answer.headers, body=await answer.read())

    async def socket(request):
        await (opened := web.WebSocketResponse()).prepare(request)
        return opened

    proxy = web.Application()
    proxy.router.add_get("/gin/api/socket", socket)
    proxy.router.add_route("*", "/{path:.*}", pass_on)
    async with serving(proxy, port=0) as url:
        for kept_back, status, named in (  # noqa: B007
            (r"\.js$", 404, r"its file static/\S+\.js .*404"),
            (r"\.css$", 200, r"its file static/\S+\.css .*text/html"),
            ("GET .*/api/", 404, "GET api/texts"),
            ("POST", 405, "POST api/poll .*405"),
        ):
            [finding] = await mini_app.examine(f"{url}/gin/")
            assert re.match(f"FAIL.*{named}", str(finding))
