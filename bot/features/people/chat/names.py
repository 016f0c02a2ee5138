"""People's names in Telegram. One gets into a message only through `html`."""

from collections.abc import Sequence
from html import escape

from aiogram.types import User

from bot.features.people.rules.names import person, plain
from bot.features.people.rules.players import Player, Prefs
from bot.i18n import Translator
from bot.telegram.text import html


def player_of(user: User, prefs: Prefs) -> Player:
    return person(user.id, (user.first_name, user.last_name, user.username), prefs)


def shown(t: Translator, players: Sequence[Player]) -> list[str]:
    return [html(name) for name in plain(t, players)]


def at(username: str | None) -> str:
    """A live @mention, which calls its owner."""
    return escape(f"@{username}")


def mention(player: Player, shown_name: str) -> str:
    return f'<a href="tg://user?id={player.id}">{shown_name}</a>' if player.id else shown_name
