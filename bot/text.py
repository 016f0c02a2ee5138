"""Users' text, cut to one short line with nothing invisible in it."""

import re
import unicodedata

LINK_SIGN = re.compile(r"[@/.#$](?=\w)")
"""A sign that could start a link. In a message an unseen character follows it, so it counts as two."""

LONGEST = 20
"""In UTF-16 units, which is how Telegram measures a caption."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that show as nothing."""
_JOINER = "\N{ZERO WIDTH JOINER}"


def clean(text: str | None, longest: int = LONGEST) -> str:
    """One short line with nothing invisible in it. Empty if there was nothing to see."""
    kept = (
        " " if char.isspace() or char in _BLANKS else char
        for char in text or ""
        if char.isspace() or char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(kept).split())
    if not any(unicodedata.category(char)[0] not in "MZ" and char != _JOINER for char in name):
        return ""
    if _length(name) <= longest:
        return name
    name = name[:longest]
    while _length(name) >= longest:
        name = name[:-1]
    return name.rstrip(" " + _JOINER) + "…"


def has_right_to_left(text: str) -> bool:
    return any(char >= "\u0590" and unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)


def _length(name: str) -> int:
    return len(name.encode("utf-16-le")) // 2 + len(LINK_SIGN.findall(name))
