"""`--chat ID --pace`: plays as a quick player does, with no limiter, and reports the limits that it meets."""

import asyncio
from asyncio import sleep
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass
from itertools import cycle
from time import monotonic
from typing import Any

from bot.cli.check import tour
from bot.cli.check.chat import locale_of, refusal
from bot.cli.check.findings import Finding, ok, skipped, warning
from bot.durations import MINUTE
from bot.errors import TryLater
from bot.metrics import Metrics
from bot.settings import Settings
from bot.telegram.api import Api, Flooded, MessageGone, NotModified, Rejected
from bot.telegram.screen import Screen

SECONDS = 2 * MINUTE
_PRESS_SECONDS = 1
"""A quick player's pace. It is also the published limit for a chat, so a refusal shows a stricter one."""
_SLOW_SECONDS = 1.5
"""A reply that takes so much longer than the quickest may have been held back."""
_TIMEOUT_SECONDS = 40
"""Telegram may hold a call for 8 seconds before it refuses."""


@dataclass(frozen=True, slots=True)
class _Call:
    at: float
    """The seconds from the start of play."""
    took: float
    retry_after: float


class _Player:
    """Each round's table is a new message, and each move an edit of it."""

    def __init__(self, api: Api, chat_id: int) -> None:
        self.calls: list[_Call] = []
        self.failure: Finding | None = None
        self._api = api
        self._chat_id = chat_id
        self._tables: list[int] = []
        self._began = monotonic()
        self._showing: asyncio.Task[None] | None = None

    @property
    def seconds(self) -> float:
        return monotonic() - self._began

    async def play(self, rounds: Sequence[Sequence[Screen]]) -> None:
        moves = cycle((screen, index == 0) for tables in rounds for index, screen in enumerate(tables))
        screen, is_new = next(moves)
        while self.seconds < SECONDS:
            # Ctrl-C must not cut a send short: its message could not be deleted.
            self._showing = asyncio.create_task(self._show(screen, is_new))
            await asyncio.shield(self._showing)
            if self.failure:
                return
            last = self.calls[-1]
            if last.retry_after:
                next_at = self.seconds + last.retry_after
            else:
                next_at, (screen, is_new) = last.at + _PRESS_SECONDS, next(moves)
            await sleep(max(min(next_at, SECONDS) - self.seconds, 0))

    async def clean_up(self) -> bool:
        """Delete the tables, and say whether all are gone."""
        if self._showing:
            await self._showing
        wait = await self._delete(keep=0)
        if 0 < wait <= MINUTE:
            await sleep(wait)
            await self._delete(keep=0)
        return not self._tables

    async def _show(self, screen: Screen, is_new: bool) -> None:
        method = "sendMessage" if is_new else "editMessageText"
        params: dict[str, Any] = (
            {"disable_notification": True} if is_new else {"message_id": self._tables[-1]}
        )
        params |= {"text": screen.text, "parse_mode": "HTML", "reply_markup": screen.markup}
        at, retry_after = self.seconds, 0.0
        try:
            with suppress(NotModified):
                sent = await self._api.call(method, within=_TIMEOUT_SECONDS, chat_id=self._chat_id, **params)
                self._tables += [sent["message_id"]] if is_new else []
        except Flooded as flood:
            retry_after = flood.seconds or 1
        except MessageGone:
            self.failure = warning("Pace", "the table was deleted, so the play ended early")
            return
        except (Rejected, TryLater) as error:
            self.failure = refusal("Pace", method, error)
            return
        self.calls.append(_Call(at, self.seconds - at, retry_after))
        if is_new:
            await self._delete(keep=1)

    async def _delete(self, keep: int) -> float:
        """Delete all but the newest few tables. Returns a `retry_after`, or 0."""
        for table in self._tables[: len(self._tables) - keep]:
            try:
                with suppress(MessageGone):
                    await self._api.call("deleteMessage", chat_id=self._chat_id, message_id=table)
                self._tables.remove(table)
            except Flooded as flood:
                return flood.seconds or 1
            except (Rejected, TryLater):
                continue
        return 0


async def examine(settings: Settings, username: str, chat_id: int) -> AsyncIterator[Finding]:
    """On Ctrl-C it still cleans up, and reports what it has seen."""
    assert settings.bot_token
    token, rounds = settings.bot_token.get_secret_value(), tour.rounds(locale_of(settings, username))
    yield ok(
        "Pace", f"playing a move a second for {SECONDS:.0f} s. Leave the chat alone, or stop with Ctrl-C"
    )
    async with aclosing(Api(token, settings.telegram_api_url, settings.telegram_proxy, Metrics())) as api:
        player, interruption = _Player(api, chat_id), None
        try:
            await player.play(rounds)
        except asyncio.CancelledError as error:
            interruption = error
        seconds = player.seconds
        is_clean = await player.clean_up()
    if player.failure:
        yield player.failure
    for finding in _findings(player.calls, seconds) if player.calls else ():
        yield finding
    if not is_clean:
        yield warning("Pace", "a table could not be deleted. Delete it from the chat by hand")
    if interruption:
        raise interruption


def _findings(calls: Sequence[_Call], seconds: float) -> Iterator[Finding]:
    refused = [call for call in calls if call.retry_after]
    if refused:
        first = refused[0]
        yield warning(
            "Refusals",
            f"the first 429 came after {calls.index(first)} calls and {first.at:.0f} s, with a retry_after "
            f"of {first.retry_after:.0f} s. Refused in all: {len(refused)} of {len(calls)}",
        )
    else:
        yield ok("Refusals", f"none in {len(calls)} calls and {seconds:.0f} s")

    took = sorted(call.took for call in calls)
    if slow := [call for call in calls if call.took > took[0] + _SLOW_SECONDS]:
        yield warning(
            "Slow replies",
            f"{len(slow)} of {len(calls)}, the first after {calls.index(slow[0])} calls, and the longest "
            f"{took[-1]:.1f} s against {took[0]:.1f} s for the quickest. Telegram hides waits of up to 8 s "
            "in this way, but a poor network looks the same",
        )
    else:
        yield ok("Slow replies", f"none. The longest took {took[-1]:.1f} s")

    if seconds < MINUTE:
        yield skipped("Sustained rate", "it takes at least a minute of play to tell")
        return
    # The last minute, since the first may have lived on an allowance that was saved up.
    rate = sum(not call.retry_after and call.at >= seconds - MINUTE for call in calls)
    is_held = rate < 0.9 * MINUTE / _PRESS_SECONDS
    yield (warning if is_held else ok)("Sustained rate", f"{rate} messages and edits in the last minute")
    yield _meaning(rate if is_held else None, max(call.took + call.retry_after for call in calls))


def _meaning(held_to: int | None, longest: float) -> Finding:
    if held_to is None and longest < _PRESS_SECONDS + _SLOW_SECONDS:
        return ok(
            "For players",
            "a quick player is not held up. One chat can't show a limit for all chats together: "
            "the bot finds that one by itself, when it meets it",
        )
    pace = f"gets a new table only every {MINUTE / held_to:.1f} s on average, and " if held_to else ""
    return warning(
        "For players",
        f"in the chat a quick player {pace}may see the table stand still for {longest:.0f} s. "
        "The Mini App's table needs no messages, so it is not held up",
    )
