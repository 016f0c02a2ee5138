"""Who someone is."""

from bot.local_telegram.monitor import Monitor
from bot.local_telegram.wire import Json, Peer, present


class Account(Peer):
    type = "user"

    def __init__(
        self,
        world: Monitor,
        user_id: int,
        first_name: str,
        *,
        last_name: str | None = None,
        username: str | None = None,
        language: str | None = None,
        is_bot: bool = False,
    ) -> None:
        self.world, self.id = world, user_id
        self.first_name, self.last_name, self.username = first_name, last_name, username
        self.language, self.is_bot = language, is_bot
        self.deactivated = False
        self.known_to_bot = False

    def __repr__(self) -> str:
        return f"<User {self.name}>"

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name

    def wire(self) -> Json:
        """The user as the bot is about to see them. From then on it knows that they exist."""
        self.known_to_bot = True
        return present(
            id=self.id,
            is_bot=self.is_bot,
            first_name=self.first_name,
            last_name=self.last_name,
            username=self.username,
            language_code=self.language,
        )
