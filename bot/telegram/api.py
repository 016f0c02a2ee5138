"""Calls to the Bot API, with each way in which one can fail sorted into what to do about it."""

import re
from collections.abc import Awaitable
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http import HTTPStatus
from typing import Any, NoReturn, TypeVar, cast

from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.methods import Response, TelegramMethod
from aiogram.types import InputFile, User
from aiohttp import BytesPayload, ClientTimeout
from yarl import URL

from bot.metrics import Metrics
from bot.service.worker import TryLater

T = TypeVar("T")

TIMEOUT_SECONDS = 10
_CONNECTIONS = 500
"""Enough that chats whose calls hang leave room for the others."""
_FOREIGN = "the reply is not the Bot API's JSON"
_REPLY = Response[Any]
"""aiogram asks pydantic for this class at every call. If no one holds it, it is collected and built anew."""


class Rejected(Exception):
    """Telegram refused the call, and would refuse it again."""


class Unreachable(Rejected):
    """The bot may not write to this chat: blocked, kicked, muted, or never started."""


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
}


def _is_readable(method: str, result: Any) -> bool:
    if method == "getUpdates":
        return isinstance(result, list)
    fields = _READ.get(method, {}).items()
    return all(isinstance(result, dict) and isinstance(result.get(name), kind) for name, kind in fields)


@cache
def _method(name: str) -> type[TelegramMethod[Any]]:
    """A method whose reply stays plain JSON.

    aiogram's own would parse a whole message to give us its id, and fail a batch of updates over one bad one.
    """
    return type(
        name, (TelegramMethod,), {"__api_method__": name, "__returning__": Any, "__module__": __name__}
    )


class _Session(AiohttpSession):
    def _setup_proxy_connector(self, proxy: Any) -> None:
        # With a proxy, aiogram would forget the number of connections and its own root certificates.
        direct = self._connector_init
        # aiogram always has the proxy resolve names, which is what these two schemes ask for.
        super()._setup_proxy_connector(re.sub("^(socks5)h|^(socks4)a", r"\1\2", proxy))
        self._connector_init = direct | self._connector_init

    def build_form_data(self, bot: Bot, method: TelegramMethod[Any]) -> Any:
        """The same form as aiogram's. yarl escapes it in C, and urllib goes through Russian byte by byte."""
        files: dict[str, InputFile] = {}
        fields = {name: text for name, value in method if (text := self.prepare_value(value, bot, files))}
        if files:
            return super().build_form_data(bot, method)
        body = URL.build(query=fields).raw_query_string.encode()
        return BytesPayload(body, content_type="application/x-www-form-urlencoded")

    async def close(self) -> None:
        """aiogram then sleeps while TLS shuts down, which aiohttp now waits for by itself."""
        if self._session:
            await self._session.close()


class Api:
    def __init__(self, token: str, url: str | None, proxy: str | None, metrics: Metrics) -> None:
        server = TelegramAPIServer.from_base(url) if url else PRODUCTION
        self.bot = Bot(token, _Session(proxy, _CONNECTIONS, api=server, timeout=TIMEOUT_SECONDS))
        self._metrics = metrics

    async def call(self, method: str, *, within: int | None = None, **params: Any) -> Any:
        """Raises a kind of `TryLater` or of `Rejected`."""
        result = await self._sorted(self.bot(_method(method)(**params), within))
        if not _is_readable(method, result):
            self._fail("server", TryLater(_FOREIGN))
        return result

    async def me(self) -> User:
        return await self._sorted(self.bot.me())

    async def refresh_me(self) -> User:
        """Ask again, and replace aiogram's copy, by which it tells whose a command is."""
        self.bot._me = await self._sorted(self.bot.get_me(request_timeout=3))
        return self.bot._me

    async def time(self) -> float | None:
        """The Unix time by the server's `Date` header. A self-hosted server may send none."""

        async def ask() -> tuple[int, str | None]:
            session = cast(AiohttpSession, self.bot.session)
            url, timeout = session.api.api_url(self.bot.token, "getMe"), ClientTimeout(TIMEOUT_SECONDS)
            async with (await session.create_session()).post(url, timeout=timeout) as reply:
                return reply.status, reply.headers.get("Date")

        status, date = await self._sorted(ask())
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self._fail("server", TryLater(_FOREIGN))  # its date may be a proxy's, on this very machine
        return mktime_tz(parts) if (parts := parsedate_tz(date)) else None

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
        is_in = member.get("is_member", member["status"] not in ("left", "kicked"))
        return User.model_validate(member["user"]) if is_in else None

    async def aclose(self) -> None:
        await self.bot.session.close()

    async def _sorted(self, call: Awaitable[T]) -> T:
        try:
            return await call
        except exceptions.TelegramRetryAfter as error:
            self._fail("flood", Flooded("flood control", error.retry_after))
        except exceptions.TelegramMigrateToChat as error:
            self._fail("migrated", Migrated(error.migrate_to_chat_id))
        except exceptions.TelegramForbiddenError as error:
            self._fail("forbidden", Unreachable(error.message))
        except (exceptions.TelegramBadRequest, exceptions.TelegramEntityTooLarge) as error:
            said = str(error.message).lower()
            kinds = (kind for kind, parts in _BAD_REQUESTS.items() if any(part in said for part in parts))
            self._fail("bad_request", next(kinds, Rejected)(error.message))
        except (exceptions.TelegramUnauthorizedError, exceptions.TelegramNotFound) as error:
            self._fail("unauthorized", TokenRejected(error.message))
        except exceptions.TelegramConflictError as error:
            self._fail("conflict", Conflict(error.message))
        except exceptions.TelegramNetworkError as error:
            self._fail("network", TryLater(error.message))
        except exceptions.TelegramAPIError as error:
            self._fail("server", TryLater(error.message))
        except exceptions.ClientDecodeError:
            self._fail("server", TryLater(_FOREIGN))
        except Exception as error:  # a proxy's errors share no narrower base
            self._fail("network", TryLater(f"{type(error).__name__}: {error}"))

    def _fail(self, kind: str, error: Exception) -> NoReturn:
        self._metrics.api_errors.labels(kind).inc()
        # aiogram's error holds the whole call, and with it a hand or the token.
        raise error from None
