"""The context of one update: who, where, in which language, and how to answer."""

from dataclasses import dataclass, field
from functools import partial
from html import escape

from aiogram.types import CallbackQuery, Chat, Message, TelegramObject, User

from bot.features.people.chat import names
from bot.features.people.rules.players import Club, Group, Player, Profile
from bot.locale import Locale, Locales
from bot.refusals import Explanations, Refused, Why
from bot.storage import keys
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.sender import Address, Sender, address
from bot.telegram.screen import Screen
from bot.text import clean


@dataclass
class Context:
    event: TelegramObject
    user: User
    chat: Chat | None
    """None for an inline query, and for a press on an inline message."""
    locales: Locales
    sender: Sender
    replies: Replies
    explanations: Explanations
    now: float
    """Unix time."""
    profile: Profile = field(default_factory=Profile)
    club: Club | None = None
    """Set in a group."""
    is_withdrawn: bool = False
    """The person's message is being deleted, and so doesn't push the table up."""
    is_answered: bool = False
    """Otherwise the middleware ends a press's spinner when its handler returns."""

    @property
    def in_group(self) -> bool:
        return self.chat is not None and self.chat.type != "private"

    @property
    def in_private(self) -> bool:
        return self.chat is not None and self.chat.type == "private"

    @property
    def club_id(self) -> int | None:
        return self.club.id if self.club else None

    @property
    def local(self) -> Profile:
        """The settings of this chat: a group's, or else the person's own."""
        return self.club.profile if self.club else self.profile

    @property
    def owner(self) -> str:
        """Whose lists and records this chat shows."""
        return keys.club(self.club.id) if self.club else keys.user(self.user.id)

    @property
    def t(self) -> Locale:
        """The locale for messages, which the whole chat reads."""
        return self.locales.of(self.local.prefs.language, self.local.zone)

    @property
    def own_locale(self) -> Locale:
        """The locale for toasts, which only the person reads."""
        return self.locales.of(self.profile.prefs.language or self.local.prefs.language)

    @property
    def player(self) -> Player:
        """The person as a player. Refuses a placeholder that stands for a channel or an anonymous admin."""
        if isinstance(self.event, Message) and self.event.sender_chat:
            raise Refused(Why.SPEAKING_AS_A_CHAT)
        return names.player_of(self.user, self.profile.prefs)

    @property
    def topic(self) -> int | None:
        message = self.event.message if isinstance(self.event, CallbackQuery) else self.event
        # An ordinary chain of replies has a thread id too, which must not be sent back.
        return (
            message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
        )

    @property
    def reply_to(self) -> int | None:
        """What an answer must reply to, if it is to show among the comments under a channel's post."""
        message = self.event.message if isinstance(self.event, CallbackQuery) else self.event
        if not isinstance(message, Message) or message.chat.type != "supergroup" or message.chat.is_forum:
            return None
        if message is not self.event:
            return message.message_id if message.message_thread_id else None
        if (replied := message.reply_to_message) is None:
            return message.message_id if message.is_automatic_forward else None
        if replied.is_automatic_forward:
            return replied.message_id
        # Deeper in a thread, nothing tells comments from an ordinary chain of replies. Its first message
        # may be a bystander's, so the answer goes to the one who asked.
        return message.message_id if message.message_thread_id != replied.message_id else None

    @property
    def venue(self) -> Group | None:
        if self.club is None or self.chat is None:
            return None
        return Group(self.club.id, self.topic, clean(self.chat.title, longest=32), self.reply_to)

    def say(self, *screens: Screen) -> None:
        """Send messages to this chat, with no sound: whoever asked is looking, and no one else is needed."""
        if self.chat:
            chat = self.club.chat if self.club else self.chat.id
            send = partial(self.sender.send, chat, topic=self.topic, reply_to=self.reply_to, sound=False)
            self.replies.put(*(partial(send, screen) for screen in screens))

    def say_once(self, screen: Screen) -> None:
        """Send what a button brings, but not a second time for a double tap."""
        link = self.event.text if isinstance(self.event, Message) else None
        if not self.sender.is_second_tap(screen, self.owner, self.topic, self.user.id, link):
            self.say(screen)

    def answer(self, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        """End a press's spinner, perhaps with a toast or by opening a deep link."""
        self.is_answered = True
        if isinstance(self.event, CallbackQuery):
            self.replies.answer(self.event.id, text, alert=alert, url=url)

    def show(self, screen: Screen) -> None:
        """Put a screen in place of the pressed message."""
        if where := self._pressed():
            self.replies.put(partial(self.sender.turn_page, where, screen))

    def settle_question(self, outcome: str) -> None:
        """Put plain words in place of the pressed message and its buttons.

        To delete it would bring the buttons of the message above under a second tap.
        """
        self.show(Screen(escape(outcome, quote=False)))

    def remove_pressed(self) -> None:
        if self.chat and (where := self._pressed()):
            self.replies.put(partial(self.sender.remove, where))

    def withdraw(self) -> None:
        """Delete the person's own message, such as the /start that a deep link has sent by itself."""
        if isinstance(self.event, Message):
            self.is_withdrawn = True
            self.replies.put(partial(self.sender.remove, address(self.user.id, self.event.message_id)))

    def command(self, name: str) -> str:
        """A command as it is written in this chat."""
        return self.t.command(name, in_group=self.in_group)

    def explain(self, error: Exception) -> str:
        """The reason for a refusal, in this chat's language."""
        return self.explanations.explain(self.t, error)

    def must_be(self, user_id: int) -> None:
        """Refuse anyone but this person: in a group, anyone can press a button that was meant for one."""
        if self.user.id != user_id:
            raise Refused(Why.NOT_YOUR_QUESTION)

    def _pressed(self) -> Address | None:
        if not isinstance(self.event, CallbackQuery):
            return None
        if self.event.inline_message_id:
            return {"inline_message_id": self.event.inline_message_id}
        message = self.event.message
        return address(message.chat.id, message.message_id) if message else None


def real_reply(message: Message) -> Message | None:
    """The message replied to. Telegram also marks all in a topic or under a post as replies to the first."""
    reply = message.reply_to_message
    return None if reply is None or reply.forum_topic_created or reply.is_automatic_forward else reply
