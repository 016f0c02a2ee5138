"""Where the app is served, and how the bot's other routes are kept out from under it."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from yarl import URL

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via")


class Address:
    def __init__(self, url: str) -> None:
        """`url` ends with a slash, as the settings see to."""
        parts = URL(url)
        self.path = parts.path
        self.is_loopback = parts.scheme == "http"  # the settings allow it for no other address
        self.socket_origin = str(parts.origin().with_scheme("wss" if parts.scheme == "https" else "ws"))
        self._hosts = {parts.host_port_subcomponent, f"{parts.host_subcomponent}:{parts.port}"}

    def keep_out(self, routes: list[web.RouteDef], *, direct_only: bool = False) -> list[web.RouteDef]:
        """The routes, closed to requests for the app's host where they lie under its path, as at the root.

        With `direct_only`, also to those that a proxy has passed on, which may have changed the host.
        """

        def guarded(handler: Handler) -> Handler:
            async def handle(request: web.Request) -> web.StreamResponse:
                is_proxied = direct_only and any(name in request.headers for name in _PROXY_HEADERS)
                if is_proxied or request.headers.get(hdrs.HOST, "").lower() in self._hosts:
                    raise web.HTTPNotFound
                return await handler(request)

            return handle

        return [
            web.route(one.method, one.path, guarded(one.handler)) if one.path.startswith(self.path) else one
            for one in routes
        ]
