"""Phrases in Telegram's HTML that several screens share. The plain ones are in `bot.words`."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_datetime

from bot.game import Rules
from bot.match.outline import Alarm, Group, Outline
from bot.match.terms import DAY, HOUR
from bot.match.view import MatchView
from bot.telegram.ui.names import html
from bot.words import phrases, terms
from bot.words.locale import Locale
from bot.words.phrases import lines


def chat(t: Locale, match: MatchView) -> str | None:
    """Which group a match is played in, for a private chat, where several can meet."""
    title = match.venue.title if isinstance(match.venue, Group) else ""
    return t("Chat: {title}", title=html(title)) if title else None


def verdict(t: Locale, match: MatchView, names: Sequence[str]) -> str:
    return phrases.verdict(t, match, names, "<b>{}</b>")


def deadline(t: Locale, match: MatchView) -> str | None:
    """Telegram counts down to it. The words inside are for clients that can't."""
    if match.deadline is None or match.alarm is Alarm.OVERDUE:
        return None
    clock = match.terms.clock or 0
    pattern = "d MMM, HH:mm" if clock >= DAY else "HH:mm" if clock >= HOUR else "HH:mm:ss"
    words = format_datetime(datetime.fromtimestamp(match.deadline, t.zone), pattern, locale=t.language)
    return f'<tg-time unix="{int(match.deadline)}" format="r">{words}</tg-time>'


def moment(t: Locale, at: float) -> str:
    """Telegram shows it in the reader's own time. The words inside are for clients that can't."""
    words = format_datetime(datetime.fromtimestamp(at, t.zone), "d MMMM, HH:mm", locale=t.language)
    return f'<tg-time unix="{int(at)}" format="dt">{words}</tg-time>'


def conditions(t: Locale, match: Outline) -> str | None:
    """What the terms alone don't tell."""
    if (closes_at := match.origin.closes_at) is None:
        return None
    return t(
        "It can be played until {when}. After that, /daily has the key that checks the deals.",
        when=moment(t, closes_at),
    )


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
        (tally := terms.tally(t, rules)) and t("{tally}. This never changes who won.", tally=tally),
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
