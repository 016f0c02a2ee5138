"""`--chat`: sends the tour through the same `Sender` as play, and reports each call that is refused."""

import time
from asyncio import sleep
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Any
from zoneinfo import ZoneInfo

from bot.cli.check.findings import Finding, failed, ok, skipped, warning
from bot.cli.check.tour import Stop, tour
from bot.errors import TryLater
from bot.locale import Locale
from bot.metrics import Metrics
from bot.settings import Settings
from bot.telegram.api import TIMEOUT_SECONDS, Api, Flooded, Migrated, Rejected, Unreachable
from bot.telegram.outbound.allowance import PER_MINUTE_IN_GROUP
from bot.telegram.outbound.pacer import Pacer
from bot.telegram.outbound.sender import Sender, address

_MARGIN = 1.05
_LONGEST_FLOOD_SECONDS = 60


class _Watched(Api):
    """Notes refusals, which `Sender` would make up for, and keeps the pace without the allowance in Redis."""

    def __init__(self, settings: Settings, chat_id: int) -> None:
        assert settings.bot_token
        token = settings.bot_token.get_secret_value()
        super().__init__(token, settings.telegram_api_url, settings.telegram_proxy, Metrics())
        self.failures: list[tuple[str, Rejected | TryLater]] = []
        seconds = 60 / PER_MINUTE_IN_GROUP if chat_id < 0 else 1
        self._gap = seconds * _MARGIN if settings.flood_limits == "on" else 0

    async def call(self, method: str, *, within: int | None = None, **params: Any) -> Any:
        try:
            reply = await super().call(method, within=TIMEOUT_SECONDS, **params)
        except (Rejected, TryLater) as error:
            self.failures.append((method, error))
            if _ends_the_tour(error):
                # The one failure after which `Sender` tries nothing else.
                raise Unreachable(str(error)) from None
            await sleep(self._gap)
            raise
        await sleep(self._gap)
        return reply


def locale_of(settings: Settings, username: str) -> Locale:
    return Locale(settings.default_language, username, ZoneInfo(settings.timezone), settings.support_contact)


async def show_tour(settings: Settings, username: str, chat_id: int) -> AsyncIterator[Finding]:
    async with aclosing(_Watched(settings, chat_id)) as api:
        sender = Sender(api, time.time, Pacer())
        for stop in tour(locale_of(settings, username)):
            api.failures.clear()
            with suppress(Rejected, TryLater):
                await _show(sender, chat_id, stop)
            for method, error in api.failures:
                yield refusal(stop.name, method, error)
            if any(_ends_the_tour(error) for _, error in api.failures):
                yield skipped("Chat", "the other screens were not sent")
                return
            if not api.failures:
                done = ["sent", *["edited"] * (len(stop.screens) > 1), *["deleted"] * stop.is_deleted]
                yield ok(stop.name, ", ".join(done))


async def _show(sender: Sender, chat_id: int, stop: Stop) -> None:
    first, *later = stop.screens
    message = await sender.send(chat_id, first, sound=stop.sounds)
    where = address(chat_id, message)
    for screen in later:
        await sender.edit(where, screen)
    if stop.quiz:
        await sender.send_quiz(chat_id, stop.quiz, reply_to=message)
    if stop.is_deleted:
        await sender.remove(where)


def _ends_the_tour(error: Exception) -> bool:
    """Whether no more screens can be sent. A short flood limit is waited out by the pacer."""
    if isinstance(error, Flooded):
        return (error.seconds or 0) > _LONGEST_FLOOD_SECONDS
    return isinstance(error, Unreachable | Migrated | TryLater)


def refusal(part: str, method: str, error: Rejected | TryLater) -> Finding:
    match error:
        case Flooded():
            kind = failed if _ends_the_tour(error) else warning
            return kind(part, f"Telegram put {method} off for {error.seconds} s. Is the chat busy?")
        case Migrated():
            return failed(part, f"{error}. Use --chat {error.chat}")
        case Unreachable():
            advice = "Check the id, and send the bot /start, or add it to the group and let it write"
        case TryLater():
            return failed(part, f"{method} didn't get through ({error}). Try again")
        case _:
            advice = "Unless the chat forbids this, it is the bot's fault: please report this line"
    return failed(part, f"Telegram refused {method} ({error}). {advice}")
