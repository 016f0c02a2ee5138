"""A match as one seat sees it."""

from typing import Any

from bot.match.view import MatchView
from bot.words.locale import Locale


def table(t: Locale, match: MatchView) -> dict[str, Any]:
    view = match.round
    return {
        "number": match.number,
        "hand": list(map(str, view.hand)) if view else [],
        "legal_moves": list(map(str, view.legal_moves())) if view else [],
    }
