"""The Mini App's address, tried from outside as a player's phone would, with no credentials."""

import re
from pathlib import PurePosixPath

import aiohttp
from aiohttp import hdrs
from yarl import URL

from bot.cli.check.findings import Finding, failed, ok, warning

PATIENCE_SECONDS = 5
_PART = "Mini App"
_NO_BACKEND = (502, 503, 504)
_PASS_ALL = "Have the proxy pass every request under the app's path to the bot, unchanged"


async def examine(url: str) -> list[Finding]:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS)) as session:
        try:
            return await _load(session, url)
        except aiohttp.ClientSSLError as error:
            return [failed(_PART, f"Telegram opens only an address with a valid certificate ({error})")]
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or f"nothing in {PATIENCE_SECONDS} s"
            return [failed(_PART, f"no answer at {url} ({cause}). Check the address, the proxy and the bot")]


async def _load(session: aiohttp.ClientSession, url: str) -> list[Finding]:
    async with session.get(url, allow_redirects=False) as page:
        if fault := _page(page, url):
            return [fault]
        html = await page.text(errors="replace")
    faults = [await _files(session, url, html), await _socket(session, url), await _routes(session, url)]
    well = ok(_PART, f"the page, its files, its routes and its socket answer at {url}")
    return (list(filter(None, faults)) or [well]) + await _exposed(session, URL(url))


def _page(page: aiohttp.ClientResponse, url: str) -> Finding | None:
    if page.status in _NO_BACKEND:
        return warning(_PART, f"the proxy answers {page.status}. Start the bot, and check again")
    if page.status != 200 or "web.telegram.org" not in page.headers.get("Content-Security-Policy", ""):
        return failed(
            _PART,
            f"what answers at {url} (status {page.status}) is not the bot's page. Have the proxy pass "
            "this path, unchanged, to HTTP_HOST:HTTP_PORT, and restart the bot if the address is new",
        )
    if "X-Frame-Options" in page.headers:
        return failed(_PART, "the proxy adds X-Frame-Options, which can keep Telegram Web from showing it")
    return None


async def _files(session: aiohttp.ClientSession, url: str, html: str) -> Finding | None:
    """Fetch one file of each type, since a proxy may have rules by the ending."""
    links = {PurePosixPath(link).suffix: link for link in re.findall(r'"(static/[^"]+)"', html)}
    for link in links.values():
        async with session.get(url + link, allow_redirects=False) as file:
            # A site may answer any unknown path with its front page.
            if file.status != 200 or file.content_type == "text/html":
                got = f"status {file.status}, {file.content_type}"
                return failed(_PART, f"the page opens, but its file {link} doesn't ({got}). {_PASS_ALL}")
    return None


async def _routes(session: aiohttp.ClientSession, url: str) -> Finding | None:
    """Ask for the page's words, and see that an unsigned POST gets as far as the bot's own refusal."""
    for verb, route, status in (hdrs.METH_GET, "api/texts", 200), (hdrs.METH_POST, "api/poll", 401):
        async with session.request(verb, url + route, allow_redirects=False) as answer:
            if (answer.status, answer.content_type) != (status, "application/json"):
                got = f"status {answer.status}, {answer.content_type}"
                return failed(_PART, f"the page opens, but {verb} {route} fails ({got}). {_PASS_ALL}")
    return None


async def _socket(session: aiohttp.ClientSession, url: str) -> Finding | None:
    try:
        async with session.ws_connect(f"{url}api/socket"):
            return None
    except aiohttp.WSServerHandshakeError as error:
        return failed(
            _PART,
            f"the page opens, but its socket gets status {error.status}, so every page has to poll. "
            "Have the proxy pass the Upgrade and Connection headers, as in docs/running.md",
        )


async def _exposed(session: aiohttp.ClientSession, url: URL) -> list[Finding]:
    async with session.get(url.with_path("/metrics"), allow_redirects=False) as answer:
        if answer.status == 200 and b"gin_" in await answer.read() and url.scheme == "https":
            return [
                warning("Metrics", f"anyone can read {answer.url}. Have the proxy pass only the app's path")
            ]
    return []
