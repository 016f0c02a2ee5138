"""The terms of a match in words: in brief for a challenge, and in sentences for /rules."""

from dataclasses import replace

from bot.game import PRESETS, Rules, Shutout
from bot.match.terms import TURN_CLOCKS, Terms
from bot.telegram.ui import phrases
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.screen import lines


def preset_of(rules: Rules) -> str | None:
    """A preset keeps its name when only the target differs."""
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


def brief(t: Locale, terms: Terms) -> str:
    """Everything that is being agreed."""
    return lines(
        t("Rules: {rules}", rules=rules_brief(t, terms.rules, terms.rounds)),
        _clock(t, terms.clock),
        t("By memory: no lists of discarded or taken cards") if terms.by_memory else None,
    )


def summary(t: Locale, terms: Terms) -> str:
    """For an inline result, which is cut short, and has the preset and the target in its title."""
    memory = [t("By memory")] if terms.by_memory else []
    return " · ".join([_clock(t, terms.clock), *memory, rules_brief(t, terms.rules)])


def clocks(t: Locale) -> str:
    """Those that can be chosen."""
    return ", ".join(phrases.duration(t, clock) for clock in sorted(filter(None, TURN_CLOCKS)))


def _clock(t: Locale, seconds: int | None) -> str:
    if seconds is None:
        return t("No limit on a turn's time")
    return t("Time for a turn: {duration}", duration=phrases.duration(t, seconds))


def rules_brief(t: Locale, rules: Rules, rounds: int | None = None) -> str:
    parts = [
        preset_title(t, preset_of(rules)),
        phrases.target(t, rules, rounds),
        t("knock limit by the upcard") if rules.knock_limit is None else knock_limit(t, rules.knock_limit),
        t("gin +{bonus}", bonus=rules.gin_bonus),
        rules.big_gin_bonus is not None and t("big gin +{bonus}", bonus=rules.big_gin_bonus),
        t("undercut +{bonus}", bonus=rules.undercut_bonus),
        rules.undercut_penalty and t("undercut penalty −{penalty}", penalty=rules.undercut_penalty),
        rules.spades_double and t("spades double"),
        rules.wall and t("the last two cards aren't drawn"),
    ]
    return lines(" · ".join(part for part in parts if isinstance(part, str)), _tally(t, rules))


def knock_limit(t: Locale, limit: int) -> str:
    return t("knock at {limit} or less", limit=limit) if limit else t("gin only")


def explained(t: Locale, rules: Rules, *, by_memory: bool = False, rounds: int | None = None) -> str:
    """How a round ends and is scored under these rules."""
    knocks = rules.knock_limit != 0
    sentences = [
        _knock(t, rules),
        t(
            "<b>Gin</b> is a knock with no deadwood: you score the opponent's deadwood and {bonus} more, "
            "and nothing is laid off.",
            bonus=rules.gin_bonus,
        ),
        rules.big_gin_bonus is not None
        and t(
            "<b>Big gin</b> is all 11 cards in melds, with no discard. Its bonus of {bonus} replaces the "
            "gin bonus.",
            bonus=rules.big_gin_bonus,
        ),
        knocks
        and t(
            "<b>Undercut</b>: if the opponent's deadwood is the same as yours or less, they score the "
            "difference and {bonus} more.",
            bonus=rules.undercut_bonus,
        )
        + " "
        + _penalty(t, rules),
        rules.spades_double
        and t("If the first upcard is a spade, the round counts double, bonuses and penalty too."),
        *_length(t, rules, rounds),
        (tally := _tally(t, rules)) and t("{tally}. This never changes who won.", tally=tally),
        by_memory
        and t(
            "Play is <b>by memory</b>: the table doesn't list the discards, or what the opponent has taken."
        ),
    ]
    return lines(*(f"• {sentence}" for sentence in sentences if isinstance(sentence, str)))


def _length(t: Locale, rules: Rules, rounds: int | None) -> list[str]:
    """What comes of a void round, and when the match is over."""
    if rounds:
        return [
            t("If the stock runs out and no one has knocked, the round ends with no score."),
            t(
                "The match is {rounds}, and its result is the difference in points.",
                rounds=phrases.target(t, rules, rounds),
            ),
        ]
    return [
        t(
            "If two cards are left in the stock and no one has knocked, the cards are dealt again with no "
            "score."
        )
        if rules.wall
        else t("If the stock runs out and no one has knocked, the cards are dealt again with no score."),
        t("The first round that someone wins decides the match.")
        if rules.target is None
        else t.plural(
            "The first to reach {n} point wins.", "The first to reach {n} points wins.", rules.target
        ),
    ]


def _knock(t: Locale, rules: Rules) -> str:
    if rules.knock_limit == 0:
        return t("A round can be ended only by gin.")
    if rules.knock_limit is None:
        when = t(
            "<b>Knock</b> when your deadwood after the discard is no more than the first upcard's value; "
            "after an ace, only gin will do."
        )
    else:
        when = t(
            "<b>Knock</b> when your deadwood after the discard is {limit} or less.", limit=rules.knock_limit
        )
    return f"{when} " + t(
        "The opponent lays cards off on your melds, and you score the difference in deadwood."
    )


def _penalty(t: Locale, rules: Rules) -> str:
    if not rules.undercut_penalty:
        return t("That bonus is the knocker's penalty: there is no other.")
    return t(
        "You also lose {penalty} from your score, which never falls below zero.",
        penalty=rules.undercut_penalty,
    )


def _tally(t: Locale, rules: Rules) -> str | None:
    parts = [
        rules.box_bonus and t("+{bonus} for each round won", bonus=rules.box_bonus),
        rules.game_bonus and t("+{bonus} to the winner", bonus=rules.game_bonus),
        rules.shutout is Shutout.DOUBLE and t("a shutout doubles the round points"),
        rules.shutout is Shutout.HUNDRED and t("+100 for a shutout"),
    ]
    bonuses = ", ".join(part for part in parts if isinstance(part, str))
    return t("At the end of the match: {bonuses}", bonuses=bonuses) if bonuses else None
