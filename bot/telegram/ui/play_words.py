"""The words after /play, or in an inline query: `оклахома 200`, `до 150 очков`, `round gin 20`."""

import re
from dataclasses import replace
from typing import Any

from bot.game import PRESETS, Rules
from bot.match.names import clean

# Both languages are understood everywhere.
_PRESETS = {
    "standard": "обычн(ые|ая|ый)|standard",
    "tournament": "турнир(ные|ная|ный)?|tournament",
    "classic": "класси(ка|ческие)|classic",
    "oklahoma": "оклахома|oklahoma",
}
_NUMBERED = {
    "knock_limit": "нок|knock",
    "gin_bonus": "джин|gin",
    "undercut_bonus": "андеркат|undercut",
    "undercut_penalty": "штраф|penalty",
}
_ONE_ROUND = "раунд|round"
_FILLER = "до|очк(о|а|ов)|правила|один|со?|против|to|points?|rules|one|with|vs"
_NUMBER = "[-+]?[0-9]+"


class UnknownWord(ValueError):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = clean(word)


def rules_from(text: str, defaults: Rules) -> Rules:
    """Raises `UnknownWord` or `OutOfRange`. The order of a preset and the numbers doesn't matter."""
    words = [
        word for word in text.replace(",", " ").split() if not re.fullmatch(_FILLER, word, re.IGNORECASE)
    ]
    changes: dict[str, Any] = {}
    while words:
        word = words.pop(0)
        if preset := _find(_PRESETS, word):
            defaults = PRESETS[preset]
        elif re.fullmatch(_ONE_ROUND, word, re.IGNORECASE):
            changes["target"] = None
        elif re.fullmatch(_NUMBER, word) and "target" not in changes:
            changes["target"] = _number(word)
        elif (rule := _find(_NUMBERED, word)) and words and re.fullmatch(_NUMBER, words[0]):
            changes[rule] = _number(words.pop(0))
        else:
            raise UnknownWord(word)
    return replace(defaults, **changes)


def _find(patterns: dict[str, str], word: str) -> str | None:
    return next(
        (name for name, pattern in patterns.items() if re.fullmatch(pattern, word, re.IGNORECASE)), None
    )


def _number(word: str) -> int:
    # Anything longer is out of every range, and int() refuses thousands of digits.
    return int(word) if len(word) < 20 else -1
