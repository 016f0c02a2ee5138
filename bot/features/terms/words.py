"""The terms of a match in brief."""

from dataclasses import replace

from bot.features.terms.rules import TURN_CLOCKS, Terms, Value
from bot.game import PRESETS, Rules, Shutout
from bot.locale import Locale
from bot.phrases import dotted, duration, lines

_USUAL = PRESETS["standard"]


def preset_of(rules: Rules) -> str | None:
    """The name of the preset that these rules are, whatever their target."""
    return next(
        (name for name, preset in PRESETS.items() if replace(preset, target=rules.target) == rules), None
    )


def preset_title(t: Locale, name: str | None) -> str:
    titles = {
        "standard": t("Standard"),
        "tournament": t("Tournament"),
        "classic": t("Classic"),
        "oklahoma": t("Oklahoma"),
    }
    return titles[name] if name else t("Custom")


def preset_in_passing(t: Locale, rules: Rules) -> str:
    """The preset's name inside a sentence, where only a proper name keeps its capital."""
    name = preset_of(rules)
    title = preset_title(t, name)
    return title if name == "oklahoma" else title.lower()


def brief(t: Locale, terms: Terms) -> str:
    """Everything that is being agreed."""
    return lines(
        rules_line(t, terms.rules, terms.rounds),
        _clock(t, terms.clock),
        t("By memory: no lists of discarded or taken cards") if terms.by_memory else None,
    )


def summary(t: Locale, terms: Terms) -> str:
    """The terms for an inline result, which is cut short, and has the preset and target in its title."""
    memory = [t("By memory")] if terms.by_memory else []
    return " · ".join([_clock(t, terms.clock), *memory, rules_brief(t, terms.rules)])


def clocks(t: Locale) -> str:
    """The times for a turn that can be chosen."""
    return ", ".join(duration(t, clock) for clock in sorted(filter(None, TURN_CLOCKS)))


def _clock(t: Locale, seconds: int | None) -> str:
    if seconds is None:
        return t("No limit on a turn's time")
    return t("Time for a turn: {duration}", duration=duration(t, seconds))


def rules_line(t: Locale, rules: Rules, rounds: int | None = None) -> str:
    return t("Rules: {rules}", rules=dotted(preset_in_passing(t, rules), _particulars(t, rules, rounds)))


def rules_brief(t: Locale, rules: Rules) -> str:
    return dotted(preset_title(t, preset_of(rules)), _particulars(t, rules))


def _particulars(t: Locale, rules: Rules, rounds: int | None = None) -> str:
    """The target, and then only the rules that differ from the usual."""
    parts = [
        target(t, rules, rounds),
        rules.knock_limit != _USUAL.knock_limit and knock_limit(t, rules.knock_limit),
        rules.gin_bonus != _USUAL.gin_bonus and t("gin +{bonus}", bonus=rules.gin_bonus),
        rules.big_gin_bonus is not None and t("big gin +{bonus}", bonus=rules.big_gin_bonus),
        rules.undercut_bonus != _USUAL.undercut_bonus and t("undercut +{bonus}", bonus=rules.undercut_bonus),
        rules.undercut_penalty and t("undercut penalty −{penalty}", penalty=rules.undercut_penalty),
        rules.spades_double and t("spades double"),
        rules.wall and t("the last two cards aren't drawn"),
    ]
    return lines(" · ".join(part for part in parts if isinstance(part, str)), tally(t, rules))


def knock_limit(t: Locale, limit: int | None) -> str:
    if limit is None:
        return t("knock limit by the upcard")
    return t("knock at {limit} or less", limit=limit) if limit else t("gin only")


def tally(t: Locale, rules: Rules) -> str | None:
    parts = [
        rules.box_bonus and t("+{bonus} for each round won", bonus=rules.box_bonus),
        rules.game_bonus and t("+{bonus} to the winner", bonus=rules.game_bonus),
        rules.shutout is Shutout.DOUBLE and t("a shutout doubles the round points"),
        rules.shutout is Shutout.HUNDRED and t("+100 for a shutout"),
    ]
    bonuses = ", ".join(part for part in parts if isinstance(part, str))
    return t("At the end of the match: {bonuses}", bonuses=bonuses) if bonuses else None


def target(t: Locale, rules: Rules, rounds: int | None = None) -> str:
    if rounds:
        return t.plural("{n} round", "{n} rounds", rounds)
    if rules.target is None:
        return t("one round")
    return t.plural("to {n} point", "to {n} points", rules.target)


def rule_title(t: Locale, rule: str) -> str:
    # None starts with a word that a move's button starts with.
    return {
        "target": t("Target"),
        "knock_limit": t("Limit for a knock"),
        "gin_bonus": t("Bonus for gin"),
        "undercut_bonus": t("Bonus for an undercut"),
        "undercut_penalty": t("Penalty for an undercut"),
        "big_gin_bonus": t("Bonus for big gin"),
        "wall": t("Cards left at a new deal"),
        "spades_double": t("A spade upcard doubles"),
        "box_bonus": t("At the end, per round won"),
        "game_bonus": t("At the end, to the winner"),
        "shutout": t("For a shutout"),
    }[rule]


def value_name(t: Locale, rule: str, value: Value) -> str:
    match rule, value:
        case "target", None:
            return t("one round")
        case "knock_limit", None:
            return t("by the upcard")
        case "knock_limit", 0:
            return t("gin only")
        case _, None | False | Shutout.NONE:
            return t("off")
        case _, True:
            return t("on")
        case _, Shutout.DOUBLE:
            return t("double points")
        case _, Shutout.HUNDRED:
            return "+100"
    return str(value)
