"""Choices and confirmations: which match, and are you sure."""

from collections.abc import Callable, Sequence

from aiogram.filters.callback_data import CallbackData

from bot.features.match.chat.presses import HandPress, LeavePress, ResignPress
from bot.features.match.chat.screens import rich
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases, play
from bot.features.people.chat import names
from bot.features.people.chat.screens import cancel_button
from bot.features.people.rules.groups import Group
from bot.features.people.rules.names import plain
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, button, paragraphs

_BUTTONS_IN_A_ROW = 8
_NAMED_BUTTONS = 3


def which_match(
    t: Locale, matches: Sequence[MatchView], press: Callable[[MatchView], CallbackData], *, in_group: bool
) -> Screen:
    def label(match: MatchView) -> str:
        score = f"{phrases.mark(match)} {phrases.score(plain(t, match.players), match.sheet.scores)}"
        if isinstance(match.venue, Group) and not in_group and _in_several_chats(matches):
            return f"{score} · {match.venue.title}"
        return score

    return Screen(
        t("You have several matches. Which one?"), [[button(label(one), press(one))] for one in matches]
    )


def which_to_resign(t: Locale, matches: Sequence[MatchView], user_id: int, *, in_group: bool) -> Screen:
    """The bottom row holds no match, since the confirmation that follows will be there."""
    choice = which_match(
        t, matches, lambda match: ResignPress(match=match.id, user=user_id, sure=False), in_group=in_group
    )
    return Screen(t("Which match do you want to resign?"), [*choice.keyboard, [cancel_button(t, user_id)]])


def agenda(t: Locale, matches: Sequence[MatchView]) -> Screen:
    """/hand. The buttons share the bottom row, where no table has a card for a second tap to land on."""

    def entry(match: MatchView) -> str:
        shown = names.shown(t, match.players)
        turn = t("<b>Your turn</b>") if match.turn == match.seat else t("Your opponent's turn")
        deadline = rich.deadline(t, match)
        when = deadline and t("deadline: {when}", when=deadline)
        if match.alarm is Alarm.OVERDUE:
            when = t("time is up")
        chat = rich.chat(t, match) if _in_several_chats(matches) else None
        return lines(
            " · ".join(filter(None, (f"{phrases.mark(match)} {turn}", when))),
            " · ".join(filter(None, (phrases.score(shown, match.sheet.scores), chat))),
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
    loses, leaves = (
        ResignPress(match=match.id, user=user_id, sure=True),
        LeavePress(match=match.id, user=user_id),
    )
    yes = button(answer, loses if match.can_be_lost else leaves, "danger")
    score = f"{phrases.mark(match)} {phrases.score(shown, match.sheet.scores)}"
    return Screen(lines(question, score), [[yes, cancel_button(t, user_id)]])


def _in_several_chats(matches: Sequence[MatchView]) -> bool:
    """Otherwise a chat's title tells none of them apart."""
    return len({match.club for match in matches}) > 1
