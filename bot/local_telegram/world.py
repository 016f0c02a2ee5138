"""Everything that exists on the local Telegram: one bot, people, chats and what passes between them."""

import itertools
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.local_telegram.changes import Changes
from bot.local_telegram.chats import Chat, Event
from bot.local_telegram.faults import Fault, Faults
from bot.local_telegram.groups import Group
from bot.local_telegram.messages import Message
from bot.local_telegram.people import User
from bot.local_telegram.photos import Album
from bot.local_telegram.profile import Profile
from bot.local_telegram.queries import Answer, InlineAnswer, Query
from bot.local_telegram.recent import Recent
from bot.local_telegram.updates import Updates
from bot.local_telegram.wire import Json

T = TypeVar("T")

BOT_ID = 7_000_000_001
LOG_LENGTH = 2000
OPEN_QUERIES = 10_000


@dataclass(slots=True)
class Call:
    method: str
    params: Json  # As they came: from a form, every value is a string.
    chat_id: int | None
    at: float  # By time.monotonic().
    status: int | None = None  # None until there is a reply, and for good if the connection was lost.
    error: str | None = None
    fault: Fault | None = None


class World:
    def __init__(
        self,
        *,
        username: str = "gin_rummy_demo_bot",
        privacy_mode: bool = True,
        history: int = 1000,
        patience: float = 20,
    ) -> None:
        self.token = f"{BOT_ID}:local-token-that-opens-nothing-else"
        self.username = username
        self.privacy_mode = privacy_mode
        self.history = history
        self.patience = patience

        self.ids = itertools.count(5_000_000_001)  # Past 32 bits, as real ids are.
        self.message_ids = itertools.count(1)  # Private chats and basic groups share one numbering.
        self.bot = User(self, BOT_ID, "Джин-рамми", username=username, is_bot=True)
        self.anonymous_admin = User(self, 1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
        self.channel_bot = User(self, 136817688, "Channel", username="Channel_Bot", is_bot=True)
        self.users = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}

        self.presses: Recent[str, Query[Answer]] = Recent(OPEN_QUERIES)
        self.inline_queries: Recent[str, Query[InlineAnswer]] = Recent(OPEN_QUERIES)
        self.inline_cache: Recent[tuple[str, int | None], InlineAnswer] = Recent(LOG_LENGTH)
        self.inline_messages: Recent[str, Message] = Recent(OPEN_QUERIES)

        self.changes = Changes()
        self.updates = Updates(self)
        self.faults = Faults()
        self.album = Album()
        self.profile = Profile()
        self.counts: Counter[str] = Counter()
        self.calls: deque[Call] = deque(maxlen=LOG_LENGTH)
        self.refused: deque[Call] = deque(maxlen=LOG_LENGTH)
        self.unheard: deque[Message] = deque(maxlen=3)  # Commands that privacy mode kept from the bot.
        self.events: deque[Event] = deque(maxlen=LOG_LENGTH)

    def user(
        self,
        first_name: str,
        *,
        last_name: str | None = None,
        username: str | None = None,
        language: str | None = "ru",
        is_bot: bool = False,
    ) -> User:
        """A person who has yet to start the bot. With `is_bot`, some other bot."""
        user = User(
            self,
            next(self.ids),
            first_name,
            last_name=last_name,
            username=username,
            language=language,
            is_bot=is_bot,
        )
        self.users[user.id] = user
        return user

    def group(
        self,
        title: str,
        owner: User,
        *members: User,
        supergroup: bool = False,
        forum: bool = False,
        with_bot: bool = True,
    ) -> Group:
        group = Group(self, title, [owner, *members], supergroup=supergroup, forum=forum)
        if with_bot:
            group.add_bot()
        return group

    async def until(self, condition: Callable[[], T | None], *, within: float | None = None) -> T:
        """The condition's first true value. It is checked now, and after every call and change."""
        return await self.changes.until(condition, within or self.patience, self.diagnosis)

    def diagnosis(self) -> str:
        """The likely reasons why something awaited has not happened."""
        refusals = [f"Refused {call.method}: {call.error}" for call in list(self.refused)[-3:]]
        unheard = [f"The bot never got {message.text!r} in {message.chat!r}" for message in self.unheard]
        return "\n".join([f"Unconfirmed updates: {self.updates.pending}", *refusals, *unheard])
