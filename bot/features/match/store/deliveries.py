"""What a chat has been shown of a match. It lies beside the record, and so never races with a move."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from bot.features.match.rules.alarms import time_after_call
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.storage.codec import Codec
from bot.storage.queue import Commit, JobKind, Lease

SEATS = (JobKind.SEAT_0, JobKind.SEAT_1)


@dataclass(slots=True)
class DeliveryState:
    """What one chat has been shown, and when, in game time.

    `resumed`, where a method takes it, is when the bot's last break ended.
    """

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
    resends: Annotated[int, Field(alias="rings")] = 0
    old_board: Annotated[int | None, Field(alias="litter")] = None
    """An old table that is yet to be removed."""
    closed: bool = False
    """Telegram last refused to let the bot write here."""
    dealt_at: float | None = None
    """When the player first got their cards."""
    shown: int | None = None
    """The number of the last move that the player was asked for. None in format 1, which didn't keep it."""
    warned: int | None = None
    """The last move at which they were asked to confirm a discard. None where that wasn't kept."""
    clock_from: float = 0
    """When that turn was shown, put off by the time that the player couldn't use."""
    calls: int = 0
    """How many of the match's calls have sounded. In a group: 1 once an absent challenger has been called."""
    held_until: float = 0
    """Until when Telegram last kept the bot from writing here."""
    called_after: float = 0
    """The end of the last wait or break since which the player has been called."""
    number: int = -1
    """The move at which the table was last in sight."""
    answered: float | None = None
    """When the player made the last press that this chat has shown the outcome of."""
    asked_at: int = -1
    """The move at which the player last asked for the table."""
    is_waiting: bool = False
    """Whether the table waits behind that of another match."""
    folded_menu: float | None = None
    """The `menu_at` of a menu that was left open on an earlier message of the table."""
    is_newcomer: bool = False
    """Whether the player had finished no match when they first got their cards in this one."""
    told: dict[int, str] = field(default_factory=dict)
    """Of a tournament: the last note that each seed has had in private."""

    @property
    def is_absent(self) -> bool:
        """Whether the player has never had their cards, since the bot may not write to them."""
        return self.closed and self.dealt_at is None

    def dump(self) -> str:
        return DELIVERY_STATES.dump(self)

    def note_table(self, match: MatchView, now: float) -> None:
        """Note that the player has this view's table, or would have if they hadn't blocked the bot."""
        if match.round and match.turn == match.seat:
            self.clock_from, self.shown = self._counting_from(match, now), match.number
            self.warned = match.number if match.slip else -1 if self.warned is None else self.warned
        if self.dealt_at is None:
            self.dealt_at, self.shown = now, -1 if self.shown is None else self.shown

    def note_call(self, match: MatchView, now: float, resumed: float) -> None:
        """Note that the player's phone has sounded, or would have. It follows `note_table`."""
        if match.round and match.turn == match.seat:
            self.clock_from = self.turn_began(match, now, resumed) or self.clock_from
        self.calls, self.called_after = match.calls, max(resumed, self.held_until)

    def is_interrupted(self, match: MatchView, resumed: float) -> bool:
        """Whether the mover's turn has had a wait or a break, and they haven't been called since."""
        ended = max(resumed, self.held_until)
        is_timed = bool(match.terms.clock) and match.alarm is not Alarm.OVERDUE
        return is_timed and ended >= match.since and ended > self.called_after

    def turn_began(self, match: MatchView, now: float, resumed: float) -> float | None:
        """When the mover's time began to run, less what they couldn't use. None if they never had cards.

        `match` is the mover's view. While they are owed a table or a call, the answer moves on with `now`,
        so their time can't run out.
        """
        if self.dealt_at is None or match.round is None:
            return self.dealt_at
        began, clock = self._counting_from(match, now), match.terms.clock or 0
        is_interrupted = self.is_interrupted(match, resumed)
        if is_interrupted or (match.alarm is Alarm.REMINDED and self.calls != match.calls):
            return max(began, now + time_after_call(clock, is_interrupted=is_interrupted) - clock)
        return began

    def _counting_from(self, match: MatchView, now: float) -> float:
        assert match.round
        if self.shown is None and self.dealt_at is not None:
            return max(self.dealt_at, match.since)
        is_shown = self.shown == match.number
        # Only a turn's first question stops the clock, or one could ask for them without end.
        if is_shown and not (match.slip and self.warned not in (None, match.number)):
            return self.clock_from
        if is_shown or (match.round.new_card and self.shown == match.number - 1):
            return self.clock_from + max(now - match.pressed[match.turn], 0)
        return now


DELIVERY_STATES = Codec(DeliveryState, is_sparse=True)


def delivery_state(read: Lease | Commit, kind: JobKind) -> DeliveryState:
    """The state of one of a subject's chats, as a lease or a commit found it."""
    name = f"the {kind} delivery state of {read.subject}"
    return DELIVERY_STATES.load_or(DeliveryState(), read.stored.get(f"note:{kind}"), name)
