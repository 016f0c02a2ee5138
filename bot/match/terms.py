"""What the players agree on before a match."""

from dataclasses import dataclass, field

from bot.game import Rules

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

TURN_CLOCKS = (2 * MINUTE, HOUR, DAY, None)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenge proposes."""

    rules: Rules = field(default_factory=Rules)
    clock: int | None = DAY
    """Seconds for a turn."""
