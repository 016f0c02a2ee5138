"""Questions that a client puts to the bot, and their answers: button presses and inline queries."""

import time
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.local_telegram.accounts import Account
from bot.local_telegram.changes import Changes
from bot.local_telegram.messages import Content
from bot.local_telegram.wire import Json, Peer

A = TypeVar("A")


@dataclass(frozen=True, slots=True)
class Answer:
    """What a press brings: a toast (or an alert), a link to open, or nothing."""

    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(frozen=True, slots=True)
class InlineResult:
    id: str
    title: str
    description: str
    content: Content


@dataclass(frozen=True, slots=True)
class InlineAnswer:
    results: list[InlineResult]
    button: Json | None  # Shown above the results; it leads to the private chat.
    personal: bool
    fresh_until: float  # By time.monotonic().

    @property
    def fresh(self) -> bool:
        return time.monotonic() < self.fresh_until


class Query(Generic[A]):
    """A press or an inline query that waits for the bot."""

    def __init__(self, user: Account, chat: Peer, subject: str) -> None:
        self.id = str(next(user.world.ids))
        self.user = user
        self.chat = chat
        self.subject = subject
        self.answered: A | None = None
        self.expired = False
        self._changes = Changes()

    def resolve(self, answer: A) -> None:
        self.answered = answer
        self._changes.notify()

    def expire(self) -> None:
        self.expired = True
        self._changes.notify()

    async def answer(self, *, within: float | None = None) -> A | None:
        """The bot's answer, or None if it came too late to be shown."""
        world = self.user.world
        await self._changes.until(
            lambda: self.answered or self.expired,
            within or world.patience,
            lambda: f"The bot did not answer {self.user.name}'s {self.subject!r}.\n\n{world.diagnosis()}",
        )
        return self.answered
