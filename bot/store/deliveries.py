"""What a chat has been shown of a match. It lies beside the record, and so never races with a move."""

from dataclasses import dataclass, field

from bot.game import View
from bot.match.view import MatchView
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
    shown: int | None = None
    """The number of the last move that the player was asked for. None in format 1, which didn't keep it."""
    clock_from: float = 0
    """When that turn was shown, put off by any wait for the table after the pick-up."""
    calls: int = 0
    """How many of the match's calls have sounded. In a group: 1 once an absent challenger has been called."""
    number: int = -1
    """The move at which the table was last in sight."""
    told: dict[int, str] = field(default_factory=dict)
    """Of a tournament: the last note that each seed has had in private."""

    @property
    def is_absent(self) -> bool:
        """The player has never had their cards, since the bot may not write to them."""
        return self.closed and self.dealt_at is None

    def note_table(self, match: MatchView, now: float) -> None:
        """The player has this view's table, or would have if they hadn't blocked the bot."""
        if match.round and match.turn == match.seat and self.shown != match.number:
            self.clock_from, self.shown = self._counting_from(match, match.round, now), match.number
        if self.dealt_at is None:
            self.dealt_at, self.shown = now, -1 if self.shown is None else self.shown

    def turn_began(self, match: MatchView, now: float) -> float | None:
        """When the mover's time began to run, less what they couldn't use. None if they never had cards."""
        if self.dealt_at is None or self.shown is None or match.round is None:
            return self.dealt_at
        return self.clock_from if self.shown == match.number else self._counting_from(match, match.round, now)

    def _counting_from(self, match: MatchView, view: View, now: float) -> float:
        if self.shown is None and self.dealt_at is not None:
            return max(self.dealt_at, match.since)
        if view.new_card and self.shown == match.number - 1:
            return self.clock_from + max(now - match.pressed[view.seat], 0)
        return now


DELIVERY_STATES = Codec(DeliveryState)
