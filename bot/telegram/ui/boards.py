"""What each chat should have been shown of a match by now."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.game import DECK, Seat
from bot.match.notation import replay
from bot.match.record import Ending, Inline, Record
from bot.telegram.ui import challenge, names, phrases, reveal
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.screen import Screen, lines, link, paragraphs
from bot.telegram.ui.table import Table, table


def announcements(t: Locale, record: Record, *, private: bool) -> list[Callable[[], Screen]]:
    """The messages that are sent once and stay. The list only ever grows at its end."""
    if record.offer:
        return []
    news: list[Callable[[], Screen]] = (
        [lambda: Screen(challenge.heading(t, record, private=True))] if private else []
    )
    news += (partial(reveal.reveal, t, record, index, private=private) for index in range(len(record.played)))
    if record.ending not in (None, Ending.WON):
        news.append(partial(reveal.early_end, t, record))
    return news


def private_board(t: Locale, record: Record, seat: Seat) -> Screen | None:
    """The message that is edited in place in a player's chat, if there should be one."""
    if record.offer:
        if seat == 1:
            return challenge.public(t, record, record.offer)
        return None if record.venue else challenge.own(t, record, record.offer)
    if record.ending:
        return None
    round_ = record.round
    moving = seat == round_.turn
    if round_.new_card and not moving:
        # Whatever redraws the waiting player's table in mid-turn finds nothing to change.
        round_ = replay(record.seed, record.sheet, record.moves[:-1])
    at = Table(
        match=record.id,
        number=record.number,
        view=round_.view(seat),
        sheet=record.sheet,
        names=names.shown(t, record.players),
        prefs=record.players[seat].prefs,
        clock=record.terms.clock,
        alarm=record.alarm,
        slip=DECK[record.slip] if moving and record.slip is not None else None,
        hints=record.against_computer,
    )
    return table(t, at)


def public_board(t: Locale, record: Record, absent: Sequence[Seat]) -> Screen:
    """The challenge, and later the heading. An inline message stands alone, so it keeps the score too."""
    if record.offer:
        return challenge.public(t, record, record.offer)
    inline = isinstance(record.venue, Inline)
    text = paragraphs(challenge.heading(t, record), _progress(t, record) if inline else None)
    if record.ending:
        return Screen(text, [reveal.rematch_buttons(t, record)] if inline else ())
    my_cards = link(t("My cards"), t.table_link(record.id))
    return Screen(lines(text, challenge.absentees(t, record, absent)), [[my_cards]])


def _progress(t: Locale, record: Record) -> str:
    shown, sheet = names.shown(t, record.players), record.sheet
    return lines(
        phrases.round_result(t, len(sheet.lines), sheet.lines[-1], shown) if sheet.lines else None,
        f"<b>{phrases.standing(t, shown, sheet.scores, sheet.rules)}</b>",
        reveal.farewell(t, record, shown) if record.ending else None,
    )
