"""How a round ends and is scored under a match's rules, in full sentences."""

from bot.features.terms import words as terms_words
from bot.features.terms.rules import Terms
from bot.game import Rules
from bot.locale import Locale


def explained(t: Locale, terms: Terms) -> list[str]:
    rules, knocks = terms.rules, terms.rules.knock_limit != 0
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
        *_length(t, rules, terms.rounds),
        (tally := terms_words.tally(t, rules)) and t("{tally}. This never changes who won.", tally=tally),
        terms.by_memory
        and t(
            "Play is <b>by memory</b>: the table doesn't list the discards, or what the opponent has taken."
        ),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


def _length(t: Locale, rules: Rules, rounds: int | None) -> list[str]:
    """What comes of a void round, and when the match is over."""
    if rounds:
        return [
            t("If the stock runs out and no one has knocked, the round ends with no score."),
            t(
                "The match is {rounds}, and its result is the difference in points.",
                rounds=terms_words.target(t, rules, rounds),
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
