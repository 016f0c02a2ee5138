"""The rules for addresses in the settings. Each `ValueError` has words that follow the setting's name."""

import re
from urllib.parse import SplitResult, unquote, urlsplit

from yarl import URL

# What deploy/Caddyfile passes on.
_APP_PATH = "/gin/"
_WEBHOOK_PATH = "/telegram"

_DOMAIN = re.compile(r"([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]")
_HOST = re.compile(r"([a-z0-9_-]{1,63}(\.|$))+|[0-9a-f:.]*:[0-9a-f:.]*")
_UNESCAPED = re.compile(r"[A-Za-z0-9/._~!$&'()*+,;=:@-]*")
"""A path that is the same text to a browser, a proxy and aiohttp's router."""
_UNROUTABLE = re.compile(r"//|/\.\.?(/|$)|[{}\\%\N{REPLACEMENT CHARACTER}]")
"""What a client or a proxy would rewrite, or the router would read as a pattern."""


def split(url: str, *schemes: str) -> SplitResult:
    # urllib's own messages quote the URL, password and all.
    if not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ValueError("should start with " + " or ".join(f"{scheme}://" for scheme in schemes))
    if " " in url or not url.isprintable():
        raise ValueError("should hold no spaces or invisible characters")
    try:
        parts = urlsplit(url)
        complete = parts.path if parts.scheme == "unix" else parts.hostname and parts.port != 0
    except ValueError:
        complete = False
    if not complete or "#" in url:
        raise ValueError("has a bad host or port; in a password, write / ? # as %2F %3F %23")
    return parts


def domain(name: str) -> str:
    """A domain name, which Caddy is given as it is written."""
    try:
        encoded = URL.build(host=name).raw_host or ""
    except ValueError:
        encoded = ""
    if not _DOMAIN.fullmatch(encoded):
        raise ValueError("should be a domain name alone, such as gin.example.org: no https://, port or path")
    if not name.isascii():
        raise ValueError(f"should be in Latin letters, as its certificate will have it: {encoded}")
    return encoded


def app_at(https_domain: str) -> str:
    return f"https://{https_domain}{_APP_PATH}"


def check_webhook(url: str, schemes: tuple[str, ...], https_domain: str | None) -> None:
    path = split(url, *schemes).path
    if _UNROUTABLE.search(unquote(path)) or "%2f" in path.lower():
        raise ValueError(f"should have a plain path, such as {_WEBHOOK_PATH}")
    _check_passed_on(_parse(url), https_domain, _WEBHOOK_PATH)


def app(url: str, webhook_url: str | None, https_domain: str | None) -> str:
    """The Mini App's address as a browser spells it, with its closing slash."""
    if re.search("[?#@]", url.partition("://")[2].partition("/")[0]) or re.search("[?#]", url):
        raise ValueError("should hold no ?, # or password, as in https://example.org/gin/")
    url = url.rstrip("/") + "/"
    is_local = re.match(r"http://(127(\.[0-9]+){3}|localhost|\[::1\])[:/]", url)
    path = split(url, "http" if is_local else "https").path
    if _UNROUTABLE.search(path) or not _UNESCAPED.fullmatch(path):
        raise ValueError(f"should have a plain path, in Latin letters and with no %, such as {_APP_PATH}")
    if path in ("/healthz/", "/metrics/"):
        raise ValueError(f"can't have the path {path[:-1]}, which the bot uses; take one such as {_APP_PATH}")
    address = _parse(url)
    if webhook_url:
        webhook = _parse(webhook_url)
        if _server(webhook) == _server(address) and f"{webhook.path}/".startswith(path):
            raise ValueError(f"has WEBHOOK_URL under it; give the app a path of its own, such as {_APP_PATH}")
    _check_passed_on(address, https_domain, _APP_PATH)
    return str(address)


def _parse(url: str) -> URL:
    """With its host in lower case, and in punycode if it has other letters."""
    try:
        address = URL(url)
    except ValueError:
        address = URL()
    if not _HOST.fullmatch(address.raw_host or ""):
        raise ValueError("has a bad host")
    return address


def _server(address: URL) -> tuple[str | None, int | None]:
    return address.raw_host, address.port


def _check_passed_on(address: URL, https_domain: str | None, path: str) -> None:
    if _server(address) == (https_domain, 443) and address.path != path:
        raise ValueError(f"should have the path {path} on HTTPS_DOMAIN, since Caddy passes on no other")
