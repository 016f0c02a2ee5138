"""Small screens and buttons that any feature may show a person."""

from collections.abc import Callable
from html import escape

from aiogram.filters.callback_data import CallbackData

from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Button, Screen, button, link


def in_private(t: Locale, text: str, payload: str) -> Screen:
    """Points from a group to the private chat."""
    return Screen(text, [[link(t("Open the private chat"), t.deep_link(payload))]])


def cancel_button(t: Locale, user_id: int) -> Button:
    return button(t("✖️ Cancel"), DismissPress(user=user_id))


class DismissPress(CallbackData, prefix="no"):
    user: int


Greeting = Callable[[Locale], Screen]
"""What a newcomer is first told. The guide provides it to handlers as `greeting`."""


def contact(t: Locale) -> str | None:
    return t.support and t("Questions and complaints: {contact}", contact=escape(t.support, quote=False))


def ban_toast(t: Locale, *, of_group: bool) -> str:
    return t("The bot is turned off for this group.") if of_group else t("You are banned from this bot.")


def ban_notice(t: Locale) -> Screen:
    rights = t("/privacy says what I keep about you, and /forget erases it.")
    return Screen(lines(ban_toast(t, of_group=False), rights, contact(t)))
