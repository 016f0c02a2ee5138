"""How a match reaches a player who is at a lesson. Its table would get a tap that was meant for that."""

from bot.features.match.chat.delivery.seat_update import SeatUpdate
from bot.features.match.chat.screens import other_matches
from bot.features.match.rules.attention import Need, need_of
from bot.features.match.rules.view import MatchView
from bot.locale import Locale
from bot.telegram.screen import Screen


def call(t: Locale, match: MatchView) -> Screen:
    return Screen(other_matches.line(t, match), [[other_matches.open_button(t, match)]])


async def call_past_lesson(update: SeatUpdate, t: Locale, table: Screen | None) -> None:
    """Keep the table right where it is. If the player is needed, say so, with a button that brings it."""
    match, state = update.match, update.state
    if table is None:
        return  # the computer is thinking
    await update.edit(table)
    sounds = update.is_called
    if sounds or (need_of(match) is Need.MOVE and state.shown != match.number):
        await update.tables.note_lesson(await update.send(call(t, match), sound=sounds))
        state.note_table(match, update.clock.now())
        if sounds:
            update.note_call()
        await update.save()
