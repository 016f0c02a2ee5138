"""What the coach says."""

from collections.abc import Sequence
from typing import Any

from bot.ai import Advice, Mistake
from bot.game import View
from bot.service.coaching import PastRound
from bot.words.locale import Locale


def hint(t: Locale, view: View, advice: Advice) -> dict[str, Any]:
    return {"move": str(advice.move)}


def review(t: Locale, past: PastRound, mistakes: Sequence[Mistake]) -> dict[str, Any]:
    return {"mistakes": len(mistakes)}
