"""Any rules in at most 36 characters that a deep link may carry. Links stay in people's chats."""

from typing import Any

from bot.game import Rules, Shutout

_NUMBERS = (
    "target", "knock_limit", "gin_bonus", "undercut_bonus", "undercut_penalty", "big_gin_bonus", "wall",
    "box_bonus", "game_bonus",
)  # fmt: skip
_NONE = "x"
_DOUBLING = {"s": False, "d": True}
_SHUTOUTS = {"n": Shutout.NONE, "d": Shutout.DOUBLE, "h": Shutout.HUNDRED}


def write(rules: Rules) -> str:
    numbers = (_NONE if (number := getattr(rules, name)) is None else str(number) for name in _NUMBERS)
    doubling = next(letter for letter, value in _DOUBLING.items() if value == rules.spades_double)
    shutout = next(letter for letter, value in _SHUTOUTS.items() if value == rules.shutout)
    return "-".join((*numbers, doubling, shutout))


def read(code: str) -> Rules | None:
    """The rules in a code, or None if it isn't one."""
    try:
        *numbers, doubling, shutout = code.split("-")
        values: dict[str, Any] = {
            name: None if number == _NONE else int(number)
            for name, number in zip(_NUMBERS, numbers, strict=True)
        }
        return Rules(**values, spades_double=_DOUBLING[doubling], shutout=_SHUTOUTS[shutout])
    except (KeyError, ValueError):
        return None
