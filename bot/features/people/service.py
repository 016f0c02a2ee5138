"""What happens to the chats that the bot is in, and who is told of it."""

from collections.abc import Awaitable, Callable

from bot.features.people.rules.players import Profile
from bot.features.people.store.people import People
from bot.storage.store import Store


class Chats:
    def __init__(self, store: Store) -> None:
        self.on_reach: list[Callable[[int, bool], Awaitable[None]]] = []
        """Given a person who has blocked the bot or let it write again, and which of the two."""
        self.on_group: list[Callable[[int], Awaitable[None]]] = []
        """Given a group whose messages may be out of date, by its first id."""
        self.on_message: list[Callable[[int, int], Awaitable[None]]] = []
        """Given the chat and the id of each message that a person sends in private."""
        self._people = store.of(People)

    async def profile(self, user_id: int) -> Profile:
        return await self._people.profile(user_id)

    async def refresh_username(self, user_id: int, username: str | None) -> None:
        await self._people.note_username(user_id, username, in_private=False)

    async def note_reach(self, user_id: int, *, is_open: bool) -> None:
        for listener in self.on_reach:
            await listener(user_id, is_open)

    async def catch_up_group(self, club_id: int) -> None:
        """Have a group's messages updated, once it has moved, reopened or changed its language."""
        for listener in self.on_group:
            await listener(club_id)

    async def migrate(self, old_chat: int, new_chat: int) -> None:
        await self._people.migrate(old_chat, new_chat)
        await self.catch_up_group(old_chat)
