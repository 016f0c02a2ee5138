"""People's names in Telegram. One gets into a message only through `html`."""

import unicodedata
from collections.abc import Sequence
from html import escape

from aiogram.types import User

from bot.i18n import Translator
from bot.match.names import LINK_SIGN, person, plain
from bot.match.players import Player, Prefs

_RIGHT_TO_LEFT = ("R", "AL", "AN")
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"


def player_of(user: User, prefs: Prefs) -> Player:
    return person(user.id, (user.first_name, user.last_name, user.username), prefs)


def unlinked(text: str) -> str:
    """Looks the same, but Telegram finds no mention, command, address or hashtag in it."""
    return LINK_SIGN.sub("\\g<0>\N{WORD JOINER}", text)


def html(text: str) -> str:
    """A user's text, safe to put in a message."""
    if max(text, default="") >= "\u0590" and any(
        unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text
    ):
        # Beside right-to-left letters, "46 : 14" would be shown as "14 : 46".
        text = _LEFT_TO_RIGHT + text + _LEFT_TO_RIGHT
    return escape(unlinked(text), quote=False)


def shown(t: Translator, players: Sequence[Player]) -> list[str]:
    return [html(name) for name in plain(t, players)]


def at(username: str | None) -> str:
    """A live @mention, which calls its owner."""
    return escape(f"@{username}")


def mention(player: Player, shown_name: str) -> str:
    return f'<a href="tg://user?id={player.id}">{shown_name}</a>' if player.id else shown_name
