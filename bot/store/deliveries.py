"""What a chat has been shown of a match. It lies beside the record, and so never races with a move."""

from dataclasses import dataclass

from bot.store.codec import Codec


@dataclass(slots=True)
class DeliveryState:
    announced: int = 0
    """How many of the match's announcements are out."""
    board: int | None = None
    """The message that is edited in place: a player's table, or a group's challenge."""
    chat: int | None = None
    """The group that holds the board. Its message ids mean nothing once it has become a supergroup."""
    drawn: str = ""
    """The fingerprint of what the board shows."""
    buried: bool = False
    """An announcement has gone out since the table did."""
    rings: int = 0
    litter: int | None = None
    """An old table that is yet to be removed."""
    closed: bool = False
    """Telegram last refused to let the bot write here."""
    dealt_at: float | None = None
    """When the player first got their cards, in game time."""


DELIVERY_STATES = Codec(DeliveryState)
