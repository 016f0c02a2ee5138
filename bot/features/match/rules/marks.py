"""The marks that tell a player's running matches apart."""

import zlib
from collections.abc import Collection

# A record names its mark by its place here. No other screen uses any of them.
MARKS = tuple("🦊🐼🐸🦉🐙🦁🐧🐢🦋🐝🐳🦄🐨🐯🐰🦔🐞🦀🐘🦒🦩🦓🐊🦜🐺🐻🐷🐮🐭🦆🐬🐪")


def free_mark(match_id: str, taken: Collection[int] = ()) -> int:
    """Choose a free mark. Each id has a favourite, so matches begun at one moment seldom clash."""
    first = zlib.crc32(match_id.encode())
    in_turn = [(first + step) % len(MARKS) for step in range(len(MARKS))]
    return next((mark for mark in in_turn if mark not in taken), in_turn[0])
