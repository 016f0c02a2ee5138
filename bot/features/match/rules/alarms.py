"""What the passing of time does to a match. Times here are game time."""

from dataclasses import replace

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.outline import Alarm, Ending
from bot.features.match.rules.record import Record
from bot.features.match.rules.turns import NUDGE_SECONDS, unrated_if_early

CHALLENGE_SECONDS = DAY
IDLE_SECONDS = 14 * DAY
REMINDER_SHARE = 0.25
"""How much of a turn's time is left when its one reminder comes."""
RECALL_WITHIN_SECONDS = HOUR
"""After a break, a player who has more time than this is called only once it has come down to this."""


def time_after_call(clock: int, *, is_interrupted: bool) -> float:
    """The least time that a player has from the sound of their reminder, or of the call after a break."""
    return min(MINUTE, clock if is_interrupted else clock * REMINDER_SHARE)


def schedule(record: Record, dealt_at: float | None) -> dict[Alarm | Ending, float]:
    """All that lies ahead if no one presses anything, most serious first.

    `dealt_at` is when the player to move was shown the turn: their time runs only from then. It is None if
    they have never had their cards.
    """
    if record.ending:
        return {}
    if record.offer:
        return {Ending.EXPIRED: record.since + CHALLENGE_SECONDS}
    ahead: dict[Alarm | Ending, float] = {Ending.ABANDONED: max(record.pressed) + IDLE_SECONDS}
    clock = record.terms.clock
    if dealt_at is None:
        return ahead | {Ending.ABORTED: record.since + clock} if clock else ahead
    began = max(record.since, dealt_at)
    alarms = {}
    if clock and record.alarm is Alarm.REMINDED:
        alarms[Alarm.OVERDUE] = began + clock
    elif clock:
        alarms[Alarm.REMINDED] = began + clock * (1 - REMINDER_SHARE)
    alarms[Alarm.NUDGED] = max(began, record.pressed[record.round.turn]) + NUDGE_SECONDS
    ahead.update((alarm, at) for alarm, at in alarms.items() if alarm > record.alarm)
    return ahead


def recall_time(record: Record, dealt_at: float) -> float:
    """The soonest that the mover is called again after a break. However many breaks, once a minute."""
    deadline = max(record.since, dealt_at) + (record.terms.clock or 0)
    return max(deadline - RECALL_WITHIN_SECONDS, record.recalled_at + MINUTE if record.recalled_at else 0)


def recall(record: Record, dealt_at: float, now: float) -> Record:
    """Alert the mover after a break. If they have more time than a reminder tells of, one will follow."""
    is_late = schedule(replace(record, alarm=Alarm.NUDGED), dealt_at)[Alarm.REMINDED] <= now
    alarm = Alarm.REMINDED if is_late else Alarm.NUDGED
    return replace(record, alarm=alarm, recalled_at=now)


def close_if_due(record: Record, wall: float) -> Record:
    """End a match whose origin's `closes_at` has come. It is the one rule that goes by Unix time."""
    closes_at = record.origin.closes_at
    is_due = record.is_playing and closes_at is not None and wall >= closes_at
    return replace(record, ending=Ending.CLOSED) if is_due else record


def tick(
    record: Record, dealt_at: float | None, now: float, *, heard: float, opponent_is_absent: bool = False
) -> Record:
    """The record after the most serious thing that has fallen due, if anything has.

    `heard`: every press sent until then has been handled. Time runs out only by that.
    `opponent_is_absent`: the waiting player has never had their cards, and so can't win by a forfeit.
    """
    due = (
        event
        for event, at in schedule(record, dealt_at).items()
        if at <= (heard if event in (Alarm.OVERDUE, Ending.ABORTED) else now)
    )
    event = next(due, None)
    if event is None:
        return record
    if record.origin.forfeits and event in (Alarm.OVERDUE, Ending.ABORTED):
        if opponent_is_absent:
            return replace(record, ending=Ending.ABORTED if dealt_at is None else Ending.NO_SHOW)
        return replace(unrated_if_early(record), ending=Ending.TIMED_OUT, winner=1 - record.round.turn)
    if isinstance(event, Ending):
        return replace(record, ending=event)
    if event is Alarm.OVERDUE and not record.can_be_lost:
        return replace(record, ending=Ending.NO_SHOW)
    return replace(record, alarm=event)
