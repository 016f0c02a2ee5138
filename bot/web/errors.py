"""What the page is told when it is refused: a status, a code that stays, and words for the reader."""

import logging
from typing import Any

from bot.database.connection import UNAVAILABLE
from bot.errors import Unreadable
from bot.game import IllegalMove
from bot.match.refusals import Refused, Why
from bot.match.turns import Slip, Unconfirmed
from bot.service.thinking import CannotThink
from bot.words import refusals
from bot.words.locale import Locale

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


def explain(t: Locale, error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and the body. What is the server's own fault is logged."""
    status, code = _kind(error)
    if isinstance(error, Unreadable):
        log.error("%s", error)
    elif status == 500:
        log.error("A request of the Mini App failed", exc_info=error)
    body = {"error": code, "message": _words(t, code, error)}
    if isinstance(error, Unconfirmed):
        body["slip"] = error.slip.name.lower()
    elif isinstance(error, BadRequest):
        body["detail"] = str(error)
    return status, body


_KINDS: dict[type[Exception], tuple[int, str]] = {
    BadRequest: (400, "bad_request"),
    Unauthorized: (401, "unauthorized"),
    Expired: (401, "expired"),
    Banned: (403, "banned"),
    Unconfirmed: (409, "slip"),
    IllegalMove: (409, "illegal_move"),
    Unreadable: (409, "unreadable"),
    TooLarge: (413, "too_large"),
    TooFast: (429, "too_fast"),
    **dict.fromkeys((*UNAVAILABLE, CannotThink), (503, "unavailable")),
}


def _kind(error: Exception) -> tuple[int, str]:
    if isinstance(error, Refused):
        # A stranger must not learn even that the match exists.
        is_hidden = error.why in (Why.GONE, Why.NOT_YOUR_MATCH)
        return (404, "not_found") if is_hidden else (409, error.why.name.lower())
    return next((kind for cause, kind in _KINDS.items() if isinstance(error, cause)), (500, "failed"))


def _words(t: Locale, code: str, error: Exception) -> str:
    match code:
        case "unauthorized":
            return t("I can't tell who you are. Open the table with the button in the bot's chat.")
        case "expired":
            return t("This table has been open too long. Close it, and open it again from the chat.")
        case "banned":
            return t("You are banned from this bot.")
        case "not_found":
            return t("You have no such match.")
        case "old_button":
            return t("The table has changed. Look at it again.")
        case "too_fast":
            return t("That is too often. Please wait a moment.")
        case "bad_request" | "too_large":
            return t("I didn't understand the request. Close the table, and open it again.")
    if isinstance(error, Unconfirmed):
        if error.slip is Slip.GIVES_UP_BIG_GIN:
            return t("You have big gin. Discard without declaring it?")
        if error.slip is Slip.GIVES_UP_GIN:
            return t("You have gin. Discard without declaring it?")
        return t("This card is in a meld. Discard it all the same?")
    return refusals.explain(t, error)
