"""What every request and socket passes: the signature, the pace and the ban. Refusals become answers here."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from bot.locale import Locale, Locales
from bot.web import errors, init_data, limits
from bot.web.init_data import Launch, User

M = TypeVar("M", bound=BaseModel)

Json = dict[str, Any]

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_COMPRESSED_FROM = 8192
"""In characters. A shorter answer arrives sooner uncompressed."""


@dataclass(frozen=True, slots=True)
class Call:
    """A request whose sender is known."""

    user: User
    t: Locale
    request: web.Request
    body: bytes

    def parsed(self, model: type[M]) -> M:
        return parse(model, self.body or b"{}")


class Gate:
    language_of: Callable[[int], Awaitable[str | None]]
    """A person's chosen language. It raises `Banned`. The feature that knows people sets it."""

    def __init__(
        self, locales: Locales, token: str, wall: Callable[[], float], errors: errors.Errors
    ) -> None:
        self.locales = locales
        self.errors = errors
        self.rate = limits.Rate()
        self._wall = wall
        self._token = token

    def verify(self, text: str) -> Launch:
        return init_data.verify(text, self._token, self._wall())

    def sender_of(self, request: web.Request) -> User:
        scheme, _, text = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
        if scheme.lower() != "tma":
            raise errors.Unauthorized
        user = self.verify(text).user
        self.rate.spend(user.id)
        return user

    async def admit(self, user: User) -> Locale:
        """The locale of someone who may come in. Raises `Banned`."""
        return self.locales.of(await self.language_of(user.id))

    def guarding(self, handler: Callable[[Call], Awaitable[Json]]) -> Handler:
        """Wrap a handler in the checks, and turn its result or its error into a response."""

        async def handle(request: web.Request) -> web.Response:
            t = self.locales.default
            try:
                user, body = self.sender_of(request), await _body(request)
                t = await self.admit(user)
                return respond(await handler(Call(user, t, request, body)))
            except Exception as error:
                status, refusal = self.errors.explain(t, error)
                return respond(refusal, status)

        return handle


def parse(model: type[M], text: str | bytes) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise errors.BadRequest(f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None


def dumps(payload: Json) -> str:
    return json.dumps(payload, ensure_ascii=False, separators=(",", ":"))


def respond(payload: Json, status: int = 200) -> web.Response:
    text = dumps(payload)
    response = web.json_response(text=text, status=status, headers=_HEADERS)
    if status == 401:
        response.headers[hdrs.WWW_AUTHENTICATE] = "tma"
    elif status in (429, 503):
        response.headers[hdrs.RETRY_AFTER] = "1"
    if len(text) >= _COMPRESSED_FROM:
        response.enable_compression()
    return response


async def _body(request: web.Request) -> bytes:
    if (request.content_length or 0) > limits.LARGEST_BODY:
        raise errors.TooLarge
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while piece := await request.content.read(limits.LARGEST_BODY + 1):
                if len(body := body + piece) > limits.LARGEST_BODY:
                    raise errors.TooLarge
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise errors.BadRequest("body: it didn't arrive whole") from None
    return body
