"""What the players agree on before a match."""

from dataclasses import dataclass, field

from bot.durations import DAY, HOUR, MINUTE
from bot.game import Rules

TURN_CLOCKS = (2 * MINUTE, HOUR, DAY, None, 30, 3 * DAY)
"""The times for a turn. An inline challenge's button names one by its place here, so new ones go last."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenge proposes."""

    rules: Rules = field(default_factory=Rules)
    clock: int | None = DAY
    """Seconds for a turn."""
    by_memory: bool = False
    """The table doesn't list the discards, or the cards that the opponent took."""
    rounds: int | None = None
    """Play exactly so many, and not to the rules' target."""
