"""An update that the bot has yet to confirm."""

from dataclasses import dataclass

from bot.local_telegram.wire import Json


@dataclass(eq=False, slots=True)
class Pending:
    update: Json
    repeated: bool = False
    seen: bool = False

    @property
    def id(self) -> int:
        return int(self.update["update_id"])

    @property
    def kind(self) -> str:
        return next((key for key in self.update if key != "update_id"), "")

    @property
    def chat_id(self) -> int | None:
        return self._id_of("chat") or self._id_of("message", "chat")

    @property
    def lane(self) -> tuple[str, int | None]:
        """A webhook gets messages in order within a chat, and presses within a user."""
        return self.kind, self._id_of("chat") or self._id_of("from")

    def _id_of(self, *path: str) -> int | None:
        value: object = self.update
        for key in (self.kind, *path, "id"):  # An injected update may have any shape.
            value = value.get(key) if isinstance(value, dict) else None
        return value if isinstance(value, int) else None
