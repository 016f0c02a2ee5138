"""Switches that make Telegram, or the way to it, misbehave."""

import math
import random
import time
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from bot.local_telegram.wire import Peer


class Fault(Enum):
    FLOOD = auto()  # 429, with `seconds` as retry_after.
    SERVER_ERROR = auto()  # 500, in JSON.
    BAD_GATEWAY = auto()  # 502, in HTML, as from a proxy.
    DROP_BEFORE = auto()  # The connection closes, and the call has no effect.
    DROP_AFTER = auto()  # The call takes effect, and the connection closes.
    HANG_BEFORE = auto()  # As the two above, but after `seconds` of silence.
    HANG_AFTER = auto()
    SLOW = auto()  # The call takes effect after `seconds`, even if the bot has given up by then.
    LATE_ANSWER = auto()  # A press has expired by the time it is answered.
    DUPLICATE_UPDATE = auto()  # An update comes again once it has been confirmed.


# What can befall any call, and is over by the next one.
TRANSIENT = (
    Fault.FLOOD,
    Fault.SERVER_ERROR,
    Fault.BAD_GATEWAY,
    Fault.DROP_BEFORE,
    Fault.DROP_AFTER,
    Fault.HANG_BEFORE,
    Fault.HANG_AFTER,
)

UPDATE = "update"  # Stands for a method's name when it is an update that may be struck.
POSTING = (
    "sendMessage",
    "sendPhoto",
    "sendPoll",
    "editMessageText",
    "editMessageCaption",
    "editMessageMedia",
    "editMessageReplyMarkup",
)


def _can_strike(fault: Fault, method: str) -> bool:
    if fault is Fault.LATE_ANSWER:
        return method == "answerCallbackQuery"
    return (fault is Fault.DUPLICATE_UPDATE) == (method == UPDATE)


@dataclass(eq=False)
class Switch:
    faults: tuple[Fault, ...]
    methods: Collection[str] | None
    chat: Peer | None
    times: float
    share: float
    seconds: float
    dice: random.Random
    ends: float = math.inf  # By time.monotonic().
    hits: int = 0

    def off(self) -> None:
        self.times = 0

    @property
    def spent(self) -> bool:
        return self.hits >= self.times or time.monotonic() >= self.ends

    @property
    def retry_after(self) -> int:
        return max(1, math.ceil(min(self.seconds, self.ends - time.monotonic())))

    def strike(self, method: str, chat_id: int | None) -> Fault | None:
        if (self.methods and method not in self.methods) or (self.chat and self.chat.id != chat_id):
            return None
        possible = [fault for fault in self.faults if _can_strike(fault, method)]
        if not possible or self.dice.random() >= self.share:
            return None
        self.hits += 1
        return self.dice.choice(possible)


class Faults:
    def __init__(self) -> None:
        self._switches: list[Switch] = []

    def add(
        self,
        *faults: Fault,
        method: str | Collection[str] | None = None,
        chat: Peer | None = None,
        times: int | None = None,
        share: float | None = None,
        seed: int = 0,
        seconds: float = 1,
    ) -> Switch:
        """Strike the next `times` calls (one by default), or a `share` of all, with one of these faults each.

        With no `method`, getMe and getUpdates are struck too.
        """
        limit = times if times is not None else 1 if share is None else math.inf
        methods = [method] if isinstance(method, str) else method
        switch = Switch(
            faults, methods, chat, limit, 1 if share is None else share, seconds, random.Random(seed)
        )
        self._switches.append(switch)
        return switch

    def flood(self, chat: Peer, seconds: float) -> Switch:
        """Refuse every send and edit in a chat for a while. `hits` counts the attempts."""
        switch = self.add(Fault.FLOOD, method=POSTING, chat=chat, share=1, seconds=seconds)
        switch.ends = time.monotonic() + seconds
        return switch

    def clear(self) -> None:
        self._switches.clear()

    def strike(self, method: str, chat_id: int | None) -> tuple[Fault, Switch] | None:
        self._switches = [switch for switch in self._switches if not switch.spent]
        for switch in self._switches:
            if fault := switch.strike(method, chat_id):
                return fault, switch
        return None
