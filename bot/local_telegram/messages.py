"""A message, its content and its buttons."""

from __future__ import annotations

import re
import textwrap
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.local_telegram.accounts import Account
from bot.local_telegram.keyboards import Keyboard
from bot.local_telegram.photos import Photo
from bot.local_telegram.polls import Poll
from bot.local_telegram.text import Text
from bot.local_telegram.wire import Json, Peer, present

Wanted = str | re.Pattern[str]

_LEADING_EMOJI = re.compile(r"^[\Wℹ]+")


@dataclass(frozen=True, slots=True)
class Content:
    """What an edit can change. The text of a photo is its caption."""

    text: Text
    keyboard: Keyboard = field(default_factory=list)
    photo: Photo | None = None
    poll: Poll | None = None

    def __str__(self) -> str:
        rows = ("  ".join(f"[{button['text']}]" for button in row) for row in self.keyboard)
        attached = "(photo)" if self.photo else str(self.poll or "")
        return "\n".join(filter(None, [attached, self.text.plain, *rows]))

    def wire(self) -> Json:
        text, entities = ("caption", "caption_entities") if self.photo else ("text", "entities")
        return present(
            **{text: self.text.plain or None, entities: self.text.entities or None},
            photo=self.photo and self.photo.wire(),
            poll=self.poll and self.poll.wire(),
            reply_markup={"inline_keyboard": self.keyboard} if self.keyboard else None,
        )


@dataclass(frozen=True, slots=True)
class Button:
    """A button as it was when it was seen. It can be pressed after the message has changed."""

    message: Message = field(repr=False)
    fields: Json

    @property
    def label(self) -> str:
        return str(self.fields["text"])

    @property
    def data(self) -> str | None:
        return self.fields.get("callback_data")

    @property
    def url(self) -> str | None:
        return self.fields.get("url")

    @property
    def copy_text(self) -> str | None:
        return str(self.fields["copy_text"]["text"]) if "copy_text" in self.fields else None

    @property
    def web_app(self) -> str | None:
        """The address of the Mini App that it opens."""
        return str(self.fields["web_app"]["url"]) if "web_app" in self.fields else None

    @property
    def style(self) -> str | None:
        return self.fields.get("style")


class Thread:
    """The messages under one opening message, whose id it shares."""

    id: int
    opening: Message
    closed = False


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """A message as it is now: an edit changes this very object."""

    chat: Peer
    sender: Account
    content: Content
    topic: Thread | None = None
    reply_to: Message | None = None
    sender_chat: Json | None = None
    service: Json | None = None  # The fields of a service message, such as migrate_to_chat_id.
    via_bot: bool = False
    inline_id: str | None = None
    silent: bool = False
    link_preview: Json | None = None
    id: int = 0
    date: int = field(default_factory=lambda: int(time.time()))
    edits: int = 0
    edit_date: int | None = None
    deleted: bool = False
    channel_post_id: int | None = None  # In the channel, if this is the copy of a post in its linked group.

    def __repr__(self) -> str:
        return f"<Message {self.id} from {self.author}: {str(self.content)!r}>"

    @property
    def author(self) -> str:
        return str(self.sender_chat["title"]) if self.sender_chat else self.sender.name

    @property
    def from_bot(self) -> bool:
        """The bot wrote it: by itself, or as an inline result."""
        return self.via_bot or self.sender is self.sender.world.bot

    @property
    def text(self) -> str:
        """The text or the caption, without markup."""
        return self.content.text.plain

    @property
    def html(self) -> str:
        return self.content.text.html

    @property
    def photo(self) -> bytes | None:
        return self.content.photo.data if self.content.photo else None

    @property
    def poll(self) -> Poll | None:
        return self.content.poll

    @property
    def rows(self) -> list[list[Button]]:
        return [[Button(self, fields) for fields in row] for row in self.content.keyboard]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.label for button in self.buttons]

    def shows(self, wanted: Wanted) -> bool:
        """Whether the text, or a "[label]" under it, holds a string or matches a pattern."""
        shown = str(self.content)
        return wanted in shown if isinstance(wanted, str) else bool(wanted.search(shown))

    def find_button(self, label: Wanted) -> Button | None:
        """The button with this label, or else the first that starts with these words. An emoji may lead."""
        buttons = self.buttons
        if not isinstance(label, str):
            return next((button for button in buttons if label.search(button.label)), None)
        starting = []
        for button in buttons:
            for shown in (button.label, _LEADING_EMOJI.sub("", button.label)):
                if shown == label:
                    return button
                if shown.startswith(label) and not shown[len(label)].isalnum():
                    starting.append(button)
        return starting[0] if starting else None

    def button(self, label: Wanted) -> Button:
        if button := self.find_button(label):
            return button
        raise LookupError(f"No button {label!r} under {self!r}")

    def forge(self, data: str) -> Button:
        """A button that the bot never made. A modified client can send any data."""
        return Button(self, {"text": data, "callback_data": data})

    def wire(self, *, nested: bool = False) -> Json:
        replied = self.reply_to or (self.topic.opening if self.topic else None)
        return present(
            **{"from": self.sender.wire()},
            message_id=self.id,
            date=self.date,
            edit_date=self.edit_date,
            chat=self.chat.wire(),
            sender_chat=self.sender_chat,
            message_thread_id=self.thread_id,
            is_topic_message=True if self.topic else None,
            reply_to_message=replied.wire(nested=True)
            if replied and replied is not self and not nested
            else None,
            via_bot=self.sender.world.bot.wire() if self.via_bot else None,
            link_preview_options=self.link_preview,
            **self._forwarding(),
        ) | (self.service or self.content.wire())

    def _forwarding(self) -> Json:
        if not self.channel_post_id:
            return {}
        origin = {
            "type": "channel",
            "chat": self.sender_chat,
            "message_id": self.channel_post_id,
            "date": self.date,
        }
        return {"is_automatic_forward": True, "forward_origin": origin}

    @property
    def thread_id(self) -> int | None:
        """In a supergroup, a chain of replies is a thread too, named after its first message."""
        if self.topic:
            return self.topic.id
        if self.reply_to and self.chat.type == "supergroup":
            return self.reply_to.thread_id or self.reply_to.id
        return None


class Event(NamedTuple):
    verb: str  # "sends", "edits" or "deletes"
    message: Message
    content: Content

    def __str__(self) -> str:
        content = ", ".join(self.message.service or ()) or str(self.content)
        heading = f"{self.message.author} {self.verb} #{self.message.id}"
        return heading if self.verb == "deletes" else f"{heading}:\n{textwrap.indent(content, '    ')}"
