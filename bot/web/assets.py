"""The page's files, read and compressed once. All but the HTML lie under a hash of their contents."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from aiohttp import hdrs, web

from bot.web.address import Address

FOLDER = Path(__file__).parent / "static"

# Not `mimetypes`, which asks the system, and a browser runs no module of the wrong type.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}

_TELEGRAM_WEB = " ".join(f"https://{host}.telegram.org" for host in ("web", "webk", "weba", "webz"))


class _File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes


class Assets:
    def __init__(self, address: Address) -> None:
        self._address = address
        found = {
            path.relative_to(FOLDER).as_posix(): path.read_bytes()
            for path in sorted(FOLDER.rglob("*"))
            if path.suffix in _TYPES
        }
        self._version = hashlib.blake2b(repr(found).encode(), digest_size=6).hexdigest()
        html = found.pop("index.html").decode()
        # Otherwise each level of imports would cost a round trip.
        links = (f'<link rel="modulepreload" href="static/{name}">' for name in found if name.endswith(".js"))
        html = html.replace("<!--preload-->", "".join(links)).replace('"static/', f'"static/{self._version}/')
        self._page = _file("index.html", html.encode())
        self._files = {name: _file(name, content) for name, content in found.items()}
        self._policy = _policy(address)

    @property
    def routes(self) -> list[web.RouteDef]:
        base = self._address.path
        routes = [web.get(base, self._index), web.get(f"{base}static/{{version}}/{{name:.+}}", self._asset)]
        return routes if base == "/" else [*routes, web.get(base.rstrip("/"), self._add_slash)]

    async def _index(self, request: web.Request) -> web.Response:
        headers = {"Content-Security-Policy": self._policy, "Referrer-Policy": "no-referrer"}
        return _answer(request, self._page, {"Cache-Control": "no-store"} | headers)

    async def _asset(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        # During an upgrade, the HTML may have come from a replica of another version.
        is_current = request.match_info["version"] == self._version
        keep = "public, max-age=31536000, immutable" if is_current else "no-store"
        return _answer(request, file, {"Cache-Control": keep})

    async def _add_slash(self, request: web.Request) -> web.Response:
        """Redirect to the path with its slash, since the page's links are relative."""
        raise web.HTTPTemporaryRedirect(request.rel_url.with_path(self._address.path, keep_query=True))


def _policy(address: Address) -> str:
    # The demo frames the page from a port of its own.
    parents = _TELEGRAM_WEB + " http://127.0.0.1:* http://localhost:*" * address.is_loopback
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        # Older Safari doesn't count a socket as 'self'.
        f"connect-src 'self' {address.socket_origin}; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {parents}"
    )


def _file(name: str, content: bytes) -> _File:
    return _File(_TYPES[Path(name).suffix], content, gzip.compress(content, mtime=0))


def _answer(request: web.Request, file: _File, headers: dict[str, str]) -> web.Response:
    headers |= {"Content-Type": file.kind, "X-Content-Type-Options": "nosniff", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "") and len(file.packed) < len(file.plain):
        return web.Response(body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.plain, headers=headers)
