"""What can happen in a running match. Each function is pure: it returns the next record, or refuses."""

from dataclasses import replace
from typing import TypeVar

from bot.durations import MINUTE
from bot.features.match.rules.notation import decode, encode, replay
from bot.features.match.rules.outline import Alarm, Ending, Outline
from bot.features.match.rules.record import Played, Record
from bot.features.match.rules.refusals import MatchWhy
from bot.game import Action, Move, Phase, Seat, by_seat
from bot.game.slips import Slip as Slip
from bot.game.slips import slip_in as slip_in
from bot.game.slips import slip_of
from bot.refusals import Refused, Why

T = TypeVar("T")

NUDGE_SECONDS = MINUTE


class Unconfirmed(Exception):
    def __init__(self, slip: Slip) -> None:
        super().__init__(slip)
        self.slip = slip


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


def press(record: Record, user_id: int, number: int, move: Move, *, sure: bool, now: float) -> Record:
    """Play a person's move, or hold it back for a confirmation if it looks like a slip."""
    seat = moving_seat(record, user_id, number)
    record = using_chat(record, seat, now)
    after = play(record, move, now)
    if move.card and not sure and _slip(record, move):
        return replace(
            record, slip=int(move.card), slip_knocks=move.action is Action.KNOCK, pressed=after.pressed
        )
    return after


def play_in_app(record: Record, user_id: int, number: int, move: Move, *, sure: bool, now: float) -> Record:
    """A page asks for the confirmation by itself, so a slip raises `Unconfirmed`, and nothing is held."""
    seat = moving_seat(record, user_id, number)
    after = play(record, move, now)
    if not sure and (slip := _slip(record, move)):
        raise Unconfirmed(slip)
    return using_chat(after, seat, 0)


def _slip(record: Record, move: Move) -> Slip | None:
    return slip_of(record.round.view(record.round.turn), move) if move.card else None


def using_chat(record: Record, seat: Seat, at: float) -> Record:
    return replace(record, in_chat=with_seat(record.in_chat, seat, at))


def has_played(record: Record, seat: Seat, number: int, move: Move) -> bool:
    """Whether this very move was the seat's at that number."""
    for index, moves in enumerate((*(played.moves for played in record.played), record.moves)):
        if 0 <= number < len(moves):
            if not moves.startswith(encode(move), number) or moves[:number].endswith("!"):
                return False
            return replay(record.seed, record.sheet.after(index), moves[:number]).turn == seat
        number -= len(moves)
    return False


def play(record: Record, move: Move, now: float) -> Record:
    """Play a move for the seat whose turn it is. Raises `IllegalMove`."""
    seat, moves = record.round.turn, record.moves + encode(move)
    round_ = replay(record.seed, record.sheet, moves)
    pressed = by_seat(seat, now, record.pressed[1 - seat])
    after = replace(record, moves=moves, pressed=pressed, menus=with_seat(record.menus, seat, False))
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
    is_away = now - pressed[1 - seat] > NUDGE_SECONDS
    if round_.result is None:
        return _nudged(after, 1 - seat) if is_away else after
    sheet = record.sheet.add(round_.result)
    line = sheet.lines[-1]
    after = replace(
        after, moves="", played=(*record.played, Played(moves, line.outcome, line.winner, line.points))
    )
    # The computer's move follows the player's own press, so they are looking.
    is_news = is_away or not record.players[seat].level
    if sheet.is_over:
        after = replace(after, ending=Ending.WON, winner=sheet.winner)
        return call(after, 1 - seat) if is_news else after
    return _nudged(after, 1 - seat) if is_news and after.round.turn != seat else after


def _nudged(record: Record, seat: Seat) -> Record:
    """A turn that comes with a sound needs no second one a minute later."""
    return replace(call_to_table(record, seat), alarm=Alarm.NUDGED)


def move_at(record: Record, number: int) -> Move | None:
    """The move that was played at a number, if any was."""
    later = "".join((*(played.moves for played in record.played), record.moves))[number : number + 2]
    return decode(later.removesuffix("!"))[0] if later and number >= 0 else None


def with_seat(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    return by_seat(seat, value, pair[1 - seat])


def resend(record: Record, seat: Seat) -> Record:
    """Have a seat's table sent again, as a new message."""
    return replace(record, resends=with_seat(record.resends, seat, record.resends[seat] + 1))


def ask_for_table(record: Record, user_id: int, now: float) -> Record:
    seat = playing_seat(record, user_id)
    return resend(using_chat(record, seat, now), seat)


def call(record: Record, *seats: Seat) -> Record:
    """Have the next new message to these seats make a sound."""
    first, second = (count + (seat in seats) for seat, count in enumerate(record.calls))
    return replace(record, calls=(first, second))


def call_to_table(record: Record, seat: Seat) -> Record:
    """Have a seat's table sent again, with a sound."""
    return call(resend(record, seat), seat)


def end(record: Record, seat: Seat, ending: Ending, winner: Seat | None = None) -> Record:
    """A player ends the match, and the other is told."""
    return replace(call(record, 1 - seat), ending=ending, winner=winner, ended_by=seat)


def at_stake(record: Record) -> Record:
    """A match that is about to be forfeited. Until both have moved it isn't rated, whatever else it costs."""
    return record if record.is_under_way else replace(record, origin=replace(record.origin, rated=False))


def resign(record: Record, user_id: int) -> Record:
    seat = playing_seat(record, user_id)
    if record.can_be_lost:
        return end(at_stake(record), seat, Ending.RESIGNED, 1 - seat)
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
    return (
        end(record, seat, Ending.TIMED_OUT, seat) if record.can_be_lost else end(record, seat, Ending.NO_SHOW)
    )
