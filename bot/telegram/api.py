"""Calls to the Bot API, with each way in which one can fail sorted into what to do about it."""

import io
import json
import re
import ssl
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from typing import Any, NoReturn

import certifi
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.types import ResponseParameters, User
from aiohttp import BytesPayload, ClientResponse, ClientSession, ClientTimeout, FormData, TCPConnector
from aiohttp_socks import ProxyConnector
from pydantic import BaseModel, ValidationError
from yarl import URL

from bot.errors import TryLater
from bot.metrics import Metrics

TIMEOUT_SECONDS = 10
_CONNECTIONS = 500
"""Enough that chats whose calls hang leave room for the others."""
_FOREIGN = "the reply is not the Bot API's JSON"


class Rejected(Exception):
    """Telegram refused the call, and would refuse it again."""


class Unreachable(Rejected):
    """The bot may not write to this chat: blocked, kicked, muted, or never started."""


class NotAllowed(Rejected):
    """The group's permissions forbid the bot this kind of message, though perhaps not plain text."""


class MessageGone(Rejected):
    """The message is deleted, or can't be edited this way."""


class NotModified(Rejected):
    pass


class Migrated(Rejected):
    def __init__(self, chat: int) -> None:
        super().__init__("the group has become a supergroup")
        self.chat = chat


class Flooded(TryLater):
    had_no_effect = True


class TokenRejected(TryLater):
    pass


class Conflict(TryLater):
    """Another process takes this bot's updates."""


# Telegram's wording drifts between versions, so these are fragments.
_BAD_REQUESTS: dict[type[Rejected], tuple[str, ...]] = {
    NotModified: ("not modified",),
    MessageGone: ("message to edit not found", "message to delete not found", "can't be edited",
                  "no text in the message", "message_id_invalid"),
    NotAllowed: ("rights to send photos", "rights to send polls", "chat_send_photos_forbidden",
                 "chat_send_media_forbidden", "chat_send_poll_forbidden"),
    Unreachable: ("chat not found", "rights to send text", "no rights to send a message", "thread not found",
                  "topic_closed", "topic_deleted", "chat_write_forbidden", "chat_restricted",
                  "peer_id_invalid"),
}  # fmt: skip


# What the bot reads from a result. A server that isn't Telegram may say "ok" with anything.
_READ: dict[str, dict[str, type]] = {
    "getMe": {"id": int, "username": str},
    "getWebhookInfo": {"url": str, "pending_update_count": int},
    "getChatMember": {"status": str, "user": dict},
    "sendMessage": {"message_id": int},
    "sendPhoto": {"message_id": int},
    "sendPoll": {"message_id": int},
}


def _is_readable(method: str, result: Any) -> bool:
    if method == "getUpdates":
        return isinstance(result, list)
    fields = _READ.get(method, {}).items()
    return all(isinstance(result, dict) and isinstance(result.get(name), kind) for name, kind in fields)


class _Reply(BaseModel):
    """A reply whose result stays plain JSON. aiogram would fail a batch of updates over one bad one."""

    ok: bool
    result: Any = None
    description: str | None = None
    parameters: ResponseParameters | None = None


def _is_in(member: dict[str, Any]) -> bool:
    return bool(member.get("is_member", member["status"] not in ("left", "kicked")))


def _failure(status: int, reply: _Reply) -> tuple[str, Exception]:
    """The kind for the metrics, and what to raise."""
    said = reply.description or f"status {status}"
    if reply.parameters and reply.parameters.retry_after:
        return "flood", Flooded("flood control", reply.parameters.retry_after)
    if reply.parameters and reply.parameters.migrate_to_chat_id:
        return "migrated", Migrated(reply.parameters.migrate_to_chat_id)
    match status:
        case HTTPStatus.FORBIDDEN:
            return "forbidden", Unreachable(said)
        case HTTPStatus.BAD_REQUEST | HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            kinds = (kind for kind, parts in _BAD_REQUESTS.items() if any(p in said.lower() for p in parts))
            return "bad_request", next(kinds, Rejected)(said)
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND:
            return "unauthorized", TokenRejected(said)
        case HTTPStatus.CONFLICT:
            return "conflict", Conflict(said)
    return "server", TryLater(said)


@dataclass(frozen=True)
class File:
    """To upload, as a parameter of a call or inside one."""

    name: str
    content: bytes


def _form(params: dict[str, Any]) -> BytesPayload | FormData:
    """A call's body. What is None is left out, and so is an empty parameter."""
    files: dict[str, File] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, File):
            files[key := f"file{len(files)}"] = value
            return f"attach://{key}"
        if isinstance(value, dict):
            return {name: plain(item) for name, item in value.items() if item is not None}
        return [plain(item) for item in value if item is not None] if isinstance(value, list) else value

    fields = {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in plain(params).items()
        if value != ""
    }
    if not files:
        # yarl escapes in C, and FormData would go through Russian byte by byte.
        body = URL.build(query=fields).raw_query_string.encode()
        return BytesPayload(body, content_type="application/x-www-form-urlencoded")
    form = FormData(fields, quote_fields=False)
    for key, file in files.items():
        form.add_field(key, io.BytesIO(file.content), filename=file.name)
    return form


def _connector(proxy: str | None) -> TCPConnector:
    context = ssl.create_default_context(cafile=certifi.where())
    if proxy is None:
        return TCPConnector(ssl=context, limit=_CONNECTIONS, ttl_dns_cache=3600)
    # The proxy always resolves names, which is what these two schemes ask for.
    url = re.sub("^(socks5)h|^(socks4)a", r"\1\2", proxy)
    return ProxyConnector.from_url(url, rdns=True, ssl=context, limit=_CONNECTIONS)


class Api:
    def __init__(self, token: str, url: str | None, proxy: str | None, metrics: Metrics) -> None:
        self._server = TelegramAPIServer.from_base(url) if url else PRODUCTION
        self.bot = Bot(token, AiohttpSession(api=self._server))
        """Only for aiogram's dispatcher. Make calls with `call`, which knows the proxy."""
        self.username = ""
        """As `me` last heard it."""
        self._http = ClientSession(connector=_connector(proxy))
        self._metrics = metrics

    async def call(self, method: str, *, within: int | None = None, **params: Any) -> Any:
        """Call a method, and return its result. Raises a kind of `TryLater` or of `Rejected`."""
        response, body = await self._post(method, within, params)
        try:
            reply = _Reply.model_validate(json.loads(body))
        except (ValueError, RecursionError):
            self._fail("server", TryLater(_FOREIGN))
        if not (reply.ok and response.status < HTTPStatus.MULTIPLE_CHOICES):
            self._fail(*_failure(response.status, reply))
        if not _is_readable(method, reply.result):
            self._fail("server", TryLater(_FOREIGN))
        return reply.result

    async def me(self, within: int | None = None) -> User:
        try:
            me = User.model_validate(await self.call("getMe", within=within))
        except ValidationError:
            self._fail("server", TryLater(_FOREIGN))
        self.username = me.username or ""
        return me

    async def time(self) -> float | None:
        """The Unix time by the server's `Date` header. A self-hosted server may send none."""
        response, _ = await self._post("getMe", None, {})
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self._fail("server", TryLater(_FOREIGN))  # its date may be a proxy's, on this very machine
        return mktime_tz(parts) if (parts := parsedate_tz(response.headers.get("Date"))) else None

    async def is_admin(self, chat_id: int, user_id: int) -> bool:
        try:
            member = await self.call("getChatMember", within=3, chat_id=chat_id, user_id=user_id)
        except Rejected:
            return False
        return member["status"] in ("creator", "administrator")

    async def member(self, chat_id: int, user_id: int) -> User | None:
        """A person as they are now. None if they aren't in the chat, or if Telegram won't say."""
        try:
            member = await self.call("getChatMember", within=3, chat_id=chat_id, user_id=user_id)
        except (Rejected, TryLater):
            return None
        return User.model_validate(member["user"]) if _is_in(member) else None

    async def is_member(self, chat_id: int, user_id: int) -> bool | None:
        """None if Telegram won't say, as once the bot is out of the chat. Raises `TryLater`."""
        try:
            return _is_in(await self.call("getChatMember", within=3, chat_id=chat_id, user_id=user_id))
        except Rejected:
            return None

    async def aclose(self) -> None:
        await self._http.close()

    async def _post(
        self, method: str, within: int | None, params: dict[str, Any]
    ) -> tuple[ClientResponse, bytes]:
        url, timeout = self._server.api_url(self.bot.token, method), ClientTimeout(within or TIMEOUT_SECONDS)
        form = _form(params)
        try:
            async with self._http.post(url, data=form, timeout=timeout) as response:
                return response, await response.read()
        except TimeoutError:
            self._fail("network", TryLater("Request timeout error"))
        except Exception as error:  # a proxy's errors share no narrower base
            self._fail("network", TryLater(f"{type(error).__name__}: {error}"))

    def _fail(self, kind: str, error: Exception) -> NoReturn:
        self._metrics.api_errors.labels(kind).inc()
        # The error behind it may quote the call or the reply, and so a hand or the token.
        raise error from None
