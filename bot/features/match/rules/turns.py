"""What can happen in a running match. Each function is pure: it returns the next record, or refuses."""

from dataclasses import replace
from typing import TypeVar

from bot.durations import MINUTE
from bot.features.match.rules.notation import encode, replay
from bot.features.match.rules.outline import Alarm, Ending, Outline
from bot.features.match.rules.record import Played, Record
from bot.features.match.rules.refusals import MatchWhy
from bot.game import Action, Move, Phase, Seat, by_seat
from bot.game.slips import Slip, slip_of
from bot.refusals import Refused, Why

T = TypeVar("T")

NUDGE_SECONDS = MINUTE
"""After so long with no move, a player is taken to be away."""


class Unconfirmed(Exception):
    """A move looks like a slip, and is played only if the player confirms it."""

    def __init__(self, slip: Slip) -> None:
        super().__init__(slip)
        self.slip = slip


def with_seat(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    return by_seat(seat, value, pair[1 - seat])


def seat_in(record: Outline, user_id: int) -> Seat:
    seat = record.seat_of(user_id)
    if seat is None or record.offer:
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    return seat


def playing_seat(record: Outline, user_id: int) -> Seat:
    seat = seat_in(record, user_id)
    if record.ending:
        raise Refused(MatchWhy.MATCH_OVER)
    return seat


def moving_seat(record: Record, user_id: int, number: int) -> Seat:
    """The player's seat, if it is their turn and their button was drawn for this very move."""
    seat = playing_seat(record, user_id)
    if seat != record.round.turn:
        raise Refused(MatchWhy.NOT_YOUR_TURN)
    if number != record.number:
        raise Refused(Why.OLD_BUTTON)
    return seat


def play_as(record: Record, user_id: int, number: int, move: Move, *, sure: bool, now: float) -> Record:
    """Play a person's move. Raises `Unconfirmed` if it looks like a slip, unless they are `sure`."""
    seat = moving_seat(record, user_id, number)
    after = play(record, move, now)
    if move.card and not sure and (slip := slip_of(record.round.view(seat), move)):
        raise Unconfirmed(slip)
    return after


def hold_slip(record: Record, move: Move, now: float) -> Record:
    """Keep an unconfirmed discard or knock, for the mover's table to ask about."""
    assert move.card
    pressed = with_seat(record.pressed, record.round.turn, now)
    return replace(record, slip=int(move.card), slip_knocks=move.action is Action.KNOCK, pressed=pressed)


def play(record: Record, move: Move, now: float) -> Record:
    """Play a move for the seat whose turn it is. Raises `IllegalMove`."""
    seat, moves = record.round.turn, record.moves + encode(move)
    round_ = replay(record.seed, record.sheet, moves)
    after = replace(record, moves=moves, pressed=with_seat(record.pressed, seat, now))
    if round_.phase is Phase.DISCARD:
        return after

    after = replace(
        after,
        slip=None,
        slip_knocks=False,
        since=now,
        alarm=Alarm.QUIET,
        recalled_at=0,
        reactions=with_seat(record.reactions, seat, ""),
        truce=seat if record.truce == seat else None,  # to play on is to decline
    )
    if round_.result is None:
        return after
    sheet = record.sheet.add(round_.result)
    line = sheet.lines[-1]
    after = replace(
        after, moves="", played=(*record.played, Played(moves, line.outcome, line.winner, line.points))
    )
    return replace(after, ending=Ending.WON, winner=sheet.winner) if sheet.is_over else after


def has_played(record: Record, seat: Seat, number: int, move: Move) -> bool:
    """Whether this very move was the seat's at that number."""
    for index, moves in enumerate((*(played.moves for played in record.played), record.moves)):
        if 0 <= number < len(moves):
            if not moves.startswith(encode(move), number) or moves[:number].endswith("!"):
                return False
            return replay(record.seed, record.sheet.after(index), moves[:number]).turn == seat
        number -= len(moves)
    return False


def end(record: Record, seat: Seat, ending: Ending, winner: Seat | None = None) -> Record:
    """End the match by this seat's own act."""
    return replace(record, ending=ending, winner=winner, ended_by=seat)


def unrated_if_early(record: Record) -> Record:
    """Make a match that is about to be forfeited unrated, unless both have moved."""
    return record if record.is_under_way else replace(record, origin=replace(record.origin, rated=False))


def resign(record: Record, user_id: int) -> Record:
    seat = playing_seat(record, user_id)
    if record.can_be_lost:
        return end(unrated_if_early(record), seat, Ending.RESIGNED, 1 - seat)
    return end(record, seat, Ending.LEFT)


def leave(record: Record, user_id: int) -> Record:
    """Resign on the understanding that there will be no result. Refuses once there would be one."""
    playing_seat(record, user_id)
    if record.can_be_lost:
        raise Refused(MatchWhy.NOW_A_LOSS)
    return resign(record, user_id)


def claim_win(record: Record, user_id: int) -> Record:
    seat = playing_seat(record, user_id)
    if record.alarm is not Alarm.OVERDUE or seat == record.round.turn:
        raise Refused(MatchWhy.NOT_OVERDUE)
    if record.can_be_lost:
        return end(record, seat, Ending.TIMED_OUT, seat)
    return end(record, seat, Ending.NO_SHOW)
