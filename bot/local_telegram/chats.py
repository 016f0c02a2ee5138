"""Places where messages appear: posting them, reading them and waiting for them."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from bot.local_telegram.accounts import Account
from bot.local_telegram.changes import Changes
from bot.local_telegram.hub import Hub
from bot.local_telegram.messages import Button, Content, Event, Message, Thread, Wanted
from bot.local_telegram.polls import Vote
from bot.local_telegram.recent import Recent
from bot.local_telegram.wire import Json, Peer, bad_request

T = TypeVar("T")
Sendable = Literal["text messages", "photos", "polls"]

SHOWN_ON_TIMEOUT = 8


class Feed(ABC):
    """A chat, or one thread of it."""

    world: Hub
    title: str
    changes: Changes

    @abstractmethod
    def newest_first(self) -> Iterator[Message]: ...

    @abstractmethod
    def holds(self, message: Message) -> bool: ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.title}>"

    @property
    def messages(self) -> list[Message]:
        return list(self.newest_first())[::-1]

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    @property
    def last(self) -> Message:
        for message in self.newest_first():
            return message
        raise LookupError(f"{self!r} has no messages")

    def find(self, wanted: Wanted = "", *, after: Message | None = None) -> Message | None:
        """The bot's newest message that shows this text or button."""
        for message in self.newest_first():
            if after and message.id <= after.id:
                break
            if message.from_bot and message.shows(wanted):
                return message
        return None

    def find_button(self, label: Wanted) -> Button | None:
        return next(filter(None, (message.find_button(label) for message in self.newest_first())), None)

    def transcript(self, *, edits: bool = False) -> str:
        """The chat as it looks now or, with `edits`, everything that has lately happened in it."""
        if edits:
            return "\n\n".join(str(event) for event in self.world.events if self.holds(event.message))
        return _transcript(self.messages)

    async def until(self, condition: Callable[[], T | None], *, within: float | None = None) -> T:
        """The condition's first true value. It is checked now, and at each change of this chat."""
        return await self._until(condition, within, "a condition")

    async def changed(self, *, within: float | None = None) -> None:
        seen = self.changes.count
        await self._until(lambda: self.changes.count > seen, within, "a change")

    async def wait_for(
        self, wanted: Wanted = "", *, after: Message | None = None, within: float | None = None
    ) -> Message:
        what = f"the bot to show {wanted!r}" if wanted else "a message from the bot"
        return await self._until(lambda: self.find(wanted, after=after), within, what)

    async def wait_for_button(
        self, label: Wanted, *, under: Message | None = None, within: float | None = None
    ) -> Button:
        return await self._until(lambda: (under or self).find_button(label), within, f"a button {label!r}")

    async def _until(self, condition: Callable[[], T | None], within: float | None, what: str) -> T:
        def explain() -> str:
            shown = _transcript(self.messages[-SHOWN_ON_TIMEOUT:]) or "(no messages)"
            return f"Waited in vain for {what} in {self!r}:\n\n{shown}\n\n{self.world.diagnosis()}"

        return await self.changes.until(condition, within or self.world.patience, explain)


def _transcript(messages: list[Message]) -> str:
    return "\n\n".join(str(Event("sends", message, message.content)) for message in messages)


class Chat(Feed, Peer):
    def __init__(self, world: Hub, chat_id: int, title: str) -> None:
        self.world = world
        self.id = chat_id
        self.title = title
        self.changes = Changes()
        self.by_id: Recent[int, Message] = Recent(world.history)
        self.sounds: list[Message] = []  # The bot's messages that notified, deleted ones too.
        self.message_ids = world.message_ids
        world.chats[chat_id] = self

    @abstractmethod
    def check_access(self) -> None:
        """Raise Telegram's error if the bot can't act here at all."""

    @abstractmethod
    def bot_hears(self, message: Message) -> bool: ...

    @abstractmethod
    def member(self, user: Account) -> Json:
        """The user's ChatMember."""

    def check_rights(self, kind: Sendable) -> None:
        """Raise Telegram's error if the bot may not post this here."""

    def bot_may_delete(self, message: Message) -> bool:
        return True

    def topic_for(self, thread_id: int, reply_to: Message | None) -> Thread | None:
        """Where the bot's new message goes."""
        if thread_id:
            raise bad_request("message thread not found")
        return None

    def newest_first(self) -> Iterator[Message]:
        return reversed(self.by_id.values())

    def holds(self, message: Message) -> bool:
        return message.chat is self

    def append(self, message: Message) -> Message:
        message.id = message.id or next(self.message_ids)
        self.by_id[message.id] = message
        if message.sender is self.world.bot and not message.silent:
            self.sounds.append(message)
            del self.sounds[: -self.world.history]
        # Bots don't hear each other. One that stands in for a channel or an anonymous admin doesn't count.
        if (message.sender_chat or not message.sender.is_bot) and self.bot_hears(message):
            self.world.updates.push({"message": message.wire()})
        elif not message.sender.is_bot and message.content.text.command:
            self.world.unheard.append(message)
        self._record("sends", message)
        return message

    def edit(self, message: Message, content: Content) -> None:
        message.content = content
        message.edits += 1
        message.edit_date = int(time.time())
        self._record("edits", message)

    def delete(self, message: Message) -> None:
        self.by_id.pop(message.id, None)
        message.deleted = True
        self._record("deletes", message)

    def vote(self, message: Message, voter: Account, place: int) -> Vote:
        if not message.poll or message.deleted:
            raise ValueError(f"There is no quiz in {message!r}")
        vote = message.poll.take(voter, place)
        for update in message.poll.updates(voter):
            self.world.updates.push(update)
        self._notify()
        return vote

    def report_bot_status(self, by: Account, old: Json) -> None:
        """Send my_chat_member, if the bot's standing here is no longer `old`."""
        new = self.member(self.world.bot)
        if new != old:
            change = {"chat": self.wire(), "from": by.wire(), "date": int(time.time())}
            change |= {"old_chat_member": old, "new_chat_member": new}
            self.world.updates.push({"my_chat_member": change})

    def _record(self, verb: str, message: Message) -> None:
        self.world.events.append(Event(verb, message, message.content))
        self._notify()

    def _notify(self) -> None:
        self.changes.notify()
        self.world.changes.notify()


def chat_of(message: Message) -> Chat:
    """A message knows its chat only as a peer."""
    assert isinstance(message.chat, Chat)
    return message.chat
