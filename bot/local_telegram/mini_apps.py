"""The ways into a Mini App, what a client gives one when it opens it, and the messages that one may share."""

import hashlib
import hmac
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from bot.local_telegram.keyboards import check_web_app
from bot.local_telegram.queries import InlineResult
from bot.local_telegram.wire import Json, Params, bad_request

VERSION = "9.1"

_APP_LINK = re.compile(r"(?:https?://)?(?:t|telegram)\.me/(\w+)/?\?startapp(?:=([A-Za-z0-9_-]{0,512}))?")


@dataclass(frozen=True, slots=True)
class Prepared:
    """A message that one person may send from a Mini App."""

    user_id: int
    result: InlineResult
    kinds: frozenset[str]
    """Of the chats that it may go to: "user", "bot", "group" or "channel"."""
    expires_at: float  # By the world's clock.


class MenuButtons:
    """The button beside a private chat's input field. Chat 0 stands for all that have none of their own."""

    def __init__(self) -> None:
        self._by_chat: dict[int, Json] = {}

    def of(self, chat_id: int = 0) -> Json:
        return self._by_chat.get(chat_id) or self._by_chat.get(0) or {"type": "commands"}

    def set(self, chat_id: int, button: Params) -> None:
        match button.text("type") or "default":
            case "default":
                self._by_chat.pop(chat_id, None)
            case "commands":
                self._by_chat[chat_id] = {"type": "commands"}
            case "web_app":
                text, url = button.text("text"), button.nested("web_app").text("url")
                if not text:
                    raise bad_request("menu button text must be non-empty")
                check_web_app(url, "menu button")
                self._by_chat[chat_id] = {"type": "web_app", "text": text, "web_app": {"url": url}}
            case _:
                raise bad_request("can't parse menu button: MenuButton has unsupported type")


def app_parameter(url: str, username: str) -> str | None:
    """What a link passes to this bot's Main Mini App, or None if it is not a valid link to that."""
    link = _APP_LINK.fullmatch(url)
    return link[2] or "" if link and link[1].lower() == username.lower() else None


def signed(fields: Mapping[str, str], token: str) -> str:
    """The fields as initData. Telegram's also has a `signature`, made with a key that only it holds."""
    secret = hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)
    lines = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    digest = hmac.digest(secret, lines.encode(), hashlib.sha256)
    return urlencode({**fields, "hash": digest.hex()}, quote_via=quote)


def launch_url(url: str, init_data: str, *, version: str, platform: str, theme: Json) -> str:
    parameters = {
        "tgWebAppData": init_data,
        "tgWebAppVersion": version,
        "tgWebAppPlatform": platform,
        "tgWebAppThemeParams": compact(theme),
    }
    return f"{url}#{urlencode(parameters, quote_via=quote)}"


def compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
