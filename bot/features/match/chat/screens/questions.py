"""Choices and confirmations: which match, and are you sure."""

from collections.abc import Sequence

from bot.features.match.chat.presses import HandPress, LeavePress, ResignPress
from bot.features.match.chat.screens import rich
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases, play
from bot.features.people.chat import names
from bot.features.people.chat.screens import cancel_button
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Group
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Screen, button, paragraphs

_BUTTONS_IN_A_ROW = 8
_NAMED_BUTTONS = 3


def which_to_resign(t: Locale, matches: Sequence[MatchView], user_id: int, *, in_group: bool) -> Screen:
    """A button for each match. The bottom row holds none, since the confirmation will be there."""

    def row(match: MatchView) -> list[Button]:
        label = phrases.marked_score(match, plain(t, match.players))
        if isinstance(match.venue, Group) and not in_group and _in_several_chats(matches):
            label += f" · {match.venue.title}"
        return [button(label, ResignPress(match=match.id, user=user_id, sure=False))]

    return Screen(t("Which match do you want to resign?"), [*map(row, matches), [cancel_button(t, user_id)]])


def agenda(t: Locale, matches: Sequence[MatchView]) -> Screen:
    """The list for /hand. Its buttons share the bottom row, where a second tap finds no table's card."""

    def entry(match: MatchView) -> str:
        shown = names.shown(t, match.players)
        turn = t("<b>Your turn</b>") if match.turn == match.seat else t("Your opponent's turn")
        deadline = rich.deadline(t, match)
        when = deadline and t("deadline: {when}", when=deadline)
        if match.alarm is Alarm.OVERDUE:
            when = t("time is up")
        chat = rich.chat(t, match) if _in_several_chats(matches) else None
        return lines(
            dotted(f"{phrases.mark(match)} {turn}", when),
            dotted(phrases.score(shown, match.sheet.scores), chat),
        )

    def label(match: MatchView) -> str:
        opponent = plain(t, match.players)[1 - (match.seat or 0)]
        return phrases.mark(match) + (f" {opponent}" if len(matches) <= _NAMED_BUTTONS else "")

    buttons = [button(label(match), HandPress(match=match.id)) for match in matches]
    text = paragraphs(t("Your matches. Which table shall I bring?"), *map(entry, matches))
    return Screen(text, [buttons[_BUTTONS_IN_A_ROW:], buttons[:_BUTTONS_IN_A_ROW]])


def resign(t: Locale, match: MatchView, user_id: int) -> Screen:
    shown = names.shown(t, match.players)
    question, answer = play.resignation(t, match, shown[match.seat_of(user_id) or 0])
    loses = ResignPress(match=match.id, user=user_id, sure=True)
    yes = button(answer, loses if match.can_be_lost else LeavePress(match=match.id, user=user_id), "danger")
    return Screen(lines(question, phrases.marked_score(match, shown)), [[yes, cancel_button(t, user_id)]])


def _in_several_chats(matches: Sequence[MatchView]) -> bool:
    """Whether a chat's title would help to tell these matches apart."""
    return len({match.club for match in matches}) > 1
