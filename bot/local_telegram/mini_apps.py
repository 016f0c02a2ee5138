"""What a client gives a Mini App when it opens one: the launch parameters, and the signed initData."""

import hashlib
import hmac
import json
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from bot.local_telegram.wire import Json

VERSION = "9.1"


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
