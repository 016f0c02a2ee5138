"""Inline keyboards, checked as Telegram checks them."""

import re

from bot.local_telegram.markup import is_link
from bot.local_telegram.wire import Json, bad_request

Keyboard = list[list[Json]]

MAX_DATA_BYTES = 64
MAX_COPY_TEXT = 256
MAX_IN_ROW = 12
MAX_BUTTONS = 300
MAX_KEYBOARD_BYTES = 10_000  # The real limit is unpublished.

_STYLES = (None, "primary", "success", "danger")
_ACTIONS = (
    "url",
    "callback_data",
    "switch_inline_query",
    "switch_inline_query_chosen_chat",
    "switch_inline_query_current_chat",
    "copy_text",
    "web_app",
)
# Telegram's test server takes plain HTTP. This one does for its own machine only.
_LOOPBACK = re.compile(r"http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?([/?]\S*)?")


def parse_keyboard(markup: Json, *, private: bool = False) -> Keyboard:
    """`private`: it is for the bot's own message in a private chat."""
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    keyboard: Keyboard = []
    room, size = MAX_BUTTONS, 0
    for row in rows:
        # Buttons beyond the limits vanish without an error.
        if buttons := [_button(button) for button in row][: min(MAX_IN_ROW, room)]:
            keyboard.append(buttons)
            room -= len(buttons)
            size += sum(len((each["text"] + each.get("callback_data", "")).encode()) for each in buttons)
    if size > MAX_KEYBOARD_BYTES:
        raise bad_request("reply markup is too long")
    if not private and any("web_app" in button for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
    return keyboard


def _button(button: object) -> Json:
    if not isinstance(button, dict) or not isinstance(button.get("text"), str) or not button["text"]:
        raise bad_request("can't parse inline keyboard button: Can't find field \"text\"")
    if button.get("style") not in _STYLES:
        raise bad_request("can't parse inline keyboard button: invalid button style specified")
    action = next((name for name in _ACTIONS if _has(button, name)), None)
    if action is None:
        raise bad_request(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    _check_action(action, button[action])
    return {name: button[name] for name in ("text", "style", action) if button.get(name) is not None}


def _has(button: Json, action: str) -> bool:
    """An empty inline query is an action; empty data or an empty address is none."""
    return button.get(action) is not None if action.startswith("switch") else bool(button.get(action))


def _check_action(action: str, value: object) -> None:
    match action, value:
        case "callback_data", str(data) if len(data.encode()) <= MAX_DATA_BYTES:
            return
        case "callback_data", _:
            raise bad_request("BUTTON_DATA_INVALID")
        case "url", _ if not is_link(str(value)):
            raise bad_request(f"inline keyboard button URL '{value}' is invalid: Wrong HTTP URL")
        case "copy_text", {"text": str(text)} if 0 < len(text) <= MAX_COPY_TEXT:
            return
        case "copy_text", _:
            raise bad_request("BUTTON_COPY_TEXT_INVALID")
        case "web_app", {"url": str(url)}:
            check_web_app(url, "inline keyboard button")
        case "web_app", _:
            raise bad_request("can't parse inline keyboard button: Can't find field \"url\"")
        case "switch_inline_query_chosen_chat", _:
            if not isinstance(value, dict) or not any(on for key, on in value.items() if key != "query"):
                raise bad_request("at least one chat type must be allowed")


def check_web_app(url: str, holder: str) -> None:
    if _LOOPBACK.fullmatch(url) or (url.startswith("https://") and is_link(url)):
        return
    fault = "Only HTTPS links are allowed" if is_link(url) else "Wrong HTTP URL"
    raise bad_request(f"{holder} Web App URL '{url}' is invalid: {fault}")
