"""What a change to a match means for the players' chats, and what a player can do only in a chat.

To call a player is to have their next new message make a sound. The rules of play know nothing of this.
"""

from dataclasses import replace

from bot.features.match.rules import turns
from bot.features.match.rules.outline import Alarm, Ending
from bot.features.match.rules.record import Record
from bot.features.match.rules.turns import NUDGE_SECONDS, with_seat
from bot.game import Move, Seat

_SECOND_TAP_SECONDS = 1.0


def after_change(before: Record, after: Record) -> Record:
    """Add to a change its sounds, its resent tables and the closing of a menu."""
    if before.is_open and after.is_playing:
        return at_start(after, begun_by=0 if after.against_computer else 1)
    if not before.is_playing:
        return after
    if after.number != before.number:
        return _after_move(before, after)
    if after.ending:
        # A day closes at night, and a match that a restore cancels is followed by a new one, which calls.
        is_quiet = after.ending is Ending.CLOSED or after.origin.restored != before.origin.restored
        return after if is_quiet else _call(after, *(seat for seat in (0, 1) if seat != after.ended_by))
    if (after.alarm, after.recalled_at) != (before.alarm, before.recalled_at):
        late = after.round.turn
        return _call_to_table(after, 1 - late if after.alarm is Alarm.OVERDUE else late)
    if before.truce is None and after.truce is not None:
        return _call_to_table(after, 1 - after.truce)
    return after


def at_start(match: Record, *, begun_by: Seat | None) -> Record:
    """Call the people in a new match, except the one whose press began it."""
    if begun_by is not None:
        match = _note_press(match, begun_by, match.since)
    return _call(
        match, *(seat for seat, one in enumerate(match.players) if seat != begun_by and not one.level)
    )


def _after_move(before: Record, after: Record) -> Record:
    """Close the mover's menu, and call the opponent to their turn or the result if they may be away."""
    mover = before.round.turn
    after = replace(after, menus=with_seat(after.menus, mover, False))
    is_away = after.pressed[mover] - after.pressed[1 - mover] > NUDGE_SECONDS
    # The computer's move follows the player's own press, so they are looking even when it ends a round.
    is_news = is_away or (after.played != before.played and not after.players[mover].level)
    if is_news and after.ending:
        return _call(after, 1 - mover)
    if is_news and after.round.turn != mover:
        # A turn that comes with a sound needs no nudge a minute later.
        return replace(_call_to_table(after, 1 - mover), alarm=Alarm.NUDGED)
    return after


def press(
    record: Record, user_id: int, number: int, move: Move, *, sure: bool, now: float, in_chat: bool
) -> Record:
    """Play a person's move, and note where they made it.

    In a chat a slip is held for a confirmation. A page asks by itself, so there it raises `Unconfirmed`.
    """
    try:
        after = turns.play_as(record, user_id, number, move, sure=sure, now=now)
    except turns.Unconfirmed:
        if not in_chat:
            raise
        after = turns.hold_slip(record, move, now)
    return _note_press(after, record.round.turn, now if in_chat else 0)


def show_menu(record: Record, user_id: int, is_open: bool, now: float) -> Record:
    """Open or close a table's menu. An open one can be opened again: a table sent anew shows it folded."""
    seat = turns.playing_seat(record, user_id)
    # The second tap on a pick-up lands on the menu's button, and so does the second tap on that button.
    picked_up_at = record.pressed[seat] if is_open and record.round.view(seat).new_card else 0
    is_second_tap = now - max(picked_up_at, record.menu_at[seat]) < _SECOND_TAP_SECONDS
    if is_second_tap or not (is_open or record.menus[seat]):
        return record
    menus, menu_at = with_seat(record.menus, seat, is_open), with_seat(record.menu_at, seat, now)
    return replace(_note_press(record, seat, now), menus=menus, menu_at=menu_at)


def ask_for_table(record: Record, user_id: int, now: float) -> Record:
    """Have a player's table in a running match sent again."""
    return bring(record, turns.playing_seat(record, user_id), now)


def bring(record: Record, seat: Seat, now: float) -> Record:
    """Have a match come to the bottom of a seat's chat at its player's request, whatever its stage."""
    return _resend(_note_press(record, seat, now), seat)


def _note_press(record: Record, seat: Seat, at: float) -> Record:
    return replace(record, in_chat=with_seat(record.in_chat, seat, at))


def _call(record: Record, *seats: Seat) -> Record:
    return replace(record, calls=(record.calls[0] + (0 in seats), record.calls[1] + (1 in seats)))


def _resend(record: Record, seat: Seat) -> Record:
    return replace(record, resends=with_seat(record.resends, seat, record.resends[seat] + 1))


def _call_to_table(record: Record, seat: Seat) -> Record:
    return _call(_resend(record, seat), seat)
