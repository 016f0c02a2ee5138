"""The one way in which a match begins."""

from bot.features.match.rules.marks import free_mark
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Inline
from bot.features.match.rules.record import Record
from bot.features.people.rules.groups import Group
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms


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
