"""An update that the bot has yet to confirm."""

import math
from dataclasses import dataclass

from bot.local_telegram.wire import Json

DAY = 24 * 3600
_KEPT_SECONDS = {"callback_query": 150, "inline_query": 30, "chosen_inline_result": 600}


@dataclass(eq=False, slots=True)
class Pending:
    update: Json
    repeated: bool = False
    seen: bool = False
    queued_at: float = math.inf  # By the world's clock.

    @property
    def id(self) -> int:
        return int(self.update["update_id"])

    @property
    def kind(self) -> str:
        return next((key for key in self.update if key != "update_id"), "")

    @property
    def expires_at(self) -> float:
        return self.queued_at + _KEPT_SECONDS.get(self.kind, DAY)

    @property
    def query_id(self) -> str:
        """That of a press or an inline query, or else empty."""
        subject = self.update.get(self.kind)
        return str(subject.get("id", "")) if isinstance(subject, dict) else ""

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
