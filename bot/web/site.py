"""The Mini App's routes: the page's files, and the API that the features add to."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.web.address import Address
from bot.web.assets import Assets
from bot.web.gate import Call, Gate, Json


class Site:
    def __init__(self, url: str, gate: Gate) -> None:
        self.gate = gate
        self.address = Address(url)
        self.routes = list(Assets(self.address).routes)
        self.on_close: list[Callable[[], Awaitable[None]]] = []
        """Run before the server stops."""

    def route(self, verb: str, path: str, handler: Callable[[Call], Awaitable[Json]]) -> None:
        """A route under `api/` for signed callers."""
        self.routes.append(web.route(verb, f"{self.address.path}api/{path}", self.gate.guarding(handler)))

    def open_route(self, path: str, handler: Handler, *, allow_head: bool = True) -> None:
        """A GET under `api/` whose handler checks the caller by itself."""
        self.routes.append(web.get(f"{self.address.path}api/{path}", handler, allow_head=allow_head))
