"""How a match begins, and the mark that tells it from its players' other running matches."""

import zlib
from collections.abc import Collection

from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Inline
from bot.features.match.rules.record import Record
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms

# A record names its mark by its place here. No other screen uses any of them.
MARKS = tuple("🦊🐼🐸🦉🐙🦁🐧🐢🦋🐝🐳🦄🐨🐯🐰🦔🐞🦀🐘🦒🦩🦓🐊🦜🐺🐻🐷🐮🐭🦆🐬🐪")


def free_mark(match_id: str, taken: Collection[int] = ()) -> int:
    """Choose a free mark. Each id has a favourite, so matches begun at one moment seldom clash."""
    first = zlib.crc32(match_id.encode())
    in_turn = [(first + step) % len(MARKS) for step in range(len(MARKS))]
    return next((mark for mark in in_turn if mark not in taken), in_turn[0])


def begin(
    match_id: str,
    players: tuple[Player, Player],
    terms: Terms,
    seed: str,
    origin: Origin,
    *,
    now: float,
    venue: Group | Inline | None = None,
    rev: int = 0,
) -> Record:
    """A match before its first move. `rev` is that of the challenge which it replaces."""
    if players[0].level:
        raise ValueError("the computer plays only in seat 1")
    return Record(
        id=match_id,
        rev=rev,
        players=players,
        terms=terms,
        seed=seed,
        origin=origin,
        venue=venue,
        since=now,
        pressed=(now, now),
        mark=free_mark(match_id),
    )
