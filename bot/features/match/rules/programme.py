"""What else there is to watch in the event that a match is part of. The event's feature supplies it."""

from dataclasses import dataclass

from bot.features.people.rules.players import Player


@dataclass(frozen=True, slots=True)
class OtherTable:
    ticket: str
    players: tuple[Player, ...]
    scores: tuple[int, int]
    """By seat, as the players are."""
    decides_title: bool = False


@dataclass(frozen=True, slots=True)
class Programme:
    tables: tuple[OtherTable, ...] = ()
    """All the matches that are running."""
    is_over: bool = False
    podium: tuple[tuple[int, Player], ...] = ()
    """Each with their place, from 1."""
