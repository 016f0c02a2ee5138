"""Users' text, made safe for a message."""

from html import escape

from bot.text import LINK_SIGN, has_right_to_left

_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"


def unlinked(text: str) -> str:
    """Text that looks the same, but Telegram finds no mention, command, address or hashtag in it."""
    return LINK_SIGN.sub("\\g<0>\N{WORD JOINER}", text)


def html(text: str) -> str:
    """A user's text, safe to put in a message."""
    if has_right_to_left(text):
        # Beside right-to-left letters, "46 : 14" would be shown as "14 : 46".
        text = _LEFT_TO_RIGHT + text + _LEFT_TO_RIGHT
    return escape(unlinked(text), quote=False)
