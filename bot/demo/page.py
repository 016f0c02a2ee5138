"""The web server behind the demo's page: its files, a stream of the scene, and the visitor's actions."""

import asyncio
import contextlib
import errno
import os
from collections.abc import AsyncIterator
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.demo.actions import Action, Actions, Impossible
from bot.demo.scene import Scene
from bot.errors import StartupError
from bot.local_telegram.server import HOST, serving

_OWN_NAMES = (HOST, "localhost")
# The system's own table is not to be trusted: on Windows it may call a script plain text.
_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; frame-src http://{HOST}:*; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # The next run gives the same photo ids to other pictures.
}


@contextlib.asynccontextmanager
async def serve_page(scene: Scene, port: int) -> AsyncIterator[str]:
    """Serve the page, and give its address. Port 0 is any free one."""
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(scene.guests.aclose)
        try:
            address = await stack.enter_async_context(serving(_Page(scene).app, port))
        except OverflowError:
            raise StartupError(f"There is no port {port}: choose one from 1 to 65535") from None
        except OSError as error:
            cause = "it is busy" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
            raise StartupError(
                f"The demo can't use port {port}: {cause}. Choose another with --port"
            ) from None
        yield address


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Host stops a name that was pointed at this machine; Origin stops a script or a form elsewhere."""
    if request.host.partition(":")[0] not in _OWN_NAMES:
        raise web.HTTPForbidden(text=f"Open the demo at {HOST} or localhost")
    acts = request.method == "POST" or "Upgrade" in request.headers
    if acts and request.headers.get("Origin") != f"http://{request.host}":
        raise web.HTTPForbidden(text="Only the demo's own page may do this")
    response = await handler(request)
    if not response.prepared:
        response.headers.update(_HEADERS)
    return response


class _Page:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._actions = Actions(scene)
        self._files = {file.name: file.read_bytes() for file in (files("bot.demo") / "static").iterdir()}
        self.app = web.Application(middlewares=[_own_page_only])
        self.app.router.add_get("/", self._file)
        self.app.router.add_get("/static/{name}", self._file)
        self.app.router.add_get("/photos/{id}", self._photo)
        self.app.router.add_get("/scene", self._watch)
        self.app.router.add_post("/act", self._act)
        self.app.router.add_post("/guests", self._invite)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        content_type = _CONTENT_TYPES.get(name.rpartition(".")[2])
        if name not in self._files or not content_type:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name], content_type=content_type, charset="utf-8")

    async def _photo(self, request: web.Request) -> web.Response:
        if not (photo := self._scene.world.album.photos.get(request.match_info["id"])):
            raise web.HTTPNotFound
        return web.Response(body=photo.data, content_type=photo.mime)

    async def _watch(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        streaming = asyncio.create_task(self._stream(socket))
        try:
            async for _ in socket:  # The page sends nothing; reading is how its leaving is noticed.
                pass
        finally:
            streaming.cancel()
        return socket

    async def _stream(self, socket: web.WebSocketResponse) -> None:
        changes, shown = self._scene.world.changes, None
        with contextlib.suppress(ConnectionError):
            while True:
                seen, snapshot = changes.count, self._scene.snapshot()
                if snapshot != shown:
                    await socket.send_json(shown := snapshot)
                await changes.after(seen)

    async def _invite(self, _: web.Request) -> web.Response:
        """A plain form asks for this, and a reply with no content leaves its page in place."""
        with contextlib.suppress(TimeoutError):
            await self._scene.guests.invite()
        return web.Response(status=204)

    async def _act(self, request: web.Request) -> web.Response:
        try:
            return web.json_response(
                await self._actions.perform(Action.model_validate_json(await request.read()))
            )
        except ValidationError:
            return web.json_response({"error": "Такое отправить нельзя"}, status=400)
        except Impossible as refusal:
            return web.json_response({"error": str(refusal)}, status=409)
        except TimeoutError:
            return web.json_response({"error": "Бот не отвечает"}, status=504)
