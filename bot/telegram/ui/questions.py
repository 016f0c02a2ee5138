"""Choices and confirmations: which match, and are you sure."""

from collections.abc import Callable, Sequence

from aiogram.filters.callback_data import CallbackData

from bot.match.names import plain
from bot.match.outline import Group
from bot.match.view import MatchView
from bot.telegram.ui import names, phrases
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import DismissPress, ForgetPress, ResignPress
from bot.telegram.ui.screen import Button, Screen, button, link


def which_match(
    t: Locale, matches: Sequence[MatchView], press: Callable[[MatchView], CallbackData], *, in_group: bool
) -> Screen:
    def label(match: MatchView) -> str:
        score = phrases.score(plain(t, match.players), match.sheet.scores)
        return f"{score} · {match.venue.title}" if isinstance(match.venue, Group) and not in_group else score

    choices = [[button(f"{number}. {label(match)}", press(match))] for number, match in enumerate(matches, 1)]
    return Screen(t("You have several matches. Which one?"), choices)


def resign(t: Locale, match: MatchView, user_id: int) -> Screen:
    shown = names.shown(t, match.players)
    text = t(
        "{name}, do you resign? It counts as a loss.\n{score}",
        name=shown[match.seat_of(user_id) or 0],
        score=phrases.score(shown, match.sheet.scores),
    )
    yes = button(t("Yes, resign"), ResignPress(match=match.id, user=user_id, sure=True), "danger")
    return Screen(text, [[yes, _no(t, user_id)]])


def forget(t: Locale, user_id: int) -> Screen:
    text = t(
        "Erase your data?\n\n"
        "You will resign your running matches. Your name, settings, statistics and ratings will be "
        "erased. Your opponents keep their matches, without your name. Messages already in chats stay.\n\n"
        "This can't be undone."
    )
    return Screen(text, [[button(t("Yes, erase"), ForgetPress(user=user_id), "danger"), _no(t, user_id)]])


def in_private(t: Locale, text: str, payload: str) -> Screen:
    """Points from a group to the private chat."""
    return Screen(text, [[link(t("Open the private chat"), t.deep_link(payload))]])


def _no(t: Locale, user_id: int) -> Button:
    return button(t("✖️ Cancel"), DismissPress(user=user_id))
