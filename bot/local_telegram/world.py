"""Everything that exists on the local Telegram: one bot, people, chats and what passes between them.

It is built in layers, each of which knows only those before it: the Monitor; accounts, updates, messages
and queries; the Hub; chats and groups; people; the World.
"""

import time
from collections.abc import Callable

from bot.local_telegram.groups import Group
from bot.local_telegram.hub import Hub
from bot.local_telegram.pace import Pace
from bot.local_telegram.people import User
from bot.local_telegram.photos import Album
from bot.local_telegram.profile import Profile

BOT_ID = 7_000_000_001


class World(Hub):
    bot: User

    def __init__(
        self,
        *,
        username: str = "gin_rummy_demo_bot",
        privacy_mode: bool = True,
        history: int = 1000,
        patience: float = 20,
        pace: Pace | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(username, privacy_mode, history, patience, pace, clock)
        self.token = f"{BOT_ID}:local-token-that-opens-nothing-else"
        self.bot = User(self, BOT_ID, "Джин-рамми", username=username, is_bot=True)
        self.anonymous_admin = User(self, 1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
        self.channel_bot = User(self, 136817688, "Channel", username="Channel_Bot", is_bot=True)
        self.service_account = User(self, 777000, "Telegram")
        self.users = {self.bot.id: self.bot}
        self.album = Album()
        self.profile = Profile()

    def rename_bot(self, username: str) -> None:
        """The bot is not told."""
        self.username = self.bot.username = username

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
