"""The HTTP side of the local Telegram, where calls are read, logged, paced and struck by faults."""

import asyncio
import contextlib
import inspect
import json
import time
from collections.abc import AsyncIterator, Coroutine
from typing import Self

import aiohttp
from aiohttp import web

from bot.local_telegram.faults import POSTING, Fault, Switch
from bot.local_telegram.methods import Methods
from bot.local_telegram.monitor import Call
from bot.local_telegram.wire import ApiError, Json, Params, bad_request, too_many_requests
from bot.local_telegram.world import World

HOST = "127.0.0.1"
MAX_BODY = 50 * 1024 * 1024
WEBHOOK_SECONDS = 60

_BAD_GATEWAY = "<html><head><title>502 Bad Gateway</title></head><body><h1>502 Bad Gateway</h1></body></html>"


@contextlib.asynccontextmanager
async def serving(app: web.Application, port: int) -> AsyncIterator[str]:
    """Serve an application on loopback, and give its address."""
    # Cancelling a handler when its client has gone is what ends the long poll of a killed bot.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port, backlog=1024).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


class LocalTelegram(World):
    """Serves the Bot API at `url`, on a free port, for the length of an `async with`."""

    url: str

    async def __aenter__(self) -> Self:
        async with contextlib.AsyncExitStack() as stack:
            session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=WEBHOOK_SECONDS))
            self._methods = Methods(self, await stack.enter_async_context(session)).by_name
            self._names = {name.lower(): name for name in self._methods}
            self._slow_calls: set[asyncio.Task[web.Response | None]] = set()
            stack.callback(self._abandon_work)

            app = web.Application(client_max_size=MAX_BODY)
            app.router.add_route("*", "/bot{token}/{method}", self._serve)
            self.url = await stack.enter_async_context(serving(app, port=0))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._stack.aclose()

    def _abandon_work(self) -> None:
        self.updates.switch_to(None)
        for task in self._slow_calls:
            task.cancel()

    async def _serve(self, request: web.Request) -> web.Response:
        if request.match_info["token"] != self.token:
            return _refusal(ApiError(401, "Unauthorized"))
        try:
            params = await _read(request)
        except ApiError as error:
            return _refusal(error)
        method = request.match_info["method"]
        method = self._names.get(method.lower(), method)
        call = Call(method, params.values, self._chat_id(params), time.monotonic())
        self.counts[method] += 1
        self.calls.append(call)
        struck = self.faults.strike(method, call.chat_id)
        call.fault = struck[0] if struck else None
        self.changes.notify()
        before, after = self.throttle.delays() if self.throttle else (0, 0)
        arrival = self._arrive(call, params, struck[1] if struck else None, before)
        # A call that is on its way arrives even if the bot dies. A poll ends with its connection.
        response = await (self._regardless(arrival) if before and method != "getUpdates" else arrival)
        if after:
            await asyncio.sleep(after)
        if response is None:
            if request.transport:
                request.transport.abort()
            return web.Response()
        call.status = response.status
        self.changes.notify()
        return response

    def _chat_id(self, params: Params) -> int | None:
        """The chat that a call concerns, even if it doesn't name one."""
        subject = (
            self.presses.get(params.text("callback_query_id"))
            or self.inline_queries.get(params.text("inline_query_id"))
            or self.inline_messages.get(params.text("inline_message_id"))
        )
        return subject.chat.id if subject else params.number("chat_id") or None

    async def _arrive(
        self, call: Call, params: Params, switch: Switch | None, seconds: float
    ) -> web.Response | None:
        if seconds:
            await asyncio.sleep(seconds)
        return await (self._misbehave(call, params, switch) if switch else self._perform(call, params))

    async def _regardless(self, work: Coroutine[None, None, web.Response | None]) -> web.Response | None:
        """Finish the work even if the bot hangs up."""
        task = asyncio.create_task(work)
        self._slow_calls.add(task)
        task.add_done_callback(self._slow_calls.discard)
        return await asyncio.shield(task)

    def _flood(self, call: Call, params: Params) -> ApiError | None:
        """Count a send or an edit against the limits. Gives the refusal of one that is over them."""
        if not self.throttle or call.method not in POSTING:
            return None
        chat = params.text("inline_message_id") or params.number("chat_id")
        seconds = self.throttle.spend(chat, self.clock())
        return too_many_requests(seconds) if seconds else None

    async def _perform(self, call: Call, params: Params) -> web.Response:
        if flood := self._flood(call, params):
            self.floods += 1
            call.error = flood.description
            return _refusal(flood)
        try:
            if call.method not in self._methods:
                raise ApiError(404, "Not Found: method not found")
            result = self._methods[call.method](params)
            return _reply({"ok": True, "result": await result if inspect.iscoroutine(result) else result})
        except ApiError as error:
            call.error = error.description
            if not call.fault:
                self.refused.append(call)
            return _refusal(error)

    async def _misbehave(self, call: Call, params: Params, switch: Switch) -> web.Response | None:
        """The reply to a struck call, or None to drop the connection."""
        match call.fault:
            case Fault.FLOOD:
                return _refusal(too_many_requests(switch.retry_after))
            case Fault.SERVER_ERROR:
                return _refusal(ApiError(500, "Internal Server Error"))
            case Fault.BAD_GATEWAY:
                return web.Response(status=502, text=_BAD_GATEWAY, content_type="text/html")
            case Fault.LATE_ANSWER:
                if press := self.presses.pop(params.text("callback_query_id"), None):
                    press.expire()
                return await self._perform(call, params)
            case Fault.SLOW:
                return await self._regardless(self._perform_later(call, params, switch.seconds))
            case Fault.DROP_AFTER | Fault.HANG_AFTER:
                await self._perform(call, params)
        if call.fault in (Fault.HANG_BEFORE, Fault.HANG_AFTER):
            await asyncio.sleep(switch.seconds)
        return None

    async def _perform_later(self, call: Call, params: Params, seconds: float) -> web.Response:
        await asyncio.sleep(seconds)
        return await self._perform(call, params)


async def _read(request: web.Request) -> Params:
    params = Params(dict(request.query), {})
    try:
        if request.content_type == "application/json":
            params.values.update(await request.json())
            return params
        form = await request.post()
    except (ValueError, TypeError):
        raise bad_request("can't parse the request's body") from None
    for name, value in form.items():
        if isinstance(value, web.FileField):
            with value.file as file:
                params.files[name] = file.read()
        else:
            params.values[name] = value
    return params


def _reply(body: Json, status: int = 200) -> web.Response:
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def _refusal(error: ApiError) -> web.Response:
    response = _reply(error.body(), error.code)
    if "retry_after" in error.parameters:
        response.headers["Retry-After"] = str(error.parameters["retry_after"])
    return response
