"""A person with a Telegram client, and their private chat with the bot."""

from __future__ import annotations

import re
import time
from functools import cached_property
from typing import Any

from bot.local_telegram.accounts import Account
from bot.local_telegram.chats import Chat, Feed, chat_of
from bot.local_telegram.groups import Comments, Group, Topic
from bot.local_telegram.hub import Hub
from bot.local_telegram.messages import Button, Content, Message, Wanted
from bot.local_telegram.mini_apps import VERSION, app_parameter, compact, launch_url, signed
from bot.local_telegram.polls import Vote
from bot.local_telegram.queries import Answer, InlineAnswer, InlineResult, Query
from bot.local_telegram.text import Text, entity, utf16_length
from bot.local_telegram.wire import Json, bad_request, forbidden, present

Place = Chat | Topic | Comments | Message | None

_BOT_LINK = re.compile(r"(?:https?://)?(?:t|telegram)\.me/(\w+)/?(?:\?start=([A-Za-z0-9_-]{0,64}))?")


def start_payload(url: str, username: str) -> str | None:
    """What a link passes to this bot's /start, or None if it is not a valid link to this bot."""
    link = _BOT_LINK.fullmatch(url)
    return link[2] or "" if link and link[1].lower() == username.lower() else None


class User(Account):
    world: Hub

    @cached_property
    def chat(self) -> PrivateChat:
        return PrivateChat(self)

    def say(
        self,
        text: str,
        where: Place = None,
        *,
        mention: User | None = None,
        anonymously: bool = False,
        channel: str | None = None,
    ) -> Message:
        """Write in a chat, a topic or comments, or reply to a message. `mention` links a name in the text."""
        entities = []
        if mention:
            offset = utf16_length(text[: text.index(mention.name)])
            entities.append(entity("text_mention", offset, utf16_length(mention.name), user=mention.wire()))
        message = self._draft(Content(Text.of(text, entities)), where)
        if anonymously:
            message.sender, message.sender_chat = self.world.anonymous_admin, message.chat.wire()
        elif channel:
            message.sender = self.world.channel_bot
            message.sender_chat = {
                "id": -(10**12) - next(self.world.ids),
                "type": "channel",
                "title": channel,
            }
        return chat_of(message).append(message)

    async def ask(
        self,
        text: str,
        where: Place = None,
        *,
        mention: User | None = None,
        anonymously: bool = False,
        channel: str | None = None,
        within: float | None = None,
    ) -> Message:
        """Say something, and return the bot's next message in that chat."""
        said = self.say(text, where, mention=mention, anonymously=anonymously, channel=channel)
        return await chat_of(said).wait_for(after=said, within=within)

    def start(self, payload: str = "") -> Message:
        return self.say(f"/start {payload}")

    def follow(self, url: str) -> Message:
        """Open a deep link and press Start."""
        payload = start_payload(url, self.world.username)
        if payload is None:
            raise ValueError(f"Not a valid link to @{self.world.username}: {url}")
        return self.start(payload)

    def tap(self, button: Button) -> Query[Answer]:
        """Press a callback button, and wait for nothing."""
        if button.data is None:
            raise ValueError(f"{button!r} sends nothing to the bot")
        message = button.message
        query: Query[Answer] = Query(self, message.chat, button.label)
        self.world.presses[query.id] = query
        fields = {"id": query.id, "from": self.wire(), "chat_instance": str(message.chat.id * 7)}
        origin: Json
        if message.inline_id:
            origin = {"inline_message_id": message.inline_id}
        elif message.deleted:
            origin = {"message": {"chat": message.chat.wire(), "message_id": message.id, "date": 0}}
        else:
            origin = {"message": message.wire()}
        self.world.updates.push({"callback_query": fields | origin | {"data": button.data}})
        return query

    async def press(
        self,
        button: Wanted | Button,
        where: Place = None,
        *,
        follow: bool = True,
        within: float | None = None,
    ) -> Answer:
        """Wait for a button, press it, wait for the answer, and follow a deep link if there is one."""
        if not isinstance(button, Button):
            under = where if isinstance(where, Message) else None
            feed: Feed = chat_of(where) if isinstance(where, Message) else where or self.chat
            button = await feed.wait_for_button(button, under=under, within=within)
        if button.web_app:
            return Answer(url=self.launch(button))
        if follow and app_parameter(button.url or "", self.world.username) is not None:
            return Answer(url=self.launch_link(button.url or ""))
        answer = Answer(url=button.url) if button.url else await self.tap(button).answer(within=within)
        if answer and answer.url and follow and start_payload(answer.url, self.world.username) is not None:
            self.follow(answer.url)
        return answer or Answer()

    def vote(self, quiz: Message, option: int | str) -> Vote:
        """Answer a quiz, by an option's place or its text."""
        chat = chat_of(quiz)
        if not (chat is self.chat or (isinstance(chat, Group) and chat.has(self))):
            raise ValueError(f"{self.name} can't vote in {chat!r}")
        options = quiz.poll.options if quiz.poll else []
        return chat.vote(quiz, self, options.index(option) if isinstance(option, str) else option)

    def init_data(self, *, age: float = 0, start_param: str | None = None) -> str:
        """What a Mini App that this person opened `age` seconds ago would hold."""
        user = {name: value for name, value in self.wire().items() if name != "is_bot"}
        if self.chat.started and not self.chat.blocked:
            user["allows_write_to_pm"] = True
        fields = present(
            query_id=str(next(self.world.ids)),
            user=compact(user),
            auth_date=str(int(time.time() - age)),
            start_param=start_param,
        )
        return signed(fields, self.world.token)

    def launch(
        self,
        app: Button | str,
        *,
        age: float = 0,
        start_param: str | None = None,
        version: str = VERSION,
        platform: str = "weba",
        theme: Json | None = None,
    ) -> str:
        """The address that a client loads for a Mini App's button, or for its bare address."""
        url = app if isinstance(app, str) else app.web_app
        if url is None:
            raise ValueError(f"{app!r} opens no Mini App")
        init_data = self.init_data(age=age, start_param=start_param)
        return launch_url(url, init_data, version=version, platform=platform, theme=theme or {})

    def launch_link(self, link: str, **client: Any) -> str:
        """The address that a client loads for a `startapp` link. `client` is as for `launch`."""
        parameter = app_parameter(link, self.world.username)
        if parameter is None or self.world.main_app is None:
            raise ValueError(f"{link} opens no Main Mini App of @{self.world.username}")
        return self.launch(self.world.main_app, start_param=parameter or None, **client)

    def launch_menu(self, **client: Any) -> str:
        """The address that a client loads for the menu button. `client` is as for `launch`."""
        button = self.world.menu_buttons.of(self.id)
        if button["type"] != "web_app":
            raise ValueError("The menu button opens no Mini App")
        return self.launch(button["web_app"]["url"], **client)

    def allow_writing(self) -> None:
        """Agree to a Mini App's request that the bot may write. One that may already is told nothing."""
        if self.chat.blocked or not self.chat.started:
            message = self._draft(Content(Text("", [])), None)
            message.service = {"write_access_allowed": {"from_request": True}}
            self.chat.append(message)

    def share(self, prepared_id: str, where: Chat | None = None) -> Message:
        """Send a message that the bot has prepared for this person, as a Mini App's share sheet does."""
        prepared = self.world.prepared.get(prepared_id)
        if not prepared or prepared.user_id != self.id or prepared.expires_at <= self.world.clock():
            raise ValueError(f"{self.name} has no prepared message {prepared_id!r}")
        if ("group" if isinstance(where, Group) else "bot") not in prepared.kinds:
            raise ValueError(f"The prepared message may not be sent to {where or self.chat!r}")
        return self.post(prepared.result, where)

    async def inline(
        self, text: str = "", where: Chat | None = None, *, within: float | None = None
    ) -> InlineAnswer:
        """Type "@bot text". While an earlier answer is cached, the bot is not asked."""
        for key in ((text, self.id), (text, None)):
            if (cached := self.world.inline_cache.get(key)) and cached.fresh:
                return cached
        query: Query[InlineAnswer] = Query(self, where or self.chat, text)
        self.world.inline_queries[query.id] = query
        chat_type = where.type if isinstance(where, Group) else "sender"
        fields = {"id": query.id, "from": self.wire(), "query": text, "offset": "", "chat_type": chat_type}
        self.world.updates.push({"inline_query": fields})
        answer = await query.answer(within=within) or InlineAnswer([], None, True, 0)
        self.world.inline_cache[text, self.id if answer.personal else None] = answer
        return answer

    def post(self, result: InlineResult, where: Place = None) -> Message:
        """Send an inline result. The bot gets no chosen_inline_result."""
        message = self._draft(result.content, where)
        message.via_bot = True
        if result.content.keyboard:
            message.inline_id = f"inline-{next(self.world.ids)}"
            self.world.inline_messages[message.inline_id] = message
        return chat_of(message).append(message)

    def delete(self, message: Message) -> None:
        chat_of(message).delete(message)

    def clear_chat(self) -> None:
        for message in self.chat.messages:
            self.delete(message)

    def block(self) -> None:
        self.chat.set_blocked(True)

    def unblock(self) -> None:
        """Only unblock. A real client offers "Restart", which is this and then start()."""
        self.chat.set_blocked(False)

    def delete_account(self) -> None:
        self.deactivated = True

    def _draft(self, content: Content, where: Place) -> Message:
        if isinstance(where, Message):
            message = Message(where.chat, self, content, where.topic, reply_to=where)
        elif isinstance(where, Comments):
            message = Message(where.chat, self, content, reply_to=where.post)
        elif isinstance(where, Topic):
            message = Message(where.chat, self, content, where)
        else:
            message = Message(where or self.chat, self, content)
        if message.chat is self.chat:
            self.unblock()
            self.chat.started = True
        elif not isinstance(message.chat, Group) or not message.chat.has(self) or message.chat.successor:
            raise ValueError(f"{self.name} can't write in {message.chat!r}")
        return message


class PrivateChat(Chat):
    """One person's chat with the bot."""

    type = "private"

    def __init__(self, user: User) -> None:
        super().__init__(user.world, user.id, user.name)
        self.user = user
        self.started = False
        self.blocked = False

    def wire(self) -> Json:
        user = self.user
        return present(
            id=self.id,
            type=self.type,
            first_name=user.first_name,
            last_name=user.last_name,
            username=user.username,
        )

    def check_access(self) -> None:
        if not self.user.known_to_bot:
            raise bad_request("chat not found")
        if self.user.is_bot:
            raise forbidden("bots can't send messages to bots")
        if self.user.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def bot_hears(self, message: Message) -> bool:
        return True

    def member(self, user: Account) -> Json:
        if user is self.world.bot and self.blocked:
            return {"status": "kicked", "user": user.wire(), "until_date": 0}
        return {"status": "member" if user in (self.user, self.world.bot) else "left", "user": user.wire()}

    def set_blocked(self, blocked: bool) -> None:
        old = self.member(self.world.bot)
        self.blocked = blocked
        self.report_bot_status(self.user, old)
