"""What the page is told when it is refused: a status, a code that stays, and words for the reader."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.errors import Unreadable
from bot.locale import Locale
from bot.refusals import Explanations, Refused, Why
from bot.storage.redis.connection import UNAVAILABLE

log = logging.getLogger(__name__)


class Unauthorized(Exception):
    """The `initData` is missing, malformed, forged or another bot's."""


class Expired(Exception):
    pass


class Banned(Exception):
    pass


class BadRequest(Exception):
    """Its text names what is wrong, for whoever writes a client."""


class TooLarge(Exception):
    pass


class TooFast(Exception):
    pass


class Refusal(NamedTuple):
    status: int
    code: str
    words: str = ""
    """Empty: the same as in a chat."""
    details: Mapping[str, str] = {}


class Errors:
    def __init__(self, explanations: Explanations) -> None:
        self.own: list[Callable[[Locale, Exception], Refusal | None]] = []
        """Each feature's way of telling the errors that it knows."""
        self._explanations = explanations

    def explain(self, t: Locale, error: Exception) -> tuple[int, dict[str, Any]]:
        """The status and the body. What is the server's own fault is logged."""
        refusal = next(filter(None, (tell(t, error) for tell in self.own)), None) or _common(t, error)
        if isinstance(error, Unreadable):
            log.error("%s", error)
        elif refusal.status == 500:
            log.error("A request of the Mini App failed", exc_info=error)
        message = refusal.words or self._explanations.explain(t, error)
        return refusal.status, {"error": refusal.code, "message": message, **refusal.details}


def _common(t: Locale, error: Exception) -> Refusal:
    unclear = t("I didn't understand the request. Close the table, and open it again.")
    match error:
        case BadRequest():
            return Refusal(400, "bad_request", unclear, {"detail": str(error)})
        case Unauthorized():
            words = t("I can't tell who you are. Open the table with the button in the bot's chat.")
            return Refusal(401, "unauthorized", words)
        case Expired():
            words = t("This table has been open too long. Close it, and open it again from the chat.")
            return Refusal(401, "expired", words)
        case Banned():
            return Refusal(403, "banned", t("You are banned from this bot."))
        case Refused(why=Why.OLD_BUTTON):
            return Refusal(409, "old_button", t("The table has changed. Look at it again."))
        case Refused():
            return Refusal(409, error.why.name.lower())
        case Unreadable():
            return Refusal(409, "unreadable")
        case TooLarge():
            return Refusal(413, "too_large", unclear)
        case TooFast():
            return Refusal(429, "too_fast", t("That is too often. Please wait a moment."))
    return Refusal(503, "unavailable") if isinstance(error, UNAVAILABLE) else Refusal(500, "failed")
