"""Groups, supergroups and forums: members, the bot's rights, privacy mode, topics, comments and migration."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from bot.local_telegram.accounts import Account
from bot.local_telegram.chats import Chat, Feed, Sendable
from bot.local_telegram.hub import Hub
from bot.local_telegram.messages import Content, Message, Thread
from bot.local_telegram.text import Text
from bot.local_telegram.wire import Json, bad_request, forbidden, present

_ADMIN_RIGHTS = dict.fromkeys(
    (
        *("can_manage_chat", "can_delete_messages", "can_manage_video_chats", "can_restrict_members"),
        *("can_change_info", "can_invite_users", "can_post_stories", "can_edit_stories"),
        *("can_delete_stories", "can_send_welcome_messages"),
    ),
    True,
) | dict.fromkeys(("can_be_edited", "is_anonymous", "can_promote_members"), False)
_RESTRICTIONS = dict.fromkeys(
    (
        *("can_send_audios", "can_send_documents", "can_send_videos", "can_send_video_notes"),
        *("can_send_voice_notes", "can_send_other_messages", "can_add_web_page_previews"),
        *("can_react_to_messages", "can_edit_tag", "can_change_info", "can_invite_users"),
        *("can_pin_messages", "can_manage_topics"),
    ),
    False,
) | {"is_member": True, "until_date": 0}


class Group(Chat):
    def __init__(
        self, world: Hub, title: str, members: Sequence[Account], *, supergroup: bool, forum: bool
    ) -> None:
        supergroup = supergroup or forum
        super().__init__(world, -next(world.ids) - (10**12 if supergroup else 0), title)
        self.type = "supergroup" if supergroup else "group"
        self.forum = forum
        self.owner = members[0]
        self.statuses = dict.fromkeys(members, "member") | {self.owner: "creator"}
        self.topics: dict[int, Topic] = {}
        self.successor: Group | None = None
        self._bot_may_send: dict[Sendable, bool] = {"text messages": True, "photos": True, "polls": True}
        self._last_bot: Account | None = None
        self._channel_id: int | None = None
        self._post_ids = itertools.count(2)
        self._deleted = False
        if supergroup:
            self.message_ids = itertools.count(2)  # It numbers its own messages, and 1 is its creation.

    def add(self, user: Account) -> None:
        self._set_status(user, "member")
        self.announce(new_chat_members=[user.wire()])

    def remove(self, user: Account) -> None:
        self.announce(left_chat_member=user.wire())
        self._set_status(user, "kicked")

    def leave(self, user: Account) -> None:
        self.append(Message(self, user, Content(Text("", [])), service={"left_chat_member": user.wire()}))
        self._set_status(user, "left")

    def promote(self, user: Account) -> None:
        self._set_status(user, "administrator")

    def demote(self, user: Account) -> None:
        self._set_status(user, "member")

    def add_bot(self) -> None:
        self.add(self.world.bot)

    def kick_bot(self) -> None:
        self.remove(self.world.bot)

    def promote_bot(self) -> None:
        self.promote(self.world.bot)

    def restrict_bot(self, *, text: bool = True, photos: bool = True, polls: bool = True) -> None:
        """Say what the bot may send. `text=False` mutes it altogether."""
        old = self.member(self.world.bot)
        self._bot_may_send = {"text messages": text, "photos": text and photos, "polls": text and polls}
        self.report_bot_status(self.owner, old)

    def topic(self, name: str) -> Topic:
        if not self.forum:
            raise ValueError(f"{self!r} is not a forum")
        return Topic(self, name)

    def channel_post(self, text: str, channel: str = "Channel") -> Comments:
        """Publish in the channel that this group is linked to. Telegram copies the post here."""
        if self.type != "supergroup" or self.forum:
            raise ValueError(f"{self!r} can't be linked to a channel: it takes a supergroup without topics")
        self._channel_id = self._channel_id or -(10**12) - next(self.world.ids)
        post = Message(self, self.world.service_account, Content(Text.of(text, [])))
        post.sender_chat = {"id": self._channel_id, "type": "channel", "title": channel}
        post.channel_post_id = next(self._post_ids)
        return Comments(self, self.append(post))

    def disband(self) -> None:
        """Delete a basic group for everyone."""
        if self.type != "group":
            raise ValueError(f"{self!r} is a supergroup: use kick_bot()")
        self._deleted = True

    def migrate(self) -> Group:
        """Upgrade to a supergroup, which has a new id and none of the old messages."""
        if self.type != "group" or self.successor:
            raise ValueError(f"{self!r} is a supergroup already")
        successor = Group(self.world, self.title, [self.owner], supergroup=True, forum=False)
        successor.statuses = dict(self.statuses)
        successor._last_bot = self._last_bot
        self.successor = successor
        self.announce(migrate_to_chat_id=successor.id)
        successor.announce(migrate_from_chat_id=self.id)
        return successor

    def announce(self, topic: Topic | None = None, **service: object) -> Message:
        """Post a service message in the owner's name."""
        return self.append(Message(self, self.owner, Content(Text("", [])), topic, service=service))

    def has(self, user: Account) -> bool:
        return self.statuses.get(user, "left") not in ("left", "kicked")

    def is_admin(self, user: Account) -> bool:
        return self.statuses.get(user) in ("creator", "administrator")

    def wire(self) -> Json:
        return present(id=self.id, type=self.type, title=self.title, is_forum=self.forum or None)

    def member(self, user: Account) -> Json:
        status = self.statuses.get(user, "left")
        details: Json = {}
        if status == "creator":
            details = {"is_anonymous": False}
        elif status == "administrator":
            details = _ADMIN_RIGHTS
        elif status == "kicked":
            details = {"until_date": 0}
        elif status == "member" and user is self.world.bot and not all(self._bot_may_send.values()):
            status = "restricted"
            details = _RESTRICTIONS | {
                "can_send_messages": self._bot_may_send["text messages"],
                "can_send_photos": self._bot_may_send["photos"],
                "can_send_polls": self._bot_may_send["polls"],
            }
        return {"status": status, "user": user.wire()} | details

    def check_access(self) -> None:
        if self.world.bot not in self.statuses:
            raise bad_request("chat not found")
        if self.successor:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.successor.id
            )
        if self._deleted:
            raise forbidden("the group chat was deleted")
        if self.statuses[self.world.bot] == "left":
            raise forbidden(f"bot is not a member of the {self.type} chat")
        if not self.has(self.world.bot):
            raise forbidden(f"bot was kicked from the {self.type} chat")

    def check_rights(self, kind: Sendable) -> None:
        if not self._bot_may_send[kind]:
            raise bad_request(f"not enough rights to send {kind} to the chat")

    def bot_may_delete(self, message: Message) -> bool:
        return message.sender is self.world.bot or self.is_admin(self.world.bot)

    def topic_for(self, thread_id: int, reply_to: Message | None) -> Thread | None:
        if thread_id and thread_id not in self.topics:
            raise bad_request("message thread not found")
        topic = self.topics[thread_id] if thread_id else reply_to.topic if reply_to else None
        if topic and topic.closed and not self.is_admin(self.world.bot):
            raise bad_request("TOPIC_CLOSED")
        return topic

    def append(self, message: Message) -> Message:
        if message.sender.is_bot and not message.sender_chat:
            self._last_bot = message.sender
        return super().append(message)

    def bot_hears(self, message: Message) -> bool:
        bot = self.world.bot
        if not self.has(bot):
            return False
        if message.service or message.via_bot or self.is_admin(bot) or not self.world.privacy_mode:
            return True
        if message.reply_to and message.reply_to.sender.is_bot and not message.reply_to.sender_chat:
            return message.reply_to.sender is bot
        if not (command := message.content.text.command):
            return False
        addressee = command.partition("@")[2]
        return addressee.lower() == self.world.username.lower() if addressee else self._last_bot is bot

    def _set_status(self, user: Account, status: str) -> None:
        old = self.member(self.world.bot)
        self.statuses[user] = status
        self.report_bot_status(self.owner, old)


class Comments(Feed):
    """What a channel's reader sees under a post: the replies to it, and the replies to those."""

    def __init__(self, chat: Group, post: Message) -> None:
        self.chat, self.post, self.title = chat, post, post.text
        self.world, self.changes = chat.world, chat.changes

    def newest_first(self) -> Iterator[Message]:
        return filter(self.holds, self.chat.newest_first())

    def holds(self, message: Message) -> bool:
        return message.chat is self.chat and message.thread_id == self.post.id


class Topic(Feed, Thread):
    """A topic of a forum. Its id is that of the service message that opened it."""

    def __init__(self, chat: Group, title: str) -> None:
        self.chat, self.title = chat, title
        self.world, self.changes = chat.world, chat.changes
        self.id = next(chat.message_ids)
        created = {"forum_topic_created": {"name": title, "icon_color": 0x6FB9F0}}
        self.opening = Message(chat, chat.owner, Content(Text("", [])), self, service=created, id=self.id)
        chat.topics[self.id] = self
        chat.append(self.opening)

    def newest_first(self) -> Iterator[Message]:
        return filter(self.holds, self.chat.newest_first())

    def holds(self, message: Message) -> bool:
        return message.topic is self

    @property
    def sounds(self) -> list[Message]:
        return list(filter(self.holds, self.chat.sounds))

    def close(self) -> None:
        self.closed = True
        self.chat.announce(self, forum_topic_closed={})

    def reopen(self) -> None:
        self.closed = False
        self.chat.announce(self, forum_topic_reopened={})

    def delete(self) -> None:
        """Remove the topic with its messages. The bot is not told."""
        del self.chat.topics[self.id]
        for message in self.messages:
            self.chat.delete(message)
