"""What users and chats have in common."""

from abc import ABC, abstractmethod

from bot.local_telegram.wire import Json


class Peer(ABC):
    """A user or a chat, as the Bot API names it."""

    id: int
    type: str  # "user", "private", "group" or "supergroup"

    @abstractmethod
    def wire(self) -> Json: ...
