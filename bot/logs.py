"""Logging to stderr, with every secret struck out."""

import logging
import re
import sys
from urllib.parse import parse_qs, quote, unquote, urlsplit

from bot.settings import Settings

_ANY_TOKEN = r"(?<![0-9])[0-9]{5,}(?::|%3[Aa])[A-Za-z0-9_-]{30,}"
_ANY_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+(?=@)")
_INIT_DATA = re.compile(
    r"(?i)(\btma |tgWebAppData=)[^\r\n]*|\b(?:query_id|auth_date|signature|user|hash)=(?=%7B|[\w-]{10})\S+"
)
"""aiohttp quotes a request line or a header that it can't parse, and perhaps only a piece of it."""
_CHATTY = ("aiogram.event", "aiohttp.access")  # a line for every update


class RedactingFormatter(logging.Formatter):
    """Strikes secrets out of the finished text, since libraries put URLs with the token into exceptions."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        longest_first = sorted(_secrets(settings), key=len, reverse=True)
        self._secret = re.compile("|".join([_ANY_TOKEN, *map(re.escape, longest_first)]))

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        text = _INIT_DATA.sub(r"\1***", text)
        return self._secret.sub("***", _ANY_URL_PASSWORD.sub(r"\1***", text))


class _Stderr(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        # The standard report of a bad logging call prints its arguments, past the formatter.
        print(f"Could not write a log line from {record.pathname}:{record.lineno}", file=sys.stderr)


def configure_logging(settings: Settings) -> None:
    """Send all logs, warnings and uncaught exceptions through one redacting handler."""
    handler = _Stderr()
    handler.setFormatter(RedactingFormatter(settings))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logging.getLogger("bot").critical("Crashed", exc_info=error)

    level = logging.getLogger().level
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING if level == logging.INFO else level)
    # At DEBUG, redis-py may quote commands, and those hold the players' hands.
    logging.getLogger("redis").setLevel(max(level, logging.INFO))


def _secrets(settings: Settings) -> set[str]:
    secrets = {settings.effective_webhook_secret or ""}
    if settings.bot_token:
        token = settings.bot_token.get_secret_value()
        secrets |= {token, token.partition(":")[2]}
    for url in (settings.telegram_api_url, settings.telegram_proxy, settings.redis_url, settings.webhook_url):
        parts = urlsplit(url or "")
        secrets |= {parts.password or "", *parse_qs(parts.query).get("password", ())}
    return {
        form for secret in secrets if secret for form in (secret, unquote(secret), quote(secret, safe=""))
    }
