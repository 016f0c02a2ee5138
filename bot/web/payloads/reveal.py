"""A round's end."""

from typing import Any

from bot.match.view import MatchView
from bot.words.locale import Locale


def reveal(t: Locale, match: MatchView) -> dict[str, Any]:
    return {"points": match.sheet.lines[-1].points}
