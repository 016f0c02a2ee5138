"""What the players agree on before a match, and how a menu changes it."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.durations import DAY, HOUR, MINUTE
from bot.game import PRESETS, Rules, Shutout
from bot.game.rules import RANGES

TURN_CLOCKS = (2 * MINUTE, HOUR, DAY, None, 30, 3 * DAY)
"""The times for a turn. An inline challenge's button names one by its place here, so new ones go last."""

Value = int | Shutout | None

CHOICES: dict[str, tuple[Value, ...]] = {
    "target": (None, 50, 100, 150, 250, 500),
    "knock_limit": (0, None, *range(1, 11)),
    "gin_bonus": (0, 10, 20, 25, 30, 50),
    "undercut_bonus": (0, 10, 20, 25, 30, 50),
    "undercut_penalty": (0, 5, 10, 20, 25, 50),
    "big_gin_bonus": (None, 25, 31, 40, 50, 100),
    "wall": (0, 2),
    "spades_double": (False, True),
    "box_bonus": (0, 10, 20, 25, 30, 50),
    "game_bonus": (0, 25, 50, 100, 150, 200),
    "shutout": tuple(Shutout),
}
"""What a menu offers for each rule."""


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


def has_own_target(rules: Rules) -> bool:
    """Whether someone chose the target, rather than got it with a preset."""
    alike = (one for one in PRESETS.values() if replace(one, target=rules.target) == rules)
    return rules.target != next(alike, PRESETS["standard"]).target


def edited(terms: Terms, rule: str, value: str) -> Terms:
    """The terms with one rule changed. Raises `ValueError` for what no button sends."""
    if not rule:
        return terms
    # A variant is a preset without its target.
    if rule in ("preset", "variant") and value in PRESETS:
        kept = rule == "variant" or has_own_target(terms.rules)
        target = terms.rules.target if kept else PRESETS[value].target
        return replace(terms, rules=replace(PRESETS[value], target=target))
    if rule == "by_memory" and value in ("true", "false"):
        return replace(terms, by_memory=value == "true")
    if rule == "clock" and value in (clocks := {code(clock): clock for clock in TURN_CLOCKS}):
        return replace(terms, clock=clocks[value])
    if rule not in CHOICES:
        raise ValueError(rule)
    choices = {code(choice): choice for choice in CHOICES[rule]}
    if value not in choices and rule not in RANGES:
        raise ValueError(value)
    change: dict[str, Any] = {rule: choices[value] if value in choices else int(value)}
    return replace(terms, rules=replace(terms.rules, **change))


def steps(rules: Rules, rule: str) -> dict[str, int]:
    """The values a step away, by their labels, for a rule that can have more values than are offered."""
    now, allowed = getattr(rules, rule), RANGES.get(rule, range(0))
    if now is None or len(allowed) <= len(CHOICES[rule]):
        return {}
    return {f"{step:+}".replace("-", "−"): now + step for step in (-10, -1, 1, 10) if now + step in allowed}


def code(value: object) -> str:
    """A value as `edited` takes it."""
    return str(value).lower()
