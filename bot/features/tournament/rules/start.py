"""The moment for which a tournament is set."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Start:
    at: float
    """Unix time."""
    zone: str
    """The chat's time zone when it was set. A weekly one keeps its hour there, whatever the summer time."""
    is_weekly: bool = False
