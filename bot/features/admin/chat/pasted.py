"""Ids as people paste them: from a log, a link, another bot's answer, or a phone that swaps the dashes."""

import re
import unicodedata

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_LARGEST = 2**52
_SUPERGROUPS = -(10**12)

_CHAT = re.compile(
    r"(?:#?(?:id|user|chat|club|user_id|chat_id)[:=]?|tg://\w+\?(?:user_)?id=|\S*web\.telegram\.org/\w+/#)?"
    r"(-?[0-9]{1,16})"
)
_MESSAGE_LINK = re.compile(r"(?:https?://)?t\.me/c/([0-9]{1,12})(?:/\S*)?")
_USERNAME = re.compile(r"(?:@|(?:https?://)?t\.me/)([a-z0-9_]{1,32})")
_MATCH = re.compile(r"(?:match:?|\S*start=[maij]_)?([a-z2-7]{16})")


def chat_id(text: str) -> int | None:
    """Read a person's id, or with a minus a group's."""
    if link := _MESSAGE_LINK.fullmatch(_bare(text)):
        return _SUPERGROUPS - int(link[1])
    found = _CHAT.fullmatch(_bare(text))
    # Two ids with a space between must not pass for one. Groups of three digits may.
    if not found or re.search(r"[0-9]{4}\s+[0-9]|[0-9]\s+(?![0-9]{3}\b)[0-9]", text):
        return None
    return int(found[1]) if 0 < abs(int(found[1])) < _LARGEST else None


def username(text: str) -> str | None:
    found = _USERNAME.fullmatch(_bare(text))
    return found[1] if found else None


def match_id(text: str) -> str | None:
    found = _MATCH.fullmatch(_bare(text))
    return found[1] if found else None


def _bare(text: str) -> str:
    seen = (char for char in text if not char.isspace() and unicodedata.category(char) != "Cf")
    return "".join(seen).translate(_DASHES).strip("`\"'«»“”<>().,;").lower()
