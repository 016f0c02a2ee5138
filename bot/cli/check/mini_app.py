"""The Mini App's address, tried from outside as a player's phone would, with no credentials."""

import aiohttp
from yarl import URL

from bot.cli.check.findings import Finding, failed, ok, warning

PATIENCE_SECONDS = 5
_PART = "Mini App"
_NO_BACKEND = (502, 503, 504)


async def examine(url: str) -> list[Finding]:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS)) as session:
        try:
            if fault := await _page(session, url) or await _socket(session, url):
                return [fault]
            return [ok(_PART, f"the page and its socket answer at {url}"), *await _exposed(session, URL(url))]
        except aiohttp.ClientSSLError as error:
            return [failed(_PART, f"Telegram opens only an address with a valid certificate ({error})")]
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or f"nothing in {PATIENCE_SECONDS} s"
            return [failed(_PART, f"no answer at {url} ({cause}). Check WEB_APP_URL, the proxy and the bot")]


async def _page(session: aiohttp.ClientSession, url: str) -> Finding | None:
    async with session.get(url, allow_redirects=False) as page:
        if page.status in _NO_BACKEND:
            return warning(_PART, f"the proxy answers {page.status}. Start the bot, and check again")
        if page.status != 200 or "web.telegram.org" not in page.headers.get("Content-Security-Policy", ""):
            return failed(
                _PART,
                f"what answers at {url} (status {page.status}) is not the bot's page. Have the proxy pass "
                "this path, unchanged, to HTTP_HOST:HTTP_PORT, and restart the bot if WEB_APP_URL is new",
            )
        if "X-Frame-Options" in page.headers:
            return failed(
                _PART, "the proxy adds X-Frame-Options, which can keep Telegram Web from showing it"
            )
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
