"""The page's files, read and compressed once. All but the HTML lie under a hash of their contents."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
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

_LOADER, _MAIN, _STYLES = "load.js", "main.js", "style.css"
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)";', re.MULTILINE)
_GROUP = re.compile(r'\bload\("([^"]+)"')
_CSS_IMPORT = re.compile(r'@import "([^"]+)";')
_CSS_URL = re.compile(r'url\("(?!data:)([^"]+)"\)')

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
        html = html.replace("<!--preload-->", _preloads(found)).replace(
            '"static/', f'"static/{self._version}/'
        )
        styles = _joined_styles(_STYLES, found).encode()
        found = {name: content for name, content in found.items() if not name.endswith(".css")} | {
            _STYLES: styles
        }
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
        name = request.match_info["name"]
        file = self._files.get(name)
        is_current = request.match_info["version"] == self._version
        # A page of another version must not run this one's code. Refused, its loader loads the page anew.
        is_bound = name.endswith((".js", ".css")) and name != _LOADER
        if file is None or (is_bound and not is_current):
            raise web.HTTPNotFound(headers={"Cache-Control": "no-store"})
        keep = "public, max-age=31536000, immutable" if is_current else "no-store"
        return _answer(request, file, {"Cache-Control": keep})

    async def _add_slash(self, request: web.Request) -> web.Response:
        """Redirect to the path with its slash, since the page's links are relative."""
        raise web.HTTPTemporaryRedirect(request.rel_url.with_path(self._address.path, keep_query=True))


def _preloads(files: Mapping[str, bytes]) -> str:
    """Links to all that each group of modules imports, or each level of imports would cost a round trip.

    The first group's are in force at once. The others' wait in templates until load.js wants them.
    """
    scripts = {name: content.decode() for name, content in files.items() if name.endswith(".js")}

    def links(names: set[str]) -> str:
        return "".join(f'<link rel="modulepreload" href="static/{name}">' for name in sorted(names))

    first = _with_imports(_MAIN, scripts)
    groups = {name for script in scripts.values() for name in _GROUP.findall(script)} - first
    return links(first - {_LOADER}) + "".join(
        f'<template data-group="{name}">{links(_with_imports(name, scripts) - first)}</template>'
        for name in sorted(groups)
    )


def _with_imports(entry: str, scripts: Mapping[str, str]) -> set[str]:
    found, waiting = set(), [entry]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += [_beside(name, path) for path in _IMPORT.findall(scripts[name])]
    return found


def _joined_styles(name: str, files: Mapping[str, bytes]) -> str:
    """A stylesheet with its imports written out, and its addresses leading from the top folder."""
    styles = _CSS_URL.sub(lambda url: f'url("{_beside(name, url[1])}")', files[name].decode())
    return _CSS_IMPORT.sub(lambda rule: _joined_styles(_beside(name, rule[1]), files), styles)


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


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
